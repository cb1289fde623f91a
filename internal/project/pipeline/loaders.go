package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/loader"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// loaderRounds is how often a loader is preprocessed, each time with more of its #if branches switched on.
const loaderRounds = 3

// A loaderFile is a file that may put OpenCL's functions in pointers.
type loaderFile struct {
	*hostFile
	looksUp  bool // it calls dlsym or one of its kin
	mentions []loader.Mention
	headers  []string
}

// findPointers works out which pointers hold OpenCL functions, and surveys the files that call through them again.
func (p *project) findPointers() {
	p.loaders = p.possibleLoaders()
	if len(p.loaders) == 0 {
		return
	}
	p.parallel("parsing", len(p.loaders), func(i int) { p.guard(p.loaders[i].path, func() { p.readLoader(p.loaders[i]) }) })
	p.pointers = loader.Table{}
	shared := map[string]bool{}
	for _, l := range p.loaders {
		p.pointers.Add(l.mentions)
		if len(l.mentions) > 0 {
			l.seesLoader, l.inReach = true, l.inReach || l.looksUp || l.Refers
			for _, header := range l.headers {
				shared[prescan.IncludeName(header)] = true
			}
		}
	}
	p.pointersKey = fmt.Sprint(p.pointers)
	p.parallel("reading", len(p.hosts), func(i int) {
		f := p.hosts[i]
		f.seesLoader = f.seesLoader || shared[prescan.IncludeName(f.path)] || f.uses(func(name string) bool { return shared[name] })
		if (f.seesLoader || f.Typed) && f.uses(func(name string) bool { return p.pointers[name] != nil }) {
			text, _ := p.files.Read(f.path) // it has been surveyed
			p.guard(f.path, func() { f.File = prescan.SkimWithPointers(f.path, text, p.Config.Wrappers, p.pointersOf(f.path)) })
		}
	})
}

// pointersOf returns what tells the OpenCL function behind a pointer in a file, or nil if it can have none.
func (p *project) pointersOf(path string) func(name string, at source.Span) *clapi.Function {
	f := p.byPath[path]
	if len(p.pointers) == 0 || f == nil || !f.seesLoader && !f.Typed {
		return nil
	}
	return func(name string, at source.Span) *clapi.Function {
		// A table of backends may hold an OpenCL function in one of them, and something else in the next.
		if api, evidence := p.pointers.Lookup(name, at); evidence != loader.Assigned || f.Typed {
			return api
		}
		return nil
	}
}

// pointersIn is pointersOf for a unit, whose tokens also show the members that only share a pointer's name.
func (p *project) pointersIn(path string, tokens []token.Token) func(name string, at source.Span) *clapi.Function {
	held := p.pointersOf(path)
	if held == nil {
		return nil
	}
	namesakes := p.pointers.Namesakes(tokens)
	return func(name string, at source.Span) *clapi.Function {
		if namesakes[name] {
			return nil
		}
		return held(name, at)
	}
}

func (p *project) possibleLoaders() []*loaderFile {
	namesOpenCL := func(f *hostFile) bool {
		text, _ := p.files.Read(f.path) // it has been surveyed
		return f.Typed || f.NamesCall || strings.Contains(text, "OpenCL") || strings.Contains(text, `"cl"`)
	}
	looksUp, macros := map[*hostFile]bool{}, map[string]bool{}
	for _, f := range p.hosts {
		if looksUp[f] = f.uses(loader.IsLookup) && namesOpenCL(f); looksUp[f] && f.kind == Header {
			for _, fn := range f.Funcs {
				macros[fn.Name] = fn.Macro && slices.ContainsFunc(fn.Uses, loader.IsLookup)
			}
		}
	}
	var loaders []*loaderFile
	for _, f := range p.hosts {
		looksUp := looksUp[f] || len(macros) > 0 && f.uses(func(name string) bool { return macros[name] })
		if looksUp || f.Refers || f.NamesCall && !f.hasDirectCalls() {
			loaders = append(loaders, &loaderFile{hostFile: f, looksUp: looksUp})
		}
	}
	return loaders
}

func (p *project) readLoader(l *loaderFile) {
	text, _ := p.files.Read(l.path) // it has been surveyed
	v := new(variant)
	for range loaderRounds {
		pre, err := pp.Run(l.path, source.FileText(l.path, text), p.preprocessing(l.path, v, p.files.Record()))
		if err != nil {
			return // analysing the file gives the same error
		}
		l.mentions = append(l.mentions, loader.Find(pre.Tokens)...)
		for _, file := range pre.Files[1:] {
			l.headers = append(l.headers, file.Path)
		}
		known := len(v.defines)
		for _, b := range pre.Inactive {
			if !b.Never && mayLoad(b.Tokens) {
				v.defines = append(v.defines, b.Enable...)
			}
		}
		if len(v.defines) == known {
			return
		}
	}
}

func mayLoad(tokens token.Range) bool {
	return slices.ContainsFunc(tokens, func(t token.Token) bool {
		return t.Kind == token.Ident && (loader.IsLookup(t.Text) || loader.TypeOf(t.Text) != nil) || t.Kind == token.String && strings.HasPrefix(t.Text, `"cl`)
	})
}

// reportLostPointers adds a gap for each file that looks up OpenCL functions whose calls were not found.
func (p *project) reportLostPointers() {
	if len(p.loaders) == 0 {
		return
	}
	called := p.calledFunctions()
	isCalled := func(m loader.Mention) bool { return called[m.API.Name] }
	for _, l := range p.loaders {
		lost := slices.DeleteFunc(slices.Clone(l.mentions), func(m loader.Mention) bool {
			return m.Evidence != loader.Loaded || !l.looksUp && !m.LookedUp || !m.LookedUp && l.hasDirectCalls()
		})
		// Loaders fetch more than they need, so a pointer that is not called is in doubt only if none is.
		someCalled := slices.ContainsFunc(lost, isCalled)
		lost = slices.DeleteFunc(lost, func(m loader.Mention) bool { return isCalled(m) || someCalled && p.pointers.Keeps(m) })
		if len(lost) > 0 && !l.outside && p.inFocus(l.path) && (l.looksUp || p.opensLibrary()) {
			p.addGaps(lostGap(lost))
		}
	}
}

// opensLibrary tells a table of functions to look up from one of names to print.
func (p *project) opensLibrary() bool {
	return slices.ContainsFunc(p.hosts, func(f *hostFile) bool { return f.uses(loader.IsLookup) })
}

func lostGap(lost []loader.Mention) finding.Gap {
	names := map[string]bool{}
	for _, m := range lost {
		names[m.API.Name] = true
	}
	what := lost[0].API.Name + " is"
	if len(names) > 1 {
		what = fmt.Sprintf("%s and %d more are", lost[0].API.Name, len(names)-1)
	}
	return finding.Gap{Span: lost[0].Span, Reason: what + " looked up by name, and no call through the pointer was found; 'cllint run' sees such calls"}
}

// calledFunctions returns the OpenCL functions that the project has a call or a definition of.
func (p *project) calledFunctions() map[string]bool {
	called := maps.Clone(p.coverage.functions)
	for _, f := range p.hosts {
		for _, fn := range f.Funcs {
			called[fn.Name] = called[fn.Name] || !fn.Macro
			for _, site := range fn.Sites {
				called[site.API] = true
				if api := loader.TypeOf(site.Name); api != nil && site.Form != prescan.Argument {
					called[api.Name] = true
				}
			}
		}
	}
	return called
}
