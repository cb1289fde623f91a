package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A far access is one whose offset is not constant.

// loadFar reads at an offset that is not constant.
func (m *machine) loadFar(b *block, c *contents, offset sym.Expr, size int64, t *ir.Type) value.Value {
	for _, far := range c.far {
		if far.offset.Equal(offset) && far.size == size {
			return far.value
		}
	}
	reach := m.reachOf(b, offset, size)
	var candidates []sym.Expr
	first, last := c.overlapping(reach.start, reach.end)
	rest := c.rest
	for _, candidate := range c.cells[first:last] {
		if candidate.filler != nil && candidate.offset <= reach.start && candidate.end() >= reach.end {
			rest = candidate.filler
		} else if candidate.filler != nil || reach.hits(&candidate) {
			candidates = append(candidates, candidate.value.Expr)
		}
	}
	for _, far := range c.far {
		candidates = append(candidates, far.value.Expr)
	}
	if len(candidates) == 0 && rest.kind <= input {
		v, _ := m.remembered(rest, offset.Hash(), size, t)
		return v
	}
	// Which of them the program now holds is not known, so none can be followed.
	for _, candidate := range candidates {
		m.escapeValue(candidate)
		if pointee := identity(candidate); pointee != nil && pointee.Kind == sym.Address {
			m.blockOf(pointee).aliased = true
		}
	}
	v := m.fresh(sym.Widened, t)
	if c := m.edit(b); len(c.far) < maxFarCells && len(candidates) > 0 && b.Storage != value.Literal {
		c.far = append(c.far, farCell{offset, size, v})
	}
	return v
}

// A reach is the bytes that an access at an unknown index may touch.
type reach struct{ start, end, anchor, stride, size int64 }

func (m *machine) reachOf(b *block, offset sym.Expr, size int64) reach {
	variable, anchor := offset.Split()
	r := reach{anchor: anchor, stride: max(variable.Factor(), 1), size: size}
	r.start, r.end = arrayAround(b.Type, anchor, b.Storage >= value.Heap)
	bounds := m.facts.Range(offset)
	if r.start = max(r.start, bounds.Min); b.Storage == value.External && bounds.Min < 0 {
		r.start = anchor
	}
	if bounds.Max < r.end-size {
		r.end = bounds.Max + size
	}
	return r
}

func (r reach) hits(c *cell) bool {
	phase := ((c.offset-r.anchor)%r.stride + r.stride) % r.stride
	return phase < r.size || phase+c.size > r.stride
}

// arrayAround returns the bytes of the outermost array, within a struct, that an offset lies in.
func arrayAround(t *ir.Type, offset int64, repeated bool) (start, end int64) {
	for !repeated && t != nil && t.Kind == ir.Struct {
		field := t.FieldAt(offset)
		if field == nil {
			break
		}
		if start, offset, t = start+field.Offset, offset-field.Offset, field.Type; t.Kind != ir.Struct {
			return start, start + t.Size
		}
	}
	return 0, endless
}

func (m *machine) dropFar(c *contents, test func(farCell) bool) {
	c.far = slices.DeleteFunc(c.far, func(far farCell) bool {
		if !test(far) {
			return false
		}
		m.escapeValue(far.value.Expr)
		return true
	})
}

func (m *machine) storeFar(b *block, c *contents, offset sym.Expr, size int64, v value.Value) {
	if v.Is(0) && size == 1 && m.textEndingAt(c, offset) != nil {
		return // the terminator of a text whose length is not known
	}
	r := m.reachOf(b, offset, size)
	m.dropFar(c, func(far farCell) bool {
		distance, ok := sym.Sub(far.offset, offset).Const()
		_, anchor := far.offset.Split()
		return ok && -far.size < distance && distance < size || !ok && (b.Storage != value.External || anchor == r.anchor)
	})
	m.blur(b, c, r)
	if len(c.far) == maxFarCells {
		m.escapeValue(c.far[0].value.Expr)
		c.far = c.far[1:]
	}
	c.far = append(c.far, farCell{offset, size, v})
}

// blur forgets the bytes that a store at an unknown index may have hit.
func (m *machine) blur(b *block, c *contents, r reach) {
	if r.start >= r.end {
		return
	}
	first, last := c.overlapping(r.start, r.end)
	var spared []cell
	for _, old := range c.cells[first:last] {
		// Outside memory has no known layout: a short run of elements is taken for the array.
		beyond := b.Storage == value.External && r.end == endless && old.offset >= r.start+4*r.stride
		if old.filler == nil && (!r.hits(&old) || beyond) {
			spared = append(spared, old)
		} else if old.filler == nil {
			m.escapeValue(old.value.Expr)
		}
	}
	if b.Storage == value.External && r.end == endless {
		c.cells = slices.Replace(c.cells, first, last, spared...)
		return
	}
	c.put(cell{offset: r.start, size: r.end - r.start, filler: &filler{kind: widened}}, nil)
	for _, old := range spared {
		c.put(old, nil)
	}
}
