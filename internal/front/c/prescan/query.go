package prescan

import "slices"

// HasSites reports whether anything in the file, macros included, looks like an OpenCL call.
func (f *File) HasSites() bool {
	return f.Bindings || slices.ContainsFunc(f.Funcs, func(fn *Func) bool { return len(fn.Sites) > 0 || fn.Pastes })
}

// HasDirectCalls reports whether the file calls an OpenCL function by its own name.
func (f *File) HasDirectCalls() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *Func) bool {
		return slices.ContainsFunc(fn.Sites, func(site Site) bool { return site.Form == Direct })
	})
}

// Uses reports whether any function or macro of the file uses a name that passes a test.
func (f *File) Uses(test func(name string) bool) bool {
	return slices.ContainsFunc(f.Funcs, func(fn *Func) bool { return slices.ContainsFunc(fn.Uses, test) })
}

// HasCalls is HasSites without the macros.
func (f *File) HasCalls() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *Func) bool { return !fn.Macro && (len(fn.Sites) > 0 || fn.Bindings) })
}

// HasMain reports whether the file defines main.
func (f *File) HasMain() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *Func) bool { return fn.Name == "main" })
}
