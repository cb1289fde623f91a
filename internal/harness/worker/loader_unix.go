//go:build !windows

package worker

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLoader() (uintptr, error) {
	name := "libOpenCL.so.1"
	if runtime.GOOS == "darwin" {
		name = "/System/Library/Frameworks/OpenCL.framework/OpenCL"
	}
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL)
}

func findSymbol(loader uintptr, name string) (uintptr, error) { return purego.Dlsym(loader, name) }
