package pipeline

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

// narrow leaves only the inputs that can bear on the file in focus. It is checked even
// if it is unsaved or in a hidden folder.
func (c *check) narrow(in *inputs) {
	in.others = nil // what of them is included is found that way
	switch KindOf(c.Focus) {
	case Go:
		in.hosts, in.goDirs = nil, nil
	case Kernel:
		// Loading Go is slow, so only the packages around the kernel are asked.
		in.goDirs = slices.DeleteFunc(in.goDirs, func(dir string) bool { return !source.Within(c.Focus, dir) })
	default:
		in.goDirs = nil
	}
	if !c.Config.Excludes(c.Focus) {
		in.add(c.Focus)
	}
}

// inFocus reports whether findings and gaps are wanted for a file.
func (c *check) inFocus(path string) bool { return c.Focus == "" || c.Focus == path }

// entries returns the source files to analyse in their own right: those in reach or, if
// a file is in focus, those of them that use it and those that call these.
func (p *project) entries() []string {
	inReach := func(f *hostFile) bool { return f.inReach && f.kind != Header }
	if p.Focus == "" {
		return p.filter(inReach)
	}
	if p.Edited.IsValid() {
		return p.filter(func(f *hostFile) bool { return f.path == p.Focus && inReach(f) })
	}
	chosen := p.usersOfFocus()
	for queue := p.filter(func(f *hostFile) bool { return chosen[f] }); len(queue) > 0; queue = queue[1:] {
		for _, caller := range p.callersOf(p.byPath[queue[0]]) {
			if !chosen[caller] {
				chosen[caller], queue = true, append(queue, caller.path)
			}
		}
	}
	return p.filter(func(f *hostFile) bool { return chosen[f] && inReach(f) })
}

func (p *project) inPart(path string) bool { return p.Edited.IsValid() && path == p.Focus }

// isEdited chooses the functions of the file in focus that are lowered, and so analysed, when only a part is asked for.
func (p *project) isEdited(function source.Span) bool {
	if function.File != p.Focus || function.Line > p.Edited.EndLine || function.EndLine < p.Edited.Line {
		return false
	}
	p.edited = append(p.edited, function)
	return true
}

// usersOfFocus finds the files that name the header or kernel file in focus, or one of its kernels.
func (p *project) usersOfFocus() map[*hostFile]bool {
	names := []string{filepath.Base(p.Focus)}
	if text, err := p.files.Read(p.Focus); err == nil && KindOf(p.Focus) == Kernel {
		for _, fn := range prescan.Skim(p.Focus, text, nil).Funcs[1:] {
			names = append(names, `"`+fn.Name+`"`)
		}
	}
	users := map[*hostFile]bool{}
	if f := p.byPath[p.Focus]; f != nil {
		if users[f] = true; f.kind != Header {
			return users
		}
	}
	for _, f := range p.hosts {
		text, _ := p.files.Read(f.path) // it has been surveyed
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			users[f] = true
		}
	}
	return users
}

func (p *project) callersOf(callee *hostFile) []*hostFile {
	offered := map[string]bool{}
	for _, fn := range callee.Funcs {
		if p.leadsToOpenCL[fn.Name] && callee.exports(fn) {
			offered[fn.Name] = true
		}
	}
	var callers []*hostFile
	for _, f := range p.hosts {
		links := func(name string) bool {
			return offered[name] && (callee.kind == Header || slices.Contains(p.nearestDefiners(name, f), callee.path))
		}
		if len(offered) > 0 && f.inReach && slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return slices.ContainsFunc(fn.Uses, links) }) {
			callers = append(callers, f)
		}
	}
	return callers
}
