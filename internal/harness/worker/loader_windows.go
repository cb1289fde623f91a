package worker

import "golang.org/x/sys/windows"

func openLoader() (uintptr, error) {
	loader, err := windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	return uintptr(loader), err
}

func findSymbol(loader uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(loader), name)
}
