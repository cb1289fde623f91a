package sim

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// pin returns the result of a min. Where wild data is cut off at a bound, the result is that bound and no longer data.
func (m *machine) pin(result, data, bound column) column {
	if bound.taint.Has(Data) {
		data, bound = bound, data
	}
	if !data.taint.Has(Data) || bound.taint.Has(Data) {
		return result
	}
	if m.wishes != nil {
		m.wishes.clamped = true
	}
	uncut := func(lane int32) bool { return result.at(lane) != bound.at(lane) || data.at(lane) == 0 }
	if m.content.wild && !slices.ContainsFunc(m.active, uncut) {
		result.taint = bound.taint | pinned
	}
	return result
}

// noticeEdge looks at x <= bound and x > bound, for a variable x that holds data. Where edge
// content makes the two equal, x is that bound from then on, and no longer data.
func (m *machine) noticeEdge(e *tree.Binary, x, bound column) {
	operand, inclusive := e.X, e.Op == tree.Le || e.Op == tree.Gt
	if bound.taint.Has(Data) {
		x, bound, operand, inclusive = bound, x, e.Y, e.Op == tree.Ge || e.Op == tree.Lt
	}
	ref, ok := unconverted(operand).(*tree.Ref)
	if !ok || !inclusive || !ref.T.IsInteger() || inMemory(ref.Var) || !bound.uniform() || bound.taint.Has(doubts|anyID) {
		return
	}
	if m.wishes != nil && m.hasLength(bound.bits[0]) {
		m.wishes.edges = wish(m.wishes.edges, bound.bits[0])
	}
	if x = m.compact(x); m.content.edge && x.uniform() && x.bits[0] == bound.bits[0] {
		m.register(ref.Var).value[0].taint = bound.taint | pinned
	}
}

// hasLength reports whether some memory has so many elements.
func (m *machine) hasLength(n int64) bool {
	return n > 1 && slices.ContainsFunc(m.objects[1:], func(o *object) bool { return o.Size == n*o.Elem.Size })
}
