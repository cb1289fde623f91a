-- Starts cllint for C, C++, OpenCL C and Go buffers. Copy this file to ~/.config/nvim/plugin/.
-- It needs Neovim 0.7 or later.

---@type integer?
local client

---@param buffer integer
local function show_lenses(buffer)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  local function refresh()
    vim.api.nvim_buf_call(buffer, function() vim.lsp.codelens.refresh({ bufnr = buffer }) end)
  end
  vim.api.nvim_create_autocmd({ "BufEnter", "InsertLeave", "TextChanged" }, { buffer = buffer, callback = refresh })
  refresh()
end

-- In a host's buffer these settings are left to the user, since they concern its other servers too.
---@param buffer integer
local function on_attach(_, buffer)
  if vim.bo[buffer].filetype == "opencl" then
    vim.bo[buffer].omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo[buffer].tagfunc = "v:lua.vim.lsp.tagfunc"
    show_lenses(buffer)
  end
end

---@param event {buf: integer}
local function attach(event)
  local config = { name = "cllint", cmd = { "cllint", "lsp" }, root_dir = vim.fn.getcwd(), on_attach = on_attach }
  if vim.lsp.start then
    vim.lsp.start(config, { bufnr = event.buf })
    return
  end
  client = client or vim.lsp.start_client(config)
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
  end
end

-- Neovim takes *.cl for Lisp, in which a dot is a part of a name.
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.{cl,ocl,opencl}",
  callback = function(event)
    vim.bo[event.buf].filetype = "opencl"
    if #vim.api.nvim_get_runtime_file("syntax/opencl.vim", false) == 0 then
      vim.bo[event.buf].syntax = "c"
    end
  end,
})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.{c,cc,cpp,cxx,h,hh,hpp,hxx,inl,cl,ocl,opencl,go}",
  callback = attach,
})
