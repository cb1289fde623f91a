package index

import (
	"path/filepath"
	"slices"
	"strings"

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

// usersOfFocus finds the files that name the header or kernel file in focus, or one of its kernels.
func (x *Index) usersOfFocus() map[*File]bool {
	names := []string{filepath.Base(x.ws.Focus)}
	if text, err := x.ws.Files.Read(x.ws.Focus); err == nil && filetype.Of(x.ws.Focus) == filetype.Kernel {
		for _, fn := range prescan.Skim(x.ws.Focus, text, nil).Funcs[1:] {
			names = append(names, `"`+fn.Name+`"`)
		}
	}
	users := map[*File]bool{}
	if f := x.byPath[x.ws.Focus]; f != nil {
		if users[f] = true; f.Kind != filetype.Header {
			return users
		}
	}
	for _, f := range x.Files {
		text, _ := x.ws.Files.Read(f.Path) // it has been skimmed
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			users[f] = true
		}
	}
	return users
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
