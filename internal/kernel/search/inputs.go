package search

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/launch"
)

const (
	// maxInstances are run of a launch that depends on the host's inputs, out of maxSamples that are tried.
	maxInstances = 2
	maxSamples   = 8
	// maxInputs may be chosen freely. More come from a file or the like, and are related in ways that the host does not check.
	maxInputs = 4
)

// instances returns the concrete launches to run.
func (a *analyser) instances() []*Instance {
	if list := a.sample(a.Launch.Facts, maxInstances); len(list) > 0 {
		return list
	}
	if in := a.instantiate(choices{shape: a.shapes[0]}); in.valid() {
		return []*Instance{in}
	}
	return nil
}

// sample returns instances for inputs that the facts allow. Those that give irregular groups are left out, since the driver refuses them.
func (a *analyser) sample(facts sym.Facts, most int) (list []*Instance) {
	if len(a.open) == 0 {
		return nil
	}
	samples := facts.Sample(maxSamples, a.open...)
	if len(samples) == 0 || a.freeInputs(samples[0]) > maxInputs {
		return nil
	}
	for i := 0; i < len(samples) && len(list) < most; i++ {
		in := a.instantiate(choices{inputs: samples[i], shape: a.shapes[0]})
		if in.valid() && (in.regular() || len(samples) == 1) {
			list = append(list, in)
		}
	}
	return list
}

func (a *analyser) freeInputs(inputs sym.Assignment) (count int) {
	for s := range inputs {
		if a.isFree(s) {
			count++
		}
	}
	return count
}

// isFree reports whether a symbol is an input that may be any number, unlike the answer to a device query.
func (a *analyser) isFree(s *sym.Symbol) bool {
	_, fixed := a.Launch.Facts.Const(s.Expr())
	return !fixed && s.Kind == sym.Input && len(s.Typical) == 0
}

// oddInstance returns an instance with odd numbers for the inputs that the host divides among fewer work-items, or nil.
func (a *analyser) oddInstance() *Instance {
	facts, divided := a.Launch.Facts, false
	for dim, global := range a.Launch.Global {
		for _, s := range global.Symbols() {
			if a.isFree(s) && a.first.Global[dim] < a.first.choices.inputs[s] {
				facts, divided = facts.Assume(sym.NotEq(sym.Rem(s.Expr(), sym.Const(2)), sym.Const(0))), true
			}
		}
	}
	if !divided {
		return nil
	}
	if list := a.sample(facts, 1); len(list) > 0 && list[0].regular() {
		return list[0]
	}
	return nil
}

// adjustGroup returns an instance with another made-up local size, if the kernel was plainly not written for this one.
func (a *analyser) adjustGroup(in *Instance) *Instance {
	if in.Grouping != MadeUp || !a.Cooperates || !breaksOwnArrays(a.run(in)) {
		return in
	}
	for _, shape := range a.shapes[1:] {
		if other := a.instantiate(in.choices.withShape(shape)); other.valid() && !breaksOwnArrays(a.run(other)) {
			return other
		}
	}
	return in
}

// openExpressions returns all that is symbolic in a launch.
func openExpressions(l *launch.Launch) (list []sym.Expr) {
	add := func(exprs ...sym.Expr) {
		for _, e := range exprs {
			if _, constant := e.Const(); !constant {
				list = append(list, e)
			}
		}
	}
	add(slices.Concat(l.Global, l.Local, l.Offset)...)
	for _, arg := range l.Args {
		add(arg.Value, arg.Size)
		add(arg.Extent[:]...)
		for _, offset := range slices.Sorted(maps.Keys(arg.Fields)) {
			add(arg.Fields[offset])
		}
	}
	return list
}
