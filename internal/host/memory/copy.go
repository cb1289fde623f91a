package memory

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Fill puts a filler's bytes at an address. If the place or size is not known, what may be hit becomes unknown.
func (m *Memory) Fill(address, size sym.Expr, f *Filler) {
	b, offset := m.target(address)
	if b == nil || size.Is(0) {
		return
	}
	if f.Kind != Widened {
		b.DropNumbers()
	}
	c := m.Edit(b)
	at, placed := m.Constant(offset)
	length, sized := m.Constant(size)
	switch {
	case placed && sized && length > 0:
		m.put(b, c, Cell{Offset: at, Size: min(length, Endless), Filler: f, shift: at})
		return
	case placed && at == 0 && size.Equal(c.Size.Expr):
		c.EachScalar(m.observer.Untracked)
		c.Forget(f)
		return
	}
	r := m.extentOf(b, offset, 1)
	if _, end := ArrayAround(b.Type, r.anchor, b.Storage >= value.Heap); !sized {
		r.end = end
	} else {
		r.end = min(end, r.end+length-1)
	}
	if f.Kind > Input {
		f = &Filler{Kind: Widened}
	}
	m.dropIndexed(c, func(IndexedCell) bool { return true })
	if r.start < r.end {
		c.Put(Cell{Offset: r.start, Size: r.end - r.start, Filler: f}, m.lose)
	}
}

// Copy copies bytes, as memmove does.
func (m *Memory) Copy(to, from, size sym.Expr) {
	origin, fromOffset := m.source(from)
	target, toOffset := m.target(to)
	if origin == nil {
		m.Fill(to, size, &Filler{})
		return
	}
	m.noteRead(origin)
	start, fromKnown := m.Constant(fromOffset)
	at, toKnown := m.Constant(toOffset)
	length, sized := m.Constant(size)
	if !sized && m.copyText(to, from, size) {
		return
	}
	isWhole := func(b *Block, offset sym.Expr) bool {
		return b != nil && offset.Is(0) && size.Equal(m.ContentsOf(b).Size.Expr)
	}
	if !sized && isWhole(origin, fromOffset) && isWhole(target, toOffset) {
		length, sized = Endless, true
	}
	switch {
	case sized && length <= 0:
	case target != nil && fromKnown && toKnown && sized:
		parts := m.ContentsOf(origin).slice(start, start+min(length, Endless))
		c := m.Edit(target)
		for _, part := range parts {
			part.Offset, part.shift = part.Offset+at-start, part.shift+at-start
			if part.Filler == nil {
				part.shift = 0
			}
			m.put(target, c, part)
			m.observer.Stored(target, part.Offset, part.Value.Expr, "")
		}
	case sized && length <= m.PointerSize:
		m.Store(to, length, m.Load(from, length, nil), "")
	default:
		m.ContentsOf(origin).EachScalar(m.lose)
		m.Fill(to, size, &Filler{Kind: Widened})
	}
}
