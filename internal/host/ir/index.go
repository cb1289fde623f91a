package ir

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

// An Index links Go packages and their C code. A Go name means the same everywhere. A C name
// is looked for in the unit that uses it, then in its package, then among all that are not private.
type Index struct {
	funcs   table[Func]
	globals table[Global]
}

type table[T any] map[scopedName]definition[T]

// A scopedName is a name in a unit, in a package or, with neither, everywhere.
type scopedName struct {
	unit      *Unit
	pkg, name string
}

type definition[T any] struct {
	unit *Unit
	item *T
}

// NewIndex returns the linker of the units. Of two definitions of a name, the first counts.
func NewIndex(units []*Unit) *Index {
	index := &Index{funcs: table[Func]{}, globals: table[Global]{}}
	for _, unit := range slices.Backward(units) {
		for _, f := range unit.Funcs {
			index.funcs.add(unit, f.Name, f, f.Private)
		}
		for _, g := range unit.Globals {
			index.globals.add(unit, g.Name, g, g.Private)
		}
	}
	return index
}

func (t table[T]) add(unit *Unit, name string, item *T, private bool) {
	d := definition[T]{unit, item}
	if unit.C {
		// Go code can call the static functions of its preambles.
		t[scopedName{unit: unit, name: name}], t[scopedName{pkg: unit.Package, name: name}] = d, d
	}
	if !unit.C || !private {
		t[scopedName{name: name}] = d
	}
}

func (t table[T]) find(from *Unit, name string) (*Unit, *T) {
	for _, key := range [...]scopedName{{unit: from, name: name}, {pkg: from.Package, name: name}, {name: name}} {
		if d, ok := t[key]; ok {
			return d.unit, d.item
		}
	}
	return nil, nil
}

// Func implements Linker.
func (x *Index) Func(from *Unit, name string) (*Unit, *Func) { return x.funcs.find(from, name) }

// Global implements Linker.
func (x *Index) Global(from *Unit, name string) (*Unit, *Global) { return x.globals.find(from, name) }

// Assumed implements Linker. The go command says which files make a package, so nothing is guessed.
func (*Index) Assumed(_, _ *Unit, _ string, _ source.Span) evidence.Set { return evidence.Set{} }
