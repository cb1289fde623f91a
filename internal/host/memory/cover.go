package memory

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Cover weakens what a block holds on the current path until it also stands for other contents, and reports
// whether that took a change. Sizes and scalars go through weaken, which returns mine if that will do.
// Unlike Join it leaves texts alone, and whatever the other contents have not set.
func (m *Memory) Cover(b *Block, other *Contents, weaken func(mine, other value.Value) value.Value) (changed bool) {
	own := m.ContentsOf(b)
	var weakened []Cell
	scalar := func(at Cell) {
		mine := m.Read(b, own, at.Offset, at.Size, nil)
		if v := weaken(mine, m.Read(b, other, at.Offset, at.Size, nil)); !v.Equal(mine.Expr) {
			weakened = append(weakened, Cell{Offset: at.Offset, Size: at.Size, Value: v})
		}
	}
	for _, mine := range own.slice(0, Endless) {
		if mine.Filler == nil {
			scalar(mine)
			continue
		}
		for _, theirs := range other.slice(mine.Offset, mine.end()) {
			switch {
			case mine.IsText() || theirs.Filler == mine.Filler:
			case theirs.Filler == nil:
				scalar(theirs)
			case mine.Filler.isBlank() && theirs.Filler.Kind != Undefined:
				weakened = append(weakened, Cell{Offset: theirs.Offset, Size: theirs.Size, Filler: &Filler{Kind: Widened}})
			}
		}
	}
	size, stale := weaken(own.Size, other.Size), func(c IndexedCell) bool { return !other.hasIndexed(c) }
	if len(weakened) == 0 && size.Equal(own.Size.Expr) && !slices.ContainsFunc(own.Indexed, stale) {
		return false
	}
	changed = len(weakened) > 0 || !size.Equal(own.Size.Expr)
	c := m.Edit(b)
	c.Size = size
	m.dropIndexed(c, stale)
	for _, cell := range weakened {
		c.Put(cell, nil)
	}
	return changed
}

// isBlank reports whether the bytes are known to hold nothing yet.
func (f *Filler) isBlank() bool { return f.Kind == Zero || f.Kind == Undefined }

func (c *Contents) hasIndexed(cell IndexedCell) bool {
	return slices.ContainsFunc(c.Indexed, func(own IndexedCell) bool { return own.Offset.Equal(cell.Offset) && own.Value.Equal(cell.Value.Expr) })
}

// ForgetChangedArrays forgets the numbers in each array of a block that held anything else earlier.
func (m *Memory) ForgetChangedArrays(b *Block, earlier *Contents) {
	done := int64(0)
	for _, c := range DifferingCells(m.ContentsOf(b), earlier) {
		if start, end, ok := m.arrayAt(b, c.Offset); ok && end != done {
			m.forgetNumbers(b, start, end)
			done = end
		}
	}
}

// arrayAt returns the bytes of the array that an offset lies in, if it is known to be one.
func (m *Memory) arrayAt(b *Block, offset int64) (start, end int64, ok bool) {
	t := b.Type
	if b.Storage >= value.Heap && (t == nil || !m.ContentsOf(b).Size.Is(t.Size)) {
		return 0, Endless, true
	}
	start, end = ArrayAround(t, offset, false)
	for t != nil && t.Kind == ir.Struct {
		field := t.FieldAt(offset)
		if field == nil {
			break
		}
		t, offset = field.Type, offset-field.Offset
	}
	return start, end, t != nil && t.Kind == ir.Array
}

// ForgetNumbers makes a block unknown, but for the pointers, handles, statuses and texts in it.
func (m *Memory) ForgetNumbers(b *Block) { m.forgetNumbers(b, 0, Endless) }

// forgetNumbers makes some bytes unknown, but for the pointers, handles, statuses and texts in them.
func (m *Memory) forgetNumbers(b *Block, start, end int64) {
	isNumber := func(v value.Value) bool { return !v.Has(sym.Address, sym.Handle, sym.Status) }
	c := m.Edit(b)
	first, last := c.Overlapping(start, end)
	spared := slices.DeleteFunc(slices.Clone(c.Cells[first:last]), func(cell Cell) bool { return !cell.IsText() && isNumber(cell.Value) })
	c.Put(Cell{Offset: start, Size: end - start, Filler: &Filler{Kind: Widened}}, nil)
	for _, cell := range spared {
		c.Put(cell, nil)
	}
	c.Indexed = slices.DeleteFunc(c.Indexed, func(cell IndexedCell) bool { return isNumber(cell.Value) })
}
