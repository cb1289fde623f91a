package ir

import "slices"

// An Index links units in which a name means the same everywhere, as in Go.
type Index struct {
	funcs   map[string]definition[Func]
	globals map[string]definition[Global]
}

type definition[T any] struct {
	unit *Unit
	item *T
}

// NewIndex returns the linker of the units. Of two definitions of a name, the first counts.
func NewIndex(units []*Unit) *Index {
	index := &Index{funcs: map[string]definition[Func]{}, globals: map[string]definition[Global]{}}
	for _, unit := range slices.Backward(units) {
		for _, f := range unit.Funcs {
			index.funcs[f.Name] = definition[Func]{unit, f}
		}
		for _, g := range unit.Globals {
			index.globals[g.Name] = definition[Global]{unit, g}
		}
	}
	return index
}

// Func implements Linker.
func (x *Index) Func(_ *Unit, name string) (*Unit, *Func) {
	return x.funcs[name].unit, x.funcs[name].item
}

// Global implements Linker.
func (x *Index) Global(_ *Unit, name string) (*Unit, *Global) {
	return x.globals[name].unit, x.globals[name].item
}
