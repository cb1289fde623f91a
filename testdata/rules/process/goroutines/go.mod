module example.com/app

go 1.26

require github.com/jgillich/go-opencl v0.0.0

replace github.com/jgillich/go-opencl => ../../../go-binding
