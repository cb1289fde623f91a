package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/loader"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/project/filetype"
)

// loaderRounds is how often a loader is preprocessed, each time with more of its #if branches switched on.
const loaderRounds = 3

// A loaderFile is a file that may put OpenCL's functions in pointers.
type loaderFile struct {
	*File
	looksUp  bool // it calls dlsym or one of its kin
	mentions []loader.Mention
	headers  []string
}

// findPointers works out which pointers hold OpenCL functions, and skims the files that call through them again.
func (x *Index) findPointers() {
	x.loaders = x.possibleLoaders()
	if len(x.loaders) == 0 {
		return
	}
	x.ws.Parallel("parsing", len(x.loaders), func(i int) { x.ws.Guard(x.loaders[i].Path, func() { x.readLoader(x.loaders[i]) }) })
	x.pointers = loader.Table{}
	shared := map[string]bool{}
	for _, l := range x.loaders {
		x.pointers.Add(l.mentions)
		if len(l.mentions) > 0 {
			l.seesLoader, l.Relevant = true, l.Relevant || l.looksUp || l.Refers
			for _, header := range l.headers {
				shared[prescan.IncludeName(header)] = true
			}
		}
	}
	x.pointersKey = fmt.Sprint(x.pointers)
	x.ws.Parallel("reading", len(x.Files), func(i int) {
		f := x.Files[i]
		f.seesLoader = f.seesLoader || shared[prescan.IncludeName(f.Path)] || f.Uses(func(name string) bool { return shared[name] })
		if (f.seesLoader || f.Typed) && f.Uses(func(name string) bool { return x.pointers[name] != nil }) {
			text, _ := x.ws.Files.Read(f.Path) // it has been skimmed
			x.ws.Guard(f.Path, func() { f.File = prescan.SkimWithPointers(f.Path, text, x.ws.Config.Calls(), x.pointersOf(f.Path)) })
		}
	})
}

// PointersKey differs between two checks that take different pointers for OpenCL functions.
func (x *Index) PointersKey() string { return x.pointersKey }

// pointersOf returns what tells the OpenCL function behind a pointer in a file, or nil if it can have none.
func (x *Index) pointersOf(path string) func(name string, at source.Span) *clapi.Function {
	f := x.byPath[path]
	if len(x.pointers) == 0 || f == nil || !f.seesLoader && !f.Typed {
		return nil
	}
	return func(name string, at source.Span) *clapi.Function {
		// A table of backends may hold an OpenCL function in one of them, and something else in the next.
		if api, evidence := x.pointers.Lookup(name, at); evidence != loader.Assigned || f.Typed {
			return api
		}
		return nil
	}
}

// PointersIn tells the OpenCL function behind a pointer in a preprocessed file, whose tokens also show the members that only share a pointer's name.
func (x *Index) PointersIn(path string, tokens []token.Token) func(name string, at source.Span) *clapi.Function {
	held := x.pointersOf(path)
	if held == nil {
		return nil
	}
	namesakes := x.pointers.Namesakes(tokens)
	return func(name string, at source.Span) *clapi.Function {
		if namesakes[name] {
			return nil
		}
		return held(name, at)
	}
}

func (x *Index) possibleLoaders() []*loaderFile {
	namesOpenCL := func(f *File) bool {
		text, _ := x.ws.Files.Read(f.Path) // it has been skimmed
		return f.Typed || f.NamesCall || strings.Contains(text, "OpenCL") || strings.Contains(text, `"cl"`)
	}
	looksUp, macros := map[*File]bool{}, map[string]bool{}
	for _, f := range x.Files {
		if looksUp[f] = f.Uses(loader.IsLookup) && namesOpenCL(f); looksUp[f] && f.Kind == filetype.Header {
			for _, fn := range f.Funcs {
				macros[fn.Name] = fn.Macro && slices.ContainsFunc(fn.Uses, loader.IsLookup)
			}
		}
	}
	var loaders []*loaderFile
	for _, f := range x.Files {
		looksUp := looksUp[f] || len(macros) > 0 && f.Uses(func(name string) bool { return macros[name] })
		if looksUp || f.Refers || f.NamesCall && !f.HasDirectCalls() {
			loaders = append(loaders, &loaderFile{File: f, looksUp: looksUp})
		}
	}
	return loaders
}

func (x *Index) readLoader(l *loaderFile) {
	text, _ := x.ws.Files.Read(l.Path) // it has been skimmed
	var defines []string
	for range loaderRounds {
		pre, err := pp.Run(l.Path, source.FileText(l.Path, text), x.Preprocessing(l.Path, defines, x.ws.Files.Record()))
		if err != nil {
			return // analysing the file gives the same error
		}
		l.mentions = append(l.mentions, loader.Find(pre.Tokens)...)
		for _, file := range pre.Files[1:] {
			l.headers = append(l.headers, file.Path)
		}
		known := len(defines)
		for _, b := range pre.Inactive {
			if !b.Never && mayLoad(b.Tokens) {
				defines = append(defines, b.Enable...)
			}
		}
		if len(defines) == known {
			return
		}
	}
}

func mayLoad(tokens token.Range) bool {
	return slices.ContainsFunc(tokens, func(t token.Token) bool {
		return t.Kind == token.Ident && (loader.IsLookup(t.Text) || loader.TypeOf(t.Text) != nil) || t.Kind == token.String && strings.HasPrefix(t.Text, `"cl`)
	})
}
