// Package helper names nothing of the API in its Go.
package helper

// #cgo CFLAGS: -DCL_TARGET_OPENCL_VERSION=120
// int run(int bytes);
import "C"

func Run() int { return int(C.run(0)) }
