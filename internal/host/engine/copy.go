package engine

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// fill puts a filler's bytes at an address. If the place or size is not known, what may be hit becomes unknown.
func (m *machine) fill(address, size sym.Expr, f *filler) {
	b, offset := m.locate(address)
	if b == nil || size.Is(0) {
		return
	}
	c := m.edit(b)
	at, placed := m.constant(offset)
	length, sized := m.constant(size)
	switch {
	case placed && sized && length > 0:
		m.put(b, c, cell{offset: at, size: min(length, endless), filler: f, shift: at})
		return
	case placed && at == 0 && size.Equal(c.size.Expr):
		c.eachScalar(m.escapeValue)
		c.forget(f)
		return
	}
	r := m.reachOf(b, offset, 1)
	if _, end := arrayAround(b.Type, r.anchor, b.Storage >= value.Heap); !sized {
		r.end = end
	} else {
		r.end = min(end, r.end+length-1)
	}
	if f.kind > input {
		f = &filler{kind: widened}
	}
	m.dropFar(c, func(farCell) bool { return true })
	if r.start < r.end {
		c.put(cell{offset: r.start, size: r.end - r.start, filler: f}, m.escapeValue)
	}
}

func (m *machine) copyBytes(to, from, size sym.Expr) {
	origin, fromOffset := m.locate(from)
	target, toOffset := m.locate(to)
	if origin == nil {
		m.fill(to, size, &filler{})
		return
	}
	start, fromKnown := m.constant(fromOffset)
	at, toKnown := m.constant(toOffset)
	length, sized := m.constant(size)
	if !sized && m.copyText(to, from, size) {
		return
	}
	isWhole := func(b *block, offset sym.Expr) bool {
		return b != nil && offset.Is(0) && size.Equal(m.contentsOf(b).size.Expr)
	}
	if !sized && isWhole(origin, fromOffset) && isWhole(target, toOffset) {
		length, sized = endless, true
	}
	switch {
	case sized && length <= 0:
	case target != nil && fromKnown && toKnown && sized:
		parts := m.contentsOf(origin).slice(start, start+min(length, endless))
		c := m.edit(target)
		for _, part := range parts {
			part.offset, part.shift = part.offset+at-start, part.shift+at-start
			if part.filler == nil {
				part.shift = 0
			}
			m.put(target, c, part)
			m.arrived(target, part.offset, part.value.Expr, "")
		}
	case sized && length <= m.PointerSize:
		m.store(to, length, m.load(from, length, nil), "")
	default:
		m.contentsOf(origin).eachScalar(m.escapeValue)
		m.fill(to, size, &filler{kind: widened})
	}
}
