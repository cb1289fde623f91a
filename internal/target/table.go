package target

var abis = [...]ABI{{"linux", "amd64", false, true, Layout{1, 1, 1}, Layout{2, 2, 2}, Layout{4, 4, 4}, Layout{8, 8, 8}, Layout{8, 8, 8}, Layout{4, 4, 4}, Layout{8, 8, 8}, Layout{16, 16, 16}, Layout{8, 8, 8}}}
