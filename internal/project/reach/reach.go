// Package reach finds the findings that lie in code which the program cannot reach: a function that nothing calls,
// a file in no build, a kernel that is never launched. Code counts as reachable wherever that is in doubt.
package reach

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/flags"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/workspace"
)

// A Project answers for the C and C++ hosts of one check, and for their kernels.
type Project struct {
	ws        *workspace.Workspace
	flags     *flags.Build
	index     *index.Index
	text      *projectText
	functions *functions
	usage     *usage
	omitted   map[string]bool // by source: it is in no build
}

// NewProject returns a Project that has yet to be shown the units, and whose Hook has yet to see them run.
func NewProject(ws *workspace.Workspace, build *flags.Build, hosts *index.Index) *Project {
	text := newProjectText(ws, hosts)
	return &Project{
		ws: ws, flags: build, index: hosts, text: text,
		functions: newFunctions(hosts, build.Files, text), usage: newUsage(), omitted: map[string]bool{},
	}
}

// AddUnit notes where a unit's functions lie.
func (p *Project) AddUnit(unit *ir.Unit) { p.functions.add(unit) }

// Hook returns what watches the hosts' use of kernels. It reports nothing.
func (p *Project) Hook() *model.Rule { return p.usage.hook() }

// Mark adds an assumption to each finding in code that cannot be reached. It asks complete, if it
// comes to that, whether all hosts of the project were analysed without a gap.
func (p *Project) Mark(findings []finding.Finding, modules func() []*search.Module, complete func() bool) {
	k := &kernels{Project: p, modules: sync.OnceValue(modules), complete: sync.OnceValue(complete), assumed: map[[2]string]evidence.Set{}}
	for i := range findings {
		f := &findings[i]
		f.Assumptions = f.Assumptions.With(cmp.Or(k.assumeHostUsed(*f), p.assumeRuns(f.Entry), p.assumeRuns(f.Span), k.assumeUsed(*f)))
	}
}

// assumeRuns returns what it takes for some host code to run, if that is in doubt.
func (p *Project) assumeRuns(place source.Span) evidence.Set {
	if p.isOmitted(place.File) {
		return evidence.Assume(evidence.Reachable, startOf(place.File), "%s is built, although no build file names it", p.relative(place.File))
	}
	if fn := p.functions.around(place); fn != nil && p.functions.isUnused(fn) {
		return assumeCalled(fn.name, fn.span)
	}
	return evidence.Set{}
}

func assumeCalled(name string, span source.Span) evidence.Set {
	return evidence.Assume(evidence.Reachable, source.Span{File: span.File, Line: span.Line, Col: span.Col}, "'%s' runs, although nothing that the program runs calls it", name)
}

func (p *Project) isOmitted(path string) bool {
	omitted, known := p.omitted[path]
	if kind := filetype.Of(path); !known && (kind == filetype.C || kind == filetype.CPP) && p.index.File(path) != nil {
		name := prescan.IncludeName(path)
		includes := func(f *index.File) bool { return f.Uses(func(used string) bool { return used == name }) }
		omitted = p.flags.Omits(path) && !slices.ContainsFunc(p.index.Files, includes) && !p.text.hasGoIn(filepath.Dir(path))
		p.omitted[path] = omitted
	}
	return omitted
}

func (p *Project) relative(path string) string { return source.Relative(path, p.ws.Root) }

func startOf(path string) source.Span { return source.Span{File: path, Line: 1, Col: 1} }
