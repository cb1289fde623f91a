// Package kernel tests the kernel interpreter against a real device. It generates kernels that
// are free of races and undefined behaviour, and runs each in both. The device gets other data
// than the interpreter makes up, so whatever the interpreter calls known must not depend on that.
//
//	go test ./internal/devtools/oracle/kernel -kernels 2000 -seed 1 -timeout 1h
package kernel
