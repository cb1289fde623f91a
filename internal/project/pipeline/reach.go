package pipeline

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/front/c/prescan"
)

// These keep the analysis of a large library to its OpenCL part.
const (
	// callerHops is how many files may lie between a function and an OpenCL call.
	callerHops = 3
	// fewCallers is how many files that know nothing of OpenCL may call into one that
	// does, before that one counts as a library which hides OpenCL from its users.
	fewCallers = 4
)

// markReach finds the files that are worth analysing: those that call OpenCL, their callers that
// name its types, and the main programs around them. It goes by bare names, so it errs towards too many.
func (p *project) markReach() {
	p.leadsToOpenCL = map[string]bool{}
	aware, unaware := p.splitByAwareness()
	marked := map[*prescan.Func]bool{}
	for hop, grown := 0, true; hop <= callerHops && grown; hop++ {
		var found []string
		for _, f := range aware {
			found = append(found, p.markFunctions(f, marked)...)
		}
		for _, name := range found {
			p.leadsToOpenCL[name] = true
		}
		grown = len(found) > 0
	}
	if len(p.leadsToOpenCL) > 0 {
		p.markMains(unaware)
	}
}

// splitByAwareness sets the files that name OpenCL, or include a header that calls it, apart from the rest.
func (p *project) splitByAwareness() (aware, unaware []*hostFile) {
	headers := map[string]bool{}
	for _, f := range p.hosts {
		if f.kind == Header && f.hasSites() || f.isFragment() {
			headers[prescan.IncludeName(f.path)] = true
		}
	}
	isHeader := func(name string) bool { return name[0] == '#' && headers[name] }
	for _, f := range p.hosts {
		if f.Typed || f.named || f.isFragment() || f.hasSites() || f.uses(isHeader) {
			aware = append(aware, f)
		} else {
			unaware = append(unaware, f)
		}
	}
	return aware, unaware
}

// markFunctions marks the functions of one file that lead to OpenCL, and returns the names that other files can use.
func (p *project) markFunctions(f *hostFile, marked map[*prescan.Func]bool) (exported []string) {
	local := map[string]bool{}
	leads := func(name string) bool { return local[name] || p.leadsToOpenCL[name] }
	includesCalls := func(name string) bool { return name[0] == '#' && leads(name) }
	for changed := true; changed; {
		changed = false
		for _, fn := range f.Funcs {
			if !marked[fn] && (len(fn.Sites) > 0 || fn.Bindings || fn.Pastes || slices.ContainsFunc(fn.Uses, leads)) {
				marked[fn], local[fn.Name], f.inReach, changed = true, true, true, true
				if f.exports(fn) {
					exported = append(exported, fn.Name)
				}
				// Such code runs as part of whatever includes it.
				if f.isFragment() || f.kind == Header && (fn.Name == "main" || fn.Name == "" && (len(fn.Sites) > 0 || slices.ContainsFunc(fn.Uses, includesCalls))) {
					exported = append(exported, prescan.IncludeName(f.path))
				}
			}
		}
	}
	return exported
}

func (f *hostFile) exports(fn *prescan.Func) bool {
	return fn.Name != "main" && fn.Name != "" && (f.kind == Header || !fn.Static && !fn.Macro)
}

func (f *hostFile) hasMain() bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool { return fn.Name == "main" })
}

// markMains adds the main programs that call OpenCL code without naming OpenCL, directly or through one more file.
func (p *project) markMains(unaware []*hostFile) {
	between := map[string]bool{} // the functions of the files that may lie between
	for _, callers := range p.fewCallersOf(p.leadsToOpenCL, unaware) {
		for _, f := range callers {
			if f.hasMain() {
				f.inReach = true
				continue
			}
			for _, name := range p.markFunctions(&hostFile{path: f.path, kind: f.kind, File: f.File}, map[*prescan.Func]bool{}) {
				between[name] = true
			}
		}
	}
	for path, callers := range p.fewCallersOf(between, p.hosts) {
		for _, f := range callers {
			if f.hasMain() {
				f.inReach, p.byPath[path].inReach = true, true
			}
		}
	}
	maps.Copy(p.leadsToOpenCL, between)
}

// fewCallersOf returns, for each file that defines some of the functions, those of files that call into it, if they are few.
func (p *project) fewCallersOf(functions map[string]bool, files []*hostFile) map[string][]*hostFile {
	callers := map[string][]*hostFile{}
	for _, f := range files {
		for i := 0; len(functions) > 0 && f.kind != Header && i < len(f.Funcs); i++ {
			for _, name := range f.Funcs[i].Uses {
				if functions[name] {
					for _, path := range p.nearestDefiners(name, f) {
						addOnce(callers, path, f)
					}
				}
			}
		}
	}
	maps.DeleteFunc(callers, func(_ string, files []*hostFile) bool { return len(files) > fewCallers })
	return callers
}
