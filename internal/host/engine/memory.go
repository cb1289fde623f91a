package engine

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// load reads a scalar. The type, which may be nil, only bounds unknown values.
func (m *machine) load(address sym.Expr, size int64, t *ir.Type) value.Value {
	b, offset := m.locate(address)
	if b == nil {
		return m.fresh(sym.Opaque, t)
	}
	c := m.contentsOf(b)
	at, ok := m.constant(offset)
	if !ok {
		return m.loadFar(b, c, offset, size, t)
	}
	v := m.read(b, c, at, size, t)
	switch {
	case v.Is(0) && m.changedUnseen(b):
		m.edit(b).forget(&filler{})
		return m.load(address, size, t)
	case b.aliased && (v.Is(0) || v.Has(sym.Undefined)):
		return m.fresh(sym.Widened, t)
	case v.Size() > 1:
		v.Expr = m.facts.Resolve(v.Expr)
	}
	return v
}

func (m *machine) constant(e sym.Expr) (int64, bool) {
	if n, ok := e.Const(); ok {
		return n, true
	}
	if e.Has(sym.Round) || e.Size() > 8 {
		return 0, false // memory is as the early rounds left it, whichever round the facts pick
	}
	return m.facts.Const(e)
}

func (m *machine) read(b *block, c *contents, offset, size int64, t *ir.Type) value.Value {
	first, last := c.overlapping(offset, offset+size)
	if first == last {
		return m.filled(b, c.rest, offset, size, t)
	}
	if only := &c.cells[first]; last-first == 1 && only.offset <= offset && offset+size <= only.end() {
		switch {
		case only.filler != nil:
			return m.filled(b, only.filler, offset-only.shift, size, t)
		case only.offset == offset && (only.size == size || b.global == nil && b.Storage == value.Static):
			return only.value // variadic arguments are read at any width
		}
	}
	var n int64
	for _, part := range c.slice(offset, offset+size) {
		v := part.value
		if part.filler != nil {
			v = m.filled(b, part.filler, part.offset-part.shift, part.size, nil)
		}
		bytes, ok := v.Const()
		if !ok || realOf(v) != nil || size > 8 {
			return m.fresh(sym.Widened, t)
		}
		n |= wrap(bytes, &ir.Type{Kind: ir.Int, Size: part.size, Unsigned: true}) << (8 * (part.offset - offset))
	}
	return value.Int(n)
}

// filled returns the scalar that a filler has at an offset.
func (m *machine) filled(b *block, f *filler, offset, size int64, t *ir.Type) value.Value {
	if f.kind == zero {
		return value.Value{}
	}
	if f.kind == characters && size == 1 && f.text.Bytes[offset] != source.Hole[0] {
		return value.Int(int64(f.text.Bytes[offset]))
	}
	v, isNew := m.remembered(f, uint64(offset), size, t)
	if isNew && f.kind == undefined {
		v.Symbol().Name = m.nameAt(b, offset)
	}
	return v
}

func (m *machine) remembered(f *filler, place uint64, size int64, t *ir.Type) (v value.Value, isNew bool) {
	key := sighting{place, size}
	if v, ok := f.seen[key]; ok {
		return v, false
	}
	kind := sym.Opaque
	switch {
	case f.kind == widened:
		kind = sym.Widened
	case f.kind == undefined:
		kind = sym.Undefined
	case f.kind == input && t != nil && t.Kind == ir.Int:
		kind = sym.Input
	}
	if f.seen == nil {
		f.seen = map[sighting]value.Value{}
	}
	f.seen[key] = m.fresh(kind, t)
	return f.seen[key], true
}

// store writes a scalar. The name is how the program spells the place.
func (m *machine) store(address sym.Expr, size int64, v value.Value, name string) {
	b, offset := m.locate(address)
	if b == nil {
		m.Escape(v.Expr)
		return
	}
	c := m.edit(b)
	at, constant := m.constant(offset)
	if !constant {
		m.storeFar(b, c, offset, size, v)
	} else {
		m.put(b, c, cell{offset: at, size: size, value: v})
	}
	if v.Size() > 0 {
		m.arrived(b, at, v.Expr, name)
	}
}

func (m *machine) put(b *block, c *contents, fresh cell) {
	if len(c.far) > 0 {
		m.dropFar(c, func(far farCell) bool {
			return !m.facts.Holds(sym.LessEq(sym.Const(fresh.end()), far.offset)) && (b.Storage != value.External || far.size == fresh.size)
		})
	}
	c.put(fresh, func(old sym.Expr) {
		if !old.Equal(fresh.value.Expr) {
			m.drop(b, c, fresh.offset, old, model.Overwritten)
		}
	})
	if len(c.cells) > maxCells {
		c.put(cell{offset: c.cells[maxCells/2].offset, size: endless, filler: &filler{kind: widened}}, m.escapeValue)
	}
}
