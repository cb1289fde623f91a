- id: cllint
  name: cllint
  description: Find bugs in OpenCL host code and kernels
  language: golang
  entry: cllint check
  files: (?i)\.(c|cc|cp|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|inc|cu|cuh|hip|m|mm|cl|clh|ocl|opencl|go)$|(^|/)\.cllint\.toml$
  # A change to a kernel can break a host that is not staged, so the whole project is checked.
  pass_filenames: false
