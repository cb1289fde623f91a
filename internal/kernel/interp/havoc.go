package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A havocker stands in for code that is not run, or need not have been, by tainting all that it may change.
type havocker struct {
	kernel     *Kernel
	out        *Outcome
	candidates *candidateData // may be nil
	budget     *budget
	batch      *batch
	objects    *objectTable
	barriers   *barrierChecker
	uses       *useRecorder
	registers  *registerFile
}

// taintChanges taints what code may change, since it ran, or did not, because of a decision.
func (h *havocker) taintChanges(code tree.Node, decision Taint) {
	taint := decision.selection()
	if taint == 0 {
		return
	}
	e := h.kernel.effects(code)
	if e.opaque && taint.Has(uncertain) {
		h.everything()
	}
	for _, c := range e.changes {
		h.taintChange(c, taint.Has(uncertain), func(Taint) Taint { return taint })
	}
}

// taintChange adds to the taints of what is changed. If the change is in doubt, nothing of it counts as unwritten any more.
func (h *havocker) taintChange(c change, mayNotRun bool, added func(old Taint) Taint) {
	var columns []column
	if !c.memory {
		columns = h.registers.frame.registers[c.root.Index].value
	} else if o := h.objects.roots[c.root]; o != nil {
		columns = o.slots
		if mayNotRun {
			o.taint |= added(o.taint)
			o.maybeWritten = o.maybeWritten || c.sets && (!o.flag || !o.taint.Has(perItemData))
		}
	}
	h.budget.charge(len(columns))
	for i := range columns {
		columns[i].taint |= added(columns[i].taint)
		if mayNotRun && c.sets && !c.memory {
			columns[i].undef = withoutUnset(columns[i].undef)
		}
	}
}

func withoutUnset(marks []int32) []int32 {
	if !slices.Contains(marks, unset) {
		return marks
	}
	if slices.Max(marks) <= 0 {
		return nil
	}
	marks = slices.Clone(marks)
	for i := range marks {
		marks[i] = max(marks[i], 0)
	}
	return marks
}

// notTaken accounts for code that no lane runs here, but that the user's launch may.
func (h *havocker) notTaken(code tree.Node, decision Taint) {
	if !decision.Has(uncertain) {
		return
	}
	e := h.kernel.effects(code)
	if e.synchronises {
		h.barriers.maybeBarrier()
	}
	h.out.Steered = h.out.Steered || e.synchronises && decision.Has(Guesses)
	for _, c := range e.changes {
		if o := h.objects.roots[c.root]; c.memory && o != nil && decision.Has(Data|unknown) && decision.Has(anyID|perItemData) {
			h.out.guarded[o.Param] = true
		}
	}
	if !decision.Has(Data) {
		return
	}
	for _, c := range e.changes {
		o := h.objects.roots[c.root]
		if !c.memory || o == nil {
			continue
		}
		if h.candidates != nil && o.Space != tree.Private {
			h.candidates.wanted = true
		}
		if c.at != nil && !(h.batch.control() | decision).Has(modeChoice|unknown|unknownChoice) {
			h.uses.noteWrite(o, c.at)
		}
	}
	if h.candidates != nil && e.synchronises {
		h.candidates.wanted = true
	}
}

// skippedRounds accounts for rounds of a loop that are not run. What already came from data
// is taken to hold other data now, and the rest is unknown.
func (h *havocker) skippedRounds(loop *tree.Loop, exact []*tree.Var) {
	e := h.kernel.effects(loop)
	for _, c := range e.changes {
		if c.memory || !slices.Contains(exact, c.root) {
			h.taintChange(c, true, func(old Taint) Taint {
				if old.Has(Data) {
					return 0
				}
				return unknown | approximate
			})
		}
	}
	if e.synchronises {
		h.barriers.maybeBarrier()
	}
}

// everything accounts for a statement that was not understood.
func (h *havocker) everything() {
	for i := range h.registers.frame.registers {
		for j := range h.registers.frame.registers[i].value {
			c := &h.registers.frame.registers[i].value[j]
			c.taint, c.undef = c.taint|unknown|anyID, nil
		}
	}
	for _, o := range h.objects.list {
		o.untrack()
	}
	h.budget.charge(len(h.registers.frame.registers) + len(h.objects.list))
	h.batch.deps.function.all |= unknown | anyID
	h.barriers.maybeBarrier()
}
