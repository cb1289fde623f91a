package kernel

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/kernel/sim"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/sym"
)

// An Analysis is what a launch does. It does not change.
type Analysis struct {
	Launch *launch.Launch
	Func   *tree.Func
	// UsesGroups is true if the local size matters to the kernel.
	UsesGroups bool
	Faults     []Fault
	Uses       []launch.Use
	// Unfinished says why the kernel was not followed to its end, or is empty.
	Unfinished string
	// Misfit is true if the first instance overran the kernel's own arrays, or left some of its local memory unwritten.
	Misfit bool

	Missing   []MissingDim
	Ignored   []IgnoredDim
	Uncovered []Uncovered

	program launch.Program
	first   *Instance
}

// A Fault is a fault of the user's launch, with an instance that shows it.
type Fault struct {
	*sim.Fault
	Instance *Instance
	// Certain is false if it rests on anything that is only plausible.
	Certain bool
}

// A MissingDim is a dimension that the launch lacks, though the kernel has work in it.
type MissingDim struct {
	Dim        int
	ID, Access tree.Expr // where the kernel asks for the id, and indexes by it
}

// An IgnoredDim is a dimension of the launch whose ids the kernel never asks for.
type IgnoredDim struct {
	Dim      int
	ID       tree.Expr // an id that it does ask for
	Instance *Instance
}

// Uncovered is a guard that shows the launch to miss part of the data.
type Uncovered struct {
	sim.Guard
	Instance *Instance
}

const (
	// maxInstances are run of a launch that depends on the host's inputs, out of maxSamples that are tried.
	maxInstances = 2
	maxSamples   = 8
	// maxInputs may be chosen freely. More come from a file or the like, and are related in ways that the host does not check.
	maxInputs = 4
)

const internalError = "internal error"

// An analyser works out one Analysis.
type analyser struct {
	*Analysis
	*subject
	shapes [][3]int64
}

func analyse(s *subject, program launch.Program, l *launch.Launch) (result *Analysis) {
	result = &Analysis{Launch: l, Func: s.Func, Uses: s.PossibleUses(), program: program}
	defer func() {
		// A fault in the interpreter must not cost the findings of the host.
		if fault := recover(); fault != nil {
			result.Unfinished = fmt.Sprintf("%s: %v", internalError, fault)
		}
	}()
	a := &analyser{Analysis: result, subject: s, shapes: shapes(s.Kernel, l)}
	a.UsesGroups = s.Cooperates || s.LocalID != [3]tree.Expr{} || s.GroupID != [3]tree.Expr{}
	for i, in := range a.instances() {
		in = a.refit(in)
		out := a.run(in)
		if i == 0 {
			a.Uses, a.Unfinished, a.Misfit = out.Uses, out.Unfinished, misfits(out)
			a.first = in
			a.checkDimensions(in)
		}
		for _, f := range out.Faults {
			a.consider(f, in)
		}
		if i == 0 && a.Cooperates && out.Steered && out.Unfinished == "" {
			a.explore(in)
		}
		if a.Uncovered == nil && l.Dims > 0 && l.Offset == nil {
			a.checkCoverage(in, out)
		}
	}
	return result
}

// refit returns an instance with another made-up local size, if the kernel was plainly not written for this one.
func (a *analyser) refit(in *Instance) *Instance {
	if in.Grouping != MadeUp || !a.Cooperates || !misfits(a.run(in)) {
		return in
	}
	for _, shape := range a.shapes[1:] {
		if other := instantiate(a.Launch, a.Kernel, recipe{inputs: in.recipe.inputs, shape: shape}); other.valid() && !misfits(a.run(other)) {
			return other
		}
	}
	return in
}

func (a *analyser) consider(f *sim.Fault, in *Instance) {
	if !slices.ContainsFunc(a.Faults, func(old Fault) bool { return old.Key() == f.Key() }) && a.holds(f, in) {
		a.Faults = append(a.Faults, Fault{f, in, a.isCertain(f, in)})
	}
}

// explore looks for missing barriers with other made-up arguments: a loop over tiles needs a large count, and a halo a small one.
func (a *analyser) explore(first *Instance) {
	for _, s := range []scheme{large, few} {
		in := instantiate(a.Launch, a.Kernel, recipe{first.recipe.inputs, first.recipe.shape, s})
		if !in.valid() {
			continue
		}
		for _, f := range a.run(in).Faults {
			if (f.Kind == sim.Race || f.Kind == sim.WrongFence) && f.Memory.Space == tree.Local {
				a.consider(f, in)
			}
		}
	}
}

// instances returns the concrete launches to run. Inputs that give irregular groups are left out, since the driver refuses those.
func (a *analyser) instances() (list []*Instance) {
	samples := []sym.Assignment{nil}
	if open := expressions(a.Launch); len(open) > 0 {
		samples = a.Launch.Facts.Sample(maxSamples, open...)
	}
	if len(samples) > 0 && a.freeInputs(samples[0]) > maxInputs {
		samples = nil
	}
	for _, inputs := range samples {
		in := instantiate(a.Launch, a.Kernel, recipe{inputs: inputs, shape: a.shapes[0]})
		if in.valid() && (in.regular() || len(samples) == 1) {
			if list = append(list, in); len(list) == maxInstances {
				break
			}
		}
	}
	if len(list) == 0 {
		if in := instantiate(a.Launch, a.Kernel, recipe{shape: a.shapes[0]}); in.valid() {
			list = append(list, in)
		}
	}
	return list
}

func (a *analyser) freeInputs(inputs sym.Assignment) (count int) {
	for s := range inputs {
		if _, fixed := a.Launch.Facts.Const(s.Expr()); !fixed && s.Kind == sym.Input && len(s.Typical) == 0 {
			count++
		}
	}
	return count
}

func (a *analyser) run(in *Instance) *sim.Outcome {
	key := in.Key()
	if a.outcomes[key] == nil {
		a.outcomes[key] = a.Run(&in.Setup)
	}
	return a.outcomes[key]
}

func (a *analyser) checkDimensions(in *Instance) {
	if a.Launch.Dims == 0 {
		return
	}
	used := slices.IndexFunc([]int{0, 1, 2}, func(dim int) bool { return a.ID(dim) != nil })
	for dim := range 3 {
		switch id := a.ID(dim); {
		case id != nil && dim >= in.Dims:
			if access := a.SecondRow(&in.Setup, dim); access != nil {
				a.Missing = append(a.Missing, MissingDim{dim, id, access})
			}
		case id == nil && dim < in.Dims && used >= 0 && !a.AnyDimension && !a.Uncertain:
			if size, known := in.recipe.inputs.Eval(a.Launch.Global[dim]); known && size > 1 {
				a.Ignored = append(a.Ignored, IgnoredDim{dim, a.ID(used), in})
			}
		}
	}
}

func (a *analyser) checkCoverage(in *Instance, out *sim.Outcome) {
	for _, g := range a.EarlyGuards(&in.Setup, out) {
		guessed := g.Taint.Has(sim.Guesses) || in.SizeGuesses != 0 || in.Grouping != Stated && g.Taint.Has(sim.GroupSize)
		if !guessed {
			a.Uncovered = append(a.Uncovered, Uncovered{g, in})
		}
	}
}
