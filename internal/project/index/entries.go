package index

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/project/filetype"
)

// Entries returns the source files to analyse in their own right: the relevant ones or, if
// a file is in focus, those of them that use it and those that call these. If alone is true, only that file counts.
func (x *Index) Entries(alone bool) []string {
	isRelevant := func(f *File) bool { return f.Relevant && f.Kind != filetype.Header }
	if x.ws.Focus == "" {
		return x.Filter(isRelevant)
	}
	if alone {
		return x.Filter(func(f *File) bool { return f.Path == x.ws.Focus && isRelevant(f) })
	}
	chosen := x.usersOfFocus()
	for queue := x.Filter(func(f *File) bool { return chosen[f] }); len(queue) > 0; queue = queue[1:] {
		for _, caller := range x.callersOf(x.byPath[queue[0]]) {
			if !chosen[caller] {
				chosen[caller], queue = true, append(queue, caller.Path)
			}
		}
	}
	return x.Filter(func(f *File) bool { return chosen[f] && isRelevant(f) })
}

// usersOfFocus finds the files that name the header or kernel file in focus, a kernel file that includes it, or one of their kernels.
func (x *Index) usersOfFocus() map[*File]bool {
	users := map[*File]bool{}
	if f := x.byPath[x.ws.Focus]; f != nil {
		if users[f] = true; f.Kind != filetype.Header {
			return users
		}
	}
	// A host that spells neither may have macros put the quotes around a function's or the file's bare name.
	var spelled, bare []string
	for _, path := range append([]string{x.ws.Focus}, x.KernelIncluders()...) {
		name := filepath.Base(path)
		spelled = append(spelled, name)
		if text, err := x.ws.Files.Read(path); err == nil && filetype.Of(path) == filetype.Kernel {
			bare = append(bare, strings.TrimSuffix(name, filepath.Ext(name)))
			for _, fn := range prescan.Skim(path, text, nil).Funcs[1:] {
				if spelled = append(spelled, `"`+fn.Name+`"`); !fn.Macro && !fn.Static {
					bare = append(bare, fn.Name)
				}
			}
		}
	}
	found := x.filesWith(spelled, strings.Contains)
	if len(found) == 0 {
		found = x.filesWith(bare, source.HasWord)
	}
	for ; len(found) > 0; found = found[1:] {
		// A file that only holds the names or the text is used through an #include, or through its variables.
		switch f := found[0]; {
		case users[f] || len(bare) == 0:
		case f.Kind == filetype.Header:
			found = append(found, x.filesWith([]string{f.Path}, Includes)...)
		case !f.Relevant:
			found = append(found, x.filesWith(f.Globals, source.HasWord)...)
		}
		users[found[0]] = true
	}
	return users
}

func (x *Index) filesWith(names []string, has func(text, name string) bool) []*File {
	return slices.DeleteFunc(slices.Clone(x.Files), func(f *File) bool {
		text, _ := x.ws.Files.Read(f.Path) // it has been skimmed
		return !slices.ContainsFunc(names, func(name string) bool { return has(text, name) })
	})
}

// maxIncluders bounds the kernel files that stand for a header which many of them share.
const maxIncluders = 4

func (x *Index) findIncluders(kernels []string) (found []string) {
	if kind := filetype.Of(x.ws.Focus); kind != filetype.Kernel && kind != filetype.Header {
		return nil
	}
	candidates := slices.Concat(kernels, x.Filter(func(f *File) bool { return f.Kind == filetype.Header && !f.Typed }))
	seen := map[string]bool{x.ws.Focus: true}
	for queue := []string{x.ws.Focus}; len(queue) > 0 && len(found) < maxIncluders; queue = queue[1:] {
		for _, path := range candidates {
			if text, _ := x.ws.Files.Read(path); !seen[path] && Includes(text, queue[0]) { // the check reports what it cannot read
				if seen[path], queue = true, append(queue, path); filetype.Of(path) == filetype.Kernel {
					found = append(found, path)
				}
			}
		}
	}
	nearest := source.Nearest(found, x.ws.Focus)
	return nearest[:min(len(nearest), maxIncluders)]
}

// Includes reports whether a text has an #include of a file with the name of that at a path.
func Includes(text, path string) bool {
	name := filepath.Base(path)
	for off := range source.WordOffsets(text, name) {
		line, rest := text[strings.LastIndexByte(text[:off], '\n')+1:off], text[off+len(name):]
		if strings.Contains(line, "#") && strings.Contains(line, "include") && (strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, ">")) {
			return true
		}
	}
	return false
}

func (x *Index) callersOf(callee *File) []*File {
	offered := map[string]bool{}
	for _, fn := range callee.Funcs {
		if x.leadsToOpenCL[fn.Name] && callee.exports(fn) {
			offered[fn.Name] = true
		}
	}
	var callers []*File
	for _, f := range x.Files {
		links := func(name string) bool {
			return offered[name] && (callee.Kind == filetype.Header || slices.Contains(x.nearestDefiners(name, f), callee.Path))
		}
		if len(offered) > 0 && f.Relevant && slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return slices.ContainsFunc(fn.Uses, links) }) {
			callers = append(callers, f)
		}
	}
	return callers
}
