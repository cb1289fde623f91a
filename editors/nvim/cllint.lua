-- Starts cllint for C, C++, OpenCL C and Go buffers. Copy this file to ~/.config/nvim/plugin/.
-- It needs Neovim 0.7 or later.

---@type integer?
local client

---@param event {buf: integer}
local function attach(event)
  local config = { name = "cllint", cmd = { "cllint", "lsp" }, root_dir = vim.fn.getcwd() }
  if vim.lsp.start then
    vim.lsp.start(config, { bufnr = event.buf })
    return
  end
  client = client or vim.lsp.start_client(config)
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
  end
end

-- Files are matched by name, since Neovim takes *.cl for Lisp.
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.{c,cc,cpp,cxx,h,hh,hpp,hxx,inl,cl,ocl,opencl,go}",
  callback = attach,
})
