package prescan

import (
	"slices"
	"strings"
)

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

// Refers reports whether code may use a function in a way that Func.Uses does not show:
// by its address, in the arguments of a declaration, or by pasting its name together.
func Refers(text, name string) bool {
	l := lexer{text: text}
	var w window
	for more := true; more; {
		next := l.next()
		previous := w.before[1].text
		switch word := w.name.text; {
		case !w.name.word:
		case word == name && (next.text != "(" || previous == "(" || previous == ","),
			next.text == "#" && strings.HasPrefix(text[l.off:], "#") && strings.HasPrefix(name, word),
			previous == "#" && w.before[0].text == "#" && strings.HasSuffix(name, word):
			return true
		}
		w.push(next)
		more = next.text != ""
	}
	return false
}
