package interp

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// partAlign returns the alignment that code may count on for a part of type t, at an offset in something that has some alignment.
func partAlign(whole int64, t *tree.Type, offset int64) int64 {
	if offset != 0 {
		whole = min(whole, offset&-offset)
	}
	return min(whole, t.Align)
}

// vectorAlign returns what a vector load or store asks of its address. Only the vloada and vstorea functions ask for more than one element's alignment.
func vectorAlign(call *tree.BuiltinCall, elem *tree.Type, stride int64) int64 {
	if strings.Contains(call.Name, "a_half") {
		return stride * elem.Size
	}
	return elem.Align
}

// checkAlignment reports the first lane whose offset is no multiple of the alignment that its pointer promises.
// Where an array itself lies is the compiler's doing, so only the offset counts.
func (bc *boundsChecker) checkAlignment(a *access, write bool) {
	if a.align <= 1 || len(a.lanes) == 0 || a.address.taint.Has(Data|unknown) || a.object.Var == nil {
		return
	}
	skew := func(lane int32) int64 { return a.address.at(lane) & (a.align - 1) }
	lanes := a.lanes
	if a.address.uniform() {
		lanes = lanes[:1]
	}
	index := slices.IndexFunc(lanes, func(lane int32) bool { return skew(lane) != 0 })
	if index < 0 {
		return
	}
	lane := lanes[index]
	f := &Fault{Kind: Misaligned, At: bc.batch.event(lane, a.node), Memory: a.object.Memory, Offset: offsetOf(a.address.at(lane)), Align: a.align}
	f.At.Write, f.At.Atomic = write, a.atomic != plain
	f.Uneven = slices.ContainsFunc(lanes, func(other int32) bool { return skew(other) != skew(lane) })
	if bc.judgeIndex(f, a.address.taint) {
		bc.faults.report(f)
	}
}
