package memory

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/sym"
)

// AssumeIn makes the scalars of a block that the test picks rest on more assumptions.
func (m *Memory) AssumeIn(p *Path, b *Block, more evidence.Set, test func(*Cell) bool) {
	c := b.In(p)
	for i := range c.Cells {
		if c.Cells[i].Filler != nil || !test(&c.Cells[i]) {
			continue
		}
		if c.owner != p.owner {
			c = c.clone(p.owner)
			p.Set(b, c)
		}
		c.Cells[i].Value = c.Cells[i].Value.Assuming(more)
	}
}

// AssumeDifferences makes the scalars in which two paths differ rest on more assumptions.
func (m *Memory) AssumeDifferences(a, b *Path, onA, onB evidence.Set) {
	for _, block := range m.Differing(a, b) {
		if x, y := block.In(a), block.In(b); x != nil && y != nil {
			m.AssumeIn(a, block, onA, func(c *Cell) bool { return !c.Same(y.CellAt(c.Offset)) })
			m.AssumeIn(b, block, onB, func(c *Cell) bool { return !c.Same(x.CellAt(c.Offset)) })
		}
	}
}

// AssumeUnchanged is for a block that code may have written which was not run. Its numbers rest on
// the assumption that it did not. Bytes that hold nothing yet cannot carry one, and become unknown.
func (m *Memory) AssumeUnchanged(b *Block, assumed evidence.Set) {
	m.AssumeIn(m.Path, b, assumed, func(c *Cell) bool { return !c.Value.Has(sym.Address, sym.Handle, sym.Status, sym.Widened) })
	for _, c := range m.ContentsOf(b).slice(0, Endless) {
		if c.Filler != nil && c.Filler.isBlank() {
			m.Edit(b).Put(Cell{Offset: c.Offset, Size: c.Size, Filler: &Filler{Kind: Widened}}, nil)
		}
	}
}
