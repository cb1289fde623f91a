package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A barrierChecker finds the calls that only part of a group makes.
type barrierChecker struct {
	out        *Outcome
	candidates *candidateData // may be nil
	batch      *batch
	copies     *copyTracker
	faults     *reporter
}

// maybeBarrier orders all accesses so far, since code that was not run may have.
func (bc *barrierChecker) maybeBarrier() {
	bc.batch.pass(bc.batch.active, tree.LocalFence|tree.GlobalFence, source.Span{})
	if len(bc.batch.active) == 0 {
		for i := range bc.batch.groups {
			bc.batch.groups[i].pass(tree.LocalFence|tree.GlobalFence, source.Span{})
		}
	}
	bc.copies.drop()
}

// converge reports whether all work-items of each group that makes a call make it together.
func (bc *barrierChecker) converge(call *tree.BuiltinCall) bool {
	bc.out.reached[call] = true
	if bc.candidates != nil && bc.batch.control().Has(perItemData) {
		bc.candidates.uneven = true
	}
	if len(bc.batch.active) == len(bc.batch.lanes) {
		return true
	}
	for _, lane := range bc.batch.active {
		bc.batch.groupOf(lane).arrived++
	}
	present := slices.IndexFunc(bc.batch.active, func(lane int32) bool {
		g := bc.batch.groupOf(lane)
		return g.arrived < g.lanes
	})
	for _, lane := range bc.batch.active {
		bc.batch.groupOf(lane).arrived = 0
	}
	if present < 0 {
		return true
	}
	why := bc.batch.deps.control()
	if !why.divergent.Has(unknown | atomicResult) {
		lane := bc.batch.active[present]
		f := &Fault{
			Kind: Divergence, At: bc.batch.event(lane, call), Other: Event{Item: bc.batch.absentee(lane)},
			Taint: why.all, Likely: why.divergent.Has(Data) || why.all.Has(unknown|unknownChoice),
		}
		if why.divergesAt != nil {
			f.Related = why.divergesAt.Span()
		}
		bc.faults.report(f)
	}
	return false
}

// agree reports whether the whole group gives a work-group function the same argument.
func (bc *barrierChecker) agree(call *tree.BuiltinCall, arg column) bool {
	first := bc.batch.active[0]
	index := slices.IndexFunc(bc.batch.active, func(lane int32) bool { return arg.at(lane) != arg.at(first) })
	if index >= 0 && bc.batch.whole && !arg.taint.Has(unknown) {
		bc.faults.report(&Fault{
			Kind: Disagreement, At: bc.batch.event(first, call), Other: Event{Item: bc.batch.lanes[bc.batch.active[index]].Item},
			Taint: arg.taint | bc.batch.control(), Likely: arg.taint.Has(Data),
		})
	}
	return index < 0
}
