package interp

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// dataRanges follows the bounds that a kernel puts on data.
type dataRanges struct {
	content    *Content
	candidates *candidateData // may be nil
	batch      *batch
	alu        *alu
	objects    *objectTable
	registers  *registerFile
}

// clamp returns the result of a min. Where extreme data is cut off at a bound, the result is that bound and no longer data.
func (dr *dataRanges) clamp(result, data, bound column) column {
	if bound.taint.Has(Data) {
		data, bound = bound, data
	}
	if !data.taint.Has(Data) || bound.taint.Has(Data) {
		return result
	}
	if dr.candidates != nil {
		dr.candidates.clamped = true
	}
	uncut := func(lane int32) bool { return result.at(lane) != bound.at(lane) || data.at(lane) == 0 }
	if dr.content.extreme && !slices.ContainsFunc(dr.batch.active, uncut) {
		result.taint = bound.taint | atBound
	}
	return result
}

// reduce returns the result of an operation on data. If that narrows extreme data to a range, the result is the top of the range.
func (dr *dataRanges) reduce(e *tree.Binary, result, data, by column) column {
	if !by.uniform() || by.taint.Has(uncertain|anyID) || e.T.Kind != tree.Int {
		return result
	}
	top, how := reduction(e, by.bits[0])
	if top <= 1 || how == masked && top >= extremeInt {
		return result
	}
	if dr.candidates != nil {
		dr.candidates.top = top
		result.taint |= how
	}
	small := func(lane int32) bool { return 0 <= data.at(lane) && data.at(lane) < top }
	if !dr.content.extreme || dr.content.edge || (how == reduced || data.taint.Has(byteRange)) && slices.ContainsFunc(dr.batch.active, small) {
		return result
	}
	return dr.alu.constant(top, by.taint|atBound|how)
}

// reduction returns the most that an operation with a given right operand can leave of any data, or 0.
func reduction(e *tree.Binary, by int64) (top int64, how Taint) {
	if by <= 0 {
		return 0, 0
	}
	t := unconverted(e.X).Type()
	switch {
	case e.Op == tree.Rem:
		return by - 1, reduced
	case e.Op == tree.And:
		return by, masked
	case !t.Unsigned || t.Size != 1 && t.Size != 4:
		// A short often holds a sample of fewer bits.
	case e.Op == tree.Shr:
		return t.Wrap(-1) >> by, masked
	case e.Op == tree.Div && t.Size == 1:
		return math.MaxUint8 / by, masked
	}
	return 0, 0
}

// noticeEdge looks at x <= bound and x > bound, for a variable x that holds data. Where edge
// content makes the two equal, x is that bound from then on, and no longer data.
func (dr *dataRanges) noticeEdge(e *tree.Binary, x, bound column) {
	operand, inclusive := e.X, e.Op == tree.Le || e.Op == tree.Gt
	if bound.taint.Has(Data) {
		x, bound, operand, inclusive = bound, x, e.Y, e.Op == tree.Ge || e.Op == tree.Lt
	}
	ref, ok := unconverted(operand).(*tree.Ref)
	if !ok || !inclusive || !ref.T.IsInteger() || inMemory(ref.Var) || !bound.uniform() || bound.taint.Has(uncertain|anyID) {
		return
	}
	if dr.candidates != nil && dr.objects.hasLength(bound.bits[0]) {
		dr.candidates.edges = addCandidate(dr.candidates.edges, bound.bits[0])
	}
	if x = dr.alu.compact(x); dr.content.edge && x.uniform() && x.bits[0] == bound.bits[0] {
		dr.registers.of(ref.Var).value[0].taint = bound.taint | atBound
	}
}

// noticeComparison learns from what data is compared with.
func (dr *dataRanges) noticeComparison(e *tree.Binary, x, y column) {
	if !e.Op.IsComparison() || !(x.taint | y.taint).Has(Data) {
		return
	}
	if dr.candidates != nil {
		dr.candidates.see(e, x, y)
	}
	dr.noticeEdge(e, x, y)
}
