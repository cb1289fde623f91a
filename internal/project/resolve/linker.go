// Package resolve decides which definition a name means, and so which C and C++ files make a program.
package resolve

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/flags"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/variants"
	"github.com/cllint/cllint/internal/project/workspace"
)

// A Linker resolves names in one variant of a project that may hold many programs:
// to the unit's own definition, else to the one nearest, else to nothing.
// It lowers further files when it needs them, and is safe for concurrent use.
type Linker struct {
	ws      *workspace.Workspace
	flags   *flags.Build
	index   *index.Index
	lowerer *variants.Lowerer
	variant *variants.Variant
	entries map[string]*variants.Unit // by path: the units that are analysed in their own right
	exports map[string][]string       // by bare name: those of them that define it

	units    sync.Map // *ir.Unit to *variants.Unit
	resolved sync.Map // reference to *variants.Unit
	linked   sync.Map // link to bool
}

// A reference is a unit's use of a name.
type reference struct {
	from   *variants.Unit
	name   string
	global bool
}

// NewLinker returns the linker for some units of a variant, which must all have been lowered.
func NewLinker(ws *workspace.Workspace, build *flags.Build, hosts *index.Index, lowerer *variants.Lowerer, v *variants.Variant, entries []*variants.Unit) *Linker {
	l := &Linker{ws: ws, flags: build, index: hosts, lowerer: lowerer, variant: v, entries: map[string]*variants.Unit{}, exports: map[string][]string{}}
	for _, u := range entries {
		l.entries[u.IR.Path] = u
		l.units.Store(u.IR, u)
		for _, f := range u.IR.Funcs {
			if !f.Private && !f.Library {
				l.export(f.Name, u)
			}
		}
		for _, g := range u.IR.Globals {
			if !g.Private {
				l.export(g.Name, u)
			}
		}
	}
	return l
}

func (l *Linker) export(name string, u *variants.Unit) {
	name = index.BareName(name)
	if paths := l.exports[name]; len(paths) == 0 || paths[len(paths)-1] != u.IR.Path {
		l.exports[name] = append(paths, u.IR.Path)
	}
}

// Func implements ir.Linker.
func (l *Linker) Func(from *ir.Unit, name string) (*ir.Unit, *ir.Func) {
	if u := l.resolve(from, name, false); u != nil {
		return u.IR, u.Function(name, false)
	}
	return nil, nil
}

// Global implements ir.Linker.
func (l *Linker) Global(from *ir.Unit, name string) (*ir.Unit, *ir.Global) {
	if u := l.resolve(from, name, true); u != nil {
		return u.IR, u.Globals[name]
	}
	return nil, nil
}

func (l *Linker) resolve(from *ir.Unit, name string, global bool) *variants.Unit {
	own, ok := l.units.Load(from)
	// The user has said what a declared wrapper means, so its body is not followed.
	if !ok || !global && len(l.ws.Config.Wrappers) > 0 && l.ws.Config.Wrappers[index.BareName(name)] != "" {
		return nil
	}
	ref := reference{own.(*variants.Unit), name, global}
	if global && ref.from.Globals[name] != nil || !global && ref.from.Funcs[name] != nil {
		return ref.from
	}
	found, ok := l.resolved.Load(ref)
	if !ok {
		found, _ = l.resolved.LoadOrStore(ref, l.nearest(ref, l.candidates(ref)))
	}
	return found.(*variants.Unit)
}

// candidates returns the files that may define a name.
func (l *Linker) candidates(ref reference) []string {
	name, from := index.BareName(ref.name), ref.from.IR.Path
	paths := slices.Concat(l.exports[name], l.index.Helpers(name))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		// Following helpers of helpers across folders would pull in the whole of a large project.
		indirect := l.entries[from] == nil && l.entries[path] == nil && filepath.Dir(path) != filepath.Dir(from)
		return path == from || indirect || l.entries[path] == nil && !l.namesScopeOf(path, ref.name)
	})
}

// namesScopeOf spares lowering every file that has a method of a common name.
func (l *Linker) namesScopeOf(path, name string) bool {
	name, _, _ = strings.Cut(name, "(")
	name, _, _ = strings.Cut(name, "<")
	parts := strings.Split(name, "::")
	text, _ := l.ws.Files.Read(path) // it has been skimmed
	return len(parts) == 1 || strings.Contains(text, parts[len(parts)-2])
}

// nearest lowers the candidates, the nearest first, until some define the name.
func (l *Linker) nearest(ref reference, candidates []string) *variants.Unit {
	for len(candidates) > 0 {
		tier := source.Nearest(withKnownHeader(ref.from, candidates), ref.from.IR.Path)
		candidates = slices.DeleteFunc(candidates, func(path string) bool { return slices.Contains(tier, path) })
		for _, exact := range []bool{true, false} {
			if found := l.definitions(ref, tier, exact); len(found) == 1 {
				l.units.Store(found[0].IR, found[0])
				return found[0]
			} else if len(found) > 1 {
				return nil
			}
		}
	}
	return nil
}

// withKnownHeader returns those sources whose own header the unit includes, util.c for util.h, or all if there are none.
func withKnownHeader(u *variants.Unit, sources []string) []string {
	known := slices.DeleteFunc(slices.Clone(sources), func(path string) bool { return !includesHeaderOf(u, path) })
	if len(known) == 0 {
		return sources
	}
	return known
}

func (l *Linker) definitions(ref reference, paths []string, exact bool) []*variants.Unit {
	var helpers, programs []*variants.Unit
	for _, path := range paths {
		switch u := l.lowerer.Unit(path, l.variant); {
		case u.IR == nil || !exports(u, ref, exact):
		case !u.HasMain:
			helpers = append(helpers, u)
		case !ref.from.HasMain: // two files with a main each are never linked together
			programs = append(programs, u)
		}
	}
	if len(helpers) > 0 {
		return helpers
	}
	return programs
}

func exports(u *variants.Unit, ref reference, exact bool) bool {
	if ref.global {
		return u.Globals[ref.name] != nil && !u.Globals[ref.name].Private
	}
	f := u.Function(ref.name, exact)
	return f != nil && !f.Private
}
