package memory

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// An indexed access is one whose offset is not constant.

// loadIndexed reads at an offset that is not constant.
func (m *Memory) loadIndexed(b *Block, c *Contents, offset sym.Expr, size int64, t *ir.Type) value.Value {
	for _, indexed := range c.Indexed {
		if indexed.Offset.Equal(offset) && indexed.Size == size {
			return indexed.Value
		}
	}
	reach := m.extentOf(b, offset, size)
	var candidates []sym.Expr
	first, last := c.Overlapping(reach.start, reach.end)
	rest := c.Rest
	for _, candidate := range c.Cells[first:last] {
		if candidate.Filler != nil && candidate.Offset <= reach.start && candidate.end() >= reach.end {
			rest = candidate.Filler
		} else if candidate.Filler != nil || reach.hits(&candidate) {
			candidates = append(candidates, candidate.Value.Expr)
		}
	}
	for _, indexed := range c.Indexed {
		candidates = append(candidates, indexed.Value.Expr)
	}
	if len(candidates) == 0 && rest.Kind <= Input {
		v, _ := m.recall(rest, offset.Hash(), size, t)
		return v
	}
	// Which of them the program now holds is not known, so none can be followed.
	for _, candidate := range candidates {
		m.lose(candidate)
	}
	v := m.symbols.Fresh(sym.Widened, t)
	if c := m.Edit(b); len(c.Indexed) < maxIndexedCells && len(candidates) > 0 && b.Storage != value.Literal {
		c.Indexed = append(c.Indexed, IndexedCell{offset, size, v})
	}
	return v
}

// A reach is the bytes that an access at an unknown index may touch.
type extent struct{ start, end, anchor, stride, size int64 }

func (m *Memory) extentOf(b *Block, offset sym.Expr, size int64) extent {
	variable, anchor := offset.Split()
	r := extent{anchor: anchor, stride: max(variable.Factor(), 1), size: size}
	r.start, r.end = ArrayAround(b.Type, anchor, b.Storage >= value.Heap)
	bounds := m.Path.Facts.Range(offset)
	if r.start = max(r.start, bounds.Min); b.Storage == value.External && bounds.Min < 0 {
		r.start = anchor
	}
	if bounds.Max < r.end-size {
		r.end = bounds.Max + size
	}
	return r
}

func (r extent) hits(c *Cell) bool {
	phase := ((c.Offset-r.anchor)%r.stride + r.stride) % r.stride
	return phase < r.size || phase+c.Size > r.stride
}

// ArrayAround returns the bytes of the outermost array, within a struct, that an offset lies in.
func ArrayAround(t *ir.Type, offset int64, repeated bool) (start, end int64) {
	for !repeated && t != nil && t.Kind == ir.Struct {
		field := t.FieldAt(offset)
		if field == nil {
			break
		}
		if start, offset, t = start+field.Offset, offset-field.Offset, field.Type; t.Kind != ir.Struct {
			return start, start + t.Size
		}
	}
	return 0, Endless
}

func (m *Memory) dropIndexed(c *Contents, test func(IndexedCell) bool) {
	c.Indexed = slices.DeleteFunc(c.Indexed, func(indexed IndexedCell) bool {
		if !test(indexed) {
			return false
		}
		m.lose(indexed.Value.Expr)
		return true
	})
}

func (m *Memory) storeIndexed(b *Block, c *Contents, offset sym.Expr, size int64, v value.Value) {
	if v.Is(0) && size == 1 && m.textEndingAt(c, offset) != nil {
		return // the terminator of a text whose length is not known
	}
	r := m.extentOf(b, offset, size)
	m.dropIndexed(c, func(indexed IndexedCell) bool {
		distance, ok := sym.Sub(indexed.Offset, offset).Const()
		_, anchor := indexed.Offset.Split()
		return ok && -indexed.Size < distance && distance < size || !ok && (b.Storage != value.External || anchor == r.anchor)
	})
	m.havoc(b, c, r)
	if len(c.Indexed) == maxIndexedCells {
		m.lose(c.Indexed[0].Value.Expr)
		c.Indexed = c.Indexed[1:]
	}
	c.Indexed = append(c.Indexed, IndexedCell{offset, size, v})
}

// havoc forgets the bytes that a store at an unknown index may have hit.
func (m *Memory) havoc(b *Block, c *Contents, r extent) {
	if r.start >= r.end {
		return
	}
	first, last := c.Overlapping(r.start, r.end)
	var spared []Cell
	for _, old := range c.Cells[first:last] {
		// Outside memory has no known layout: a short run of elements is taken for the array.
		beyond := b.Storage == value.External && r.end == Endless && old.Offset >= r.start+4*r.stride
		if old.Filler == nil && (!r.hits(&old) || beyond) {
			spared = append(spared, old)
		} else if old.Filler == nil {
			m.lose(old.Value.Expr)
		}
	}
	if b.Storage == value.External && r.end == Endless {
		c.Cells = slices.Replace(c.Cells, first, last, spared...)
		return
	}
	c.Put(Cell{Offset: r.start, Size: r.end - r.start, Filler: &Filler{Kind: Widened}}, nil)
	for _, old := range spared {
		c.Put(old, nil)
	}
}
