package pipeline

import (
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

const (
	// In a project or folder of at most so many source files, every helper is followed.
	smallProject, smallFolder = 64, 12
	// shortHelper is the most names that a helper in a larger one may use.
	shortHelper = 40
)

// nearestDefiners returns the other files in which a call is likely to end.
func (p *project) nearestDefiners(name string, from *hostFile) []string {
	if definers := p.definers()[name]; !slices.Contains(definers, from.path) {
		return source.Nearest(definers, from.path)
	}
	return nil
}

// addOnce appends an item to a list unless it was the last one added.
func addOnce[T comparable](lists map[string][]T, key string, item T) {
	if list := lists[key]; len(list) == 0 || list[len(list)-1] != item {
		lists[key] = append(list, item)
	}
}

// indexDefinitions lists the source files by the names they export. If there is a
// test, only what passes it is listed; it gets nil for a variable.
func (p *project) indexDefinitions(test func(*hostFile, *prescan.Func) bool) map[string][]string {
	definers := map[string][]string{}
	for _, f := range p.hosts {
		if f.kind == Header {
			continue
		}
		for _, fn := range f.Funcs {
			if f.exports(fn) && (test == nil || test(f, fn)) {
				addOnce(definers, fn.Name, f.path)
			}
		}
		if test == nil || test(f, nil) {
			for _, name := range f.Globals {
				addOnce(definers, name, f.path)
			}
		}
	}
	return definers
}

// helperTest says which definitions are worth lowering a file for. The rest stay unknown, which is safe.
func (p *project) helperTest() func(*hostFile, *prescan.Func) bool {
	sources, perFolder := 0, map[string]int{}
	for _, f := range p.hosts {
		if f.kind != Header {
			sources++
			perFolder[filepath.Dir(f.path)]++
		}
	}
	return func(f *hostFile, fn *prescan.Func) bool {
		return f.inReach || sources <= smallProject || perFolder[filepath.Dir(f.path)] <= smallFolder ||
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

// withWrappers adds to some files those others through whose functions they reach OpenCL.
func (p *project) withWrappers(paths, others []string) []string {
	added := map[string]bool{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		f := p.byPath[queue[0]]
		added[f.path] = true
		for _, fn := range f.Funcs {
			for _, name := range fn.Uses {
				if !p.leadsToOpenCL[name] {
					continue
				}
				for _, path := range p.nearestDefiners(name, f) {
					if !added[path] {
						added[path], queue = true, append(queue, path)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(others), func(path string) bool { return !added[path] })
}
