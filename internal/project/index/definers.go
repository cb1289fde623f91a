package index

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/filetype"
)

const (
	// In a project or folder of at most so many source files, every helper is followed.
	smallProject, smallFolder = 64, 12
	// shortHelper is the most names that a helper in a larger one may use.
	shortHelper = 40
)

// Helpers returns the sources that export a name, as far as they are worth lowering on demand.
func (x *Index) Helpers(name string) []string {
	if name == "main" {
		return x.mainsWithLocale()
	}
	return x.helpers()[name]
}

// mainsWithLocale returns the programs that may set a locale, themselves or through one more file. Only for that is a main looked up.
func (x *Index) mainsWithLocale() []string {
	setters := map[string]bool{}
	for _, f := range x.Files {
		for _, fn := range f.Funcs {
			if slices.ContainsFunc(fn.Uses, setsLocale) {
				setters[fn.Name] = true
			}
		}
	}
	return x.Filter(func(f *File) bool {
		return f.Kind != filetype.Header && f.HasMain() && f.Uses(func(name string) bool { return setters[name] || setsLocale(name) })
	})
}

func setsLocale(name string) bool {
	return name == "setlocale" || name == "global" || ir.StartsToolkit(name)
}

// Defines implements embedded.Hosts.
func (x *Index) Defines(name string) bool { return len(x.definers()[name]) > 0 }

// HasFunctions implements embedded.Hosts.
func (x *Index) HasFunctions(path string) bool {
	f := x.byPath[path]
	return f != nil && slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return fn.Name != "" && !fn.Macro })
}

// nearestDefiners returns the other files in which a call is likely to end.
func (x *Index) nearestDefiners(name string, from *File) []string {
	if definers := x.definers()[name]; !slices.Contains(definers, from.Path) {
		return source.Nearest(definers, from.Path)
	}
	return nil
}

// appendOnce appends an item to a list unless it was the last one added.
func appendOnce[T comparable](lists map[string][]T, key string, item T) {
	if list := lists[key]; len(list) == 0 || list[len(list)-1] != item {
		lists[key] = append(list, item)
	}
}

// indexDefinitions lists the source files by the names they export. If there is a
// test, only what passes it is listed; it gets nil for a variable.
func (x *Index) indexDefinitions(test func(*File, *prescan.Func) bool) map[string][]string {
	definers := map[string][]string{}
	for _, f := range x.Files {
		if f.Kind == filetype.Header {
			continue
		}
		for _, fn := range f.Funcs {
			if f.exports(fn) && (test == nil || test(f, fn)) {
				appendOnce(definers, fn.Name, f.Path)
			}
		}
		if test == nil || test(f, nil) {
			for _, name := range f.Globals {
				appendOnce(definers, name, f.Path)
			}
		}
	}
	return definers
}

// helperTest says which definitions are worth lowering a file for. The rest stay unknown, which is safe.
func (x *Index) helperTest() func(*File, *prescan.Func) bool {
	sources, perFolder := 0, map[string]int{}
	for _, f := range x.Files {
		if f.Kind != filetype.Header {
			sources++
			perFolder[filepath.Dir(f.Path)]++
		}
	}
	return func(f *File, fn *prescan.Func) bool {
		return f.Relevant || sources <= smallProject || perFolder[filepath.Dir(f.Path)] <= smallFolder ||
			fn != nil && (fn.Typed || len(fn.Uses) <= shortHelper && slices.ContainsFunc(fn.Uses, tellsMuch))
	}
}

// tellsMuch reports whether a helper that calls this may load a kernel, make a host buffer or check a status.
func tellsMuch(name string) bool {
	switch name {
	case "fread", "read", "rdbuf", "getline", "fgets", "malloc", "calloc", "posix_memalign", "aligned_alloc", "exit":
		return true
	}
	return false
}

// WithWrappers adds to some files those others through whose functions they reach OpenCL.
func (x *Index) WithWrappers(paths, others []string) []string {
	added := map[string]bool{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		f := x.byPath[queue[0]]
		added[f.Path] = true
		for _, fn := range f.Funcs {
			for _, name := range fn.Uses {
				if !x.leadsToOpenCL[name] {
					continue
				}
				for _, path := range x.nearestDefiners(name, f) {
					if !added[path] {
						added[path], queue = true, append(queue, path)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(others), func(path string) bool { return !added[path] })
}

// BareName returns the name that the index knows a definition by: "run" for "ns::Job::run(int)".
func BareName(name string) string {
	name, _, _ = strings.Cut(name, "(")
	name = strings.TrimPrefix(name[strings.LastIndexByte(name, ':')+1:], "~")
	if rest, ok := strings.CutPrefix(name, "operator"); ok && (rest == "" || strings.ContainsAny(rest[:1], " +-*/%^&|~!=<>[,")) {
		return "operator"
	}
	return name
}
