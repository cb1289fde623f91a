// Package lower turns the syntax trees of C and C++ host code into IR.
//
// It resolves names and types as it goes, and never fails: what it cannot resolve
// becomes an opaque type, an unknown value or a call of an unknown function.
// Declarations are entered first. Bodies, template instances and the models of
// the C++ libraries are then lowered as they are needed.
package lower

import (
	"cmp"
	"strconv"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Options are the settings of a project.
type Options struct {
	Target *target.ABI // nil for this machine
	// Wrappers maps the names of a project's own functions to the OpenCL calls that they stand for.
	Wrappers map[string]string
	// Pointers, if not nil, returns the OpenCL function that a pointer is known to hold at a place, or nil.
	Pointers func(name string, at source.Span) *clapi.Function
	// Root, if not nil, picks the function definitions to start from, by their whole spans.
	// Only they and what they use are lowered.
	Root func(whole source.Span) bool
}

// A unit is the state of lowering one translation unit.
type unit struct {
	*types.Universe
	opts             Options
	cpp              bool
	pre              *pp.Result
	redefined        map[string]bool // the macros that skipped branches define; nil until it is needed
	library          *library.Library
	threadsCooperate func() bool
	out              *ir.Unit

	root     *scope
	classes  map[*types.Record]*class
	enums    map[string]*scope
	builtins map[string]*entity
	loaded   map[modelName]bool
	// opaqueStructs holds the names of the opaque types whose members have been used.
	opaqueStructs map[string]bool
	links         map[string]*function
	functions     []*function // the user's, in order
	templates     []*template // the user's, in order
	globals       []*global
	queue         []func()

	depth, steps, refusals         int
	instances, evaluations, serial int
	// missingMember is set when a class lacks a member type, which rules out a function template.
	missingMember bool
}

// Unit lowers the tree that was parsed from a preprocessed unit.
func Unit(pre *pp.Result, file *ast.File, opts Options) *ir.Unit {
	u := newUnit(pre, file.Lang, opts)
	for _, decl := range file.Decls {
		u.declareGuarded(decl, u.root)
	}
	u.lowerRoots()
	u.lowerUnusedTemplates()
	for _, g := range u.globals {
		if g.out != nil {
			g.out.Assigned = (g.changes > 0 || g.shared != "" && !u.inSourceFile(g.decl)) && !g.typ.Const
			g.out.Const = g.typ.Const
		}
	}
	return u.out
}

func newUnit(pre *pp.Result, lang token.Lang, opts Options) *unit {
	u := &unit{
		Universe:      types.NewUniverse(cmp.Or(opts.Target, target.Default())),
		opts:          opts,
		cpp:           lang == token.CPP,
		pre:           pre,
		out:           &ir.Unit{Path: pre.Files[0].Path, CLVersion: pre.Version()},
		root:          &scope{namespace: true},
		classes:       map[*types.Record]*class{},
		enums:         map[string]*scope{},
		builtins:      map[string]*entity{},
		loaded:        map[modelName]bool{},
		opaqueStructs: map[string]bool{},
		links:         map[string]*function{},
	}
	u.threadsCooperate = sync.OnceValue(func() bool { return library.ThreadsCooperate(pre) })
	if u.cpp {
		u.library = library.For(pre)
		for _, name := range []string{"std", "cl"} {
			u.namespace(name, u.root).modelled = name
		}
	}
	return u
}

func (u *unit) drain() {
	for i := 0; i < len(u.queue); i++ {
		u.guard(u.queue[i])
	}
	u.queue = u.queue[:0]
}

// unique returns a name that nothing else in the unit has.
func (u *unit) unique(name string) string {
	u.serial++
	return name + "#" + strconv.Itoa(u.serial)
}
