package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
)

// A linker resolves names in one variant of a project that may hold many programs:
// to the unit's own definition, else to the one nearest, else to nothing.
// It lowers files that are not in reach when it needs them, and is safe for concurrent use.
type linker struct {
	*project
	variant *variant
	entries map[string]*unit    // by path: the units that are analysed in their own right
	exports map[string][]string // by bare name: those of them that define it

	units    sync.Map // *ir.Unit to *unit
	resolved sync.Map // reference to *unit
}

// A reference is a unit's use of a name.
type reference struct {
	from   *unit
	name   string
	global bool
}

func newLinker(p *project, v *variant, entries []*unit) *linker {
	l := &linker{project: p, variant: v, entries: map[string]*unit{}, exports: map[string][]string{}}
	for _, u := range entries {
		l.entries[u.ir.Path] = u
		l.units.Store(u.ir, u)
		for _, f := range u.ir.Funcs {
			if !f.Private && !f.Library {
				addOnce(l.exports, bareName(f.Name), u.ir.Path)
			}
		}
		for _, g := range u.ir.Globals {
			if !g.Private {
				addOnce(l.exports, bareName(g.Name), u.ir.Path)
			}
		}
	}
	return l
}

// bareName returns the name that a survey knows a definition by: "run" for "ns::Job::run(int)".
func bareName(name string) string {
	name, _, _ = strings.Cut(name, "(")
	name = strings.TrimPrefix(name[strings.LastIndexByte(name, ':')+1:], "~")
	if rest, ok := strings.CutPrefix(name, "operator"); ok && (rest == "" || strings.ContainsAny(rest[:1], " +-*/%^&|~!=<>[,")) {
		return "operator"
	}
	return name
}

// Func implements ir.Linker.
func (l *linker) Func(from *ir.Unit, name string) (*ir.Unit, *ir.Func) {
	if u := l.resolve(from, name, false); u != nil {
		return u.ir, u.function(name, false)
	}
	return nil, nil
}

// Global implements ir.Linker.
func (l *linker) Global(from *ir.Unit, name string) (*ir.Unit, *ir.Global) {
	if u := l.resolve(from, name, true); u != nil {
		return u.ir, u.globals[name]
	}
	return nil, nil
}

// Assumed implements ir.Linker.
func (l *linker) Assumed(from, to *ir.Unit, name string, use source.Span) evidence.Set {
	if filepath.Dir(from.Path) == filepath.Dir(to.Path) {
		return evidence.Set{}
	}
	return evidence.Assume(evidence.Definition, use, "'%s' is the one that %s defines", bareName(name), source.Relative(to.Path, l.root))
}

func (l *linker) resolve(from *ir.Unit, name string, global bool) *unit {
	own, ok := l.units.Load(from)
	// The user has said what a declared wrapper means, so its body is not followed.
	if !ok || !global && len(l.Config.Wrappers) > 0 && l.Config.Wrappers[bareName(name)] != "" {
		return nil
	}
	ref := reference{own.(*unit), name, global}
	if global && ref.from.globals[name] != nil || !global && ref.from.funcs[name] != nil {
		return ref.from
	}
	found, ok := l.resolved.Load(ref)
	if !ok {
		found, _ = l.resolved.LoadOrStore(ref, l.nearest(ref, l.candidates(ref)))
	}
	return found.(*unit)
}

// candidates returns the files that may define a name.
func (l *linker) candidates(ref reference) []string {
	name, from := bareName(ref.name), ref.from.ir.Path
	paths := slices.Concat(l.exports[name], l.helpers()[name])
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		// Following helpers of helpers across folders would pull in the whole of a large project.
		far := l.entries[from] == nil && l.entries[path] == nil && filepath.Dir(path) != filepath.Dir(from)
		return path == from || far || l.entries[path] == nil && !l.namesScopeOf(path, ref.name)
	})
}

// namesScopeOf spares lowering every file that has a method of a common name.
func (l *linker) namesScopeOf(path, name string) bool {
	name, _, _ = strings.Cut(name, "(")
	name, _, _ = strings.Cut(name, "<")
	parts := strings.Split(name, "::")
	text, _ := l.files.Read(path) // it has been surveyed
	return len(parts) == 1 || strings.Contains(text, parts[len(parts)-2])
}

// nearest lowers the candidates, the nearest first, until some define the name.
func (l *linker) nearest(ref reference, candidates []string) *unit {
	for len(candidates) > 0 {
		tier := source.Nearest(ref.from.withKnownHeader(candidates), ref.from.ir.Path)
		candidates = slices.DeleteFunc(candidates, func(path string) bool { return slices.Contains(tier, path) })
		for _, exact := range []bool{true, false} {
			if found := l.definitions(ref, tier, exact); len(found) == 1 {
				l.units.Store(found[0].ir, found[0])
				return found[0]
			} else if len(found) > 1 {
				return nil
			}
		}
	}
	return nil
}

// withKnownHeader returns those sources whose own header the unit includes, util.c for util.h, or all if there are none.
func (u *unit) withKnownHeader(sources []string) []string {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	known := slices.DeleteFunc(slices.Clone(sources), func(path string) bool {
		return !slices.ContainsFunc(u.files[1:], func(header string) bool { return stem(header) == stem(path) })
	})
	if len(known) == 0 {
		return sources
	}
	return known
}

func (l *linker) definitions(ref reference, paths []string, exact bool) []*unit {
	var helpers, programs []*unit
	for _, path := range paths {
		switch u := l.unit(path, l.variant); {
		case u.ir == nil || !u.exports(ref, exact):
		case !u.hasMain:
			helpers = append(helpers, u)
		case !ref.from.hasMain: // two files with a main each are never linked together
			programs = append(programs, u)
		}
	}
	if len(helpers) > 0 {
		return helpers
	}
	return programs
}

func (u *unit) exports(ref reference, exact bool) bool {
	if ref.global {
		return u.globals[ref.name] != nil && !u.globals[ref.name].Private
	}
	f := u.function(ref.name, exact)
	return f != nil && !f.Private
}
