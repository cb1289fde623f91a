package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A useRecorder notes what a launch does with the memory behind its parameters.
type useRecorder struct {
	out     *Outcome
	sampler *itemSampler // may be nil
	probe   *probe       // may be nil
	stores  *[]Store     // may be nil
	batch   *batch
}

// observe notes an access to the memory behind a parameter.
func (ur *useRecorder) observe(a *access, write bool) {
	o := a.object
	switch {
	case o.Space == tree.Local:
		return
	case ur.probe != nil && o.Param >= 0:
		ur.probe.see(ur.batch, a, write)
		return
	case ur.sampler != nil && a.t != nil && !o.readOnly:
		ur.sampler.see(a, write)
	}
	if o.Param < 0 {
		return
	}
	if write && !o.written {
		ur.out.stored[o.Param] = true
		o.firstWrite = ur.batch.groupOf(ur.batch.active[0]).barriers
	}
	if ur.batch.control().Has(modeChoice) {
		return
	}
	if write {
		ur.noteWrite(o, a.node)
		return
	}
	for _, param := range o.params {
		if use := &ur.out.Uses[param]; use.MayRead && !use.Read.IsValid() {
			use.Read = a.node.Span()
		}
	}
	if !ur.out.Uses[o.Param].MayWrite && len(o.params) == 1 || a.t == nil && !o.written {
		ur.noteFirstRead(a, ur.batch.active[0])
	}
}

func (ur *useRecorder) noteSampled(read *tree.BuiltinCall) {
	if control := ur.batch.control(); !control.Has(modeChoice) {
		ur.out.Sampled[read] = ur.out.Sampled[read] || !control.Has(uncertain)
	}
}

func (ur *useRecorder) noteWrite(o *object, at tree.Expr) {
	for _, param := range o.params {
		use := &ur.out.Uses[param]
		if use.MayWrite && !use.Write.IsValid() {
			use.Write = at.Span()
		}
	}
}

// noteFirstRead notes a read of something that the launch has not written in this run.
func (ur *useRecorder) noteFirstRead(a *access, lane int32) {
	o := a.object
	// After a barrier, work-items that are not being run may have written it.
	othersWrote := o.written && ur.batch.groupOf(lane).barriers > o.firstWrite
	if o.maybeWritten || othersWrote || ur.probe != nil || a.atomic != plain && !a.updates || ur.batch.control().Has(modeChoice|unknown) {
		return
	}
	for _, param := range o.params {
		if use := &ur.out.Uses[param]; use.MayRead && !use.ReadFirst.IsValid() {
			use.ReadFirst = a.node.Span()
		}
	}
}

// noteUnwritten marks the results that a run left unwritten for the sake of its data. Where each work-item has
// its own element, other launches may fill the rest, so those do not count.
func (k *Kernel) noteUnwritten(out *Outcome) {
	for _, c := range k.whole.changes {
		if i := slices.Index(k.Func.Params, c.root); i >= 0 && c.memory && !c.moves && out.Unfinished == "" && !k.whole.opaque {
			out.Uses[i].Conditional = out.guarded[i] && !out.stored[i] && !out.Uses[i].MayRead
		}
	}
}

// finishUses takes the stores of a kernel that was not followed to its end to happen.
func (k *Kernel) finishUses(out *Outcome) {
	for i, param := range k.Func.Params {
		use := &out.Uses[i]
		for _, c := range k.whole.changes {
			if out.Unfinished != "" && c.memory && c.root == param && c.at != nil && !use.Write.IsValid() {
				use.Write = c.at.Span()
			}
		}
	}
}
