package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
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

func (c *contents) forget(rest *filler) { c.cells, c.far, c.rest = nil, nil, rest }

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
	key := [2]uint64{place, uint64(size)}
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
		f.seen = map[[2]uint64]value.Value{}
	}
	f.seen[key] = m.fresh(kind, t)
	return f.seen[key], true
}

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
		i := slices.IndexFunc(t.Fields, func(f ir.Field) bool { return f.Offset <= offset && offset < f.Offset+f.Type.Size })
		if i < 0 {
			break
		}
		field := t.Fields[i]
		if start, offset, t = start+field.Offset, offset-field.Offset, field.Type; t.Kind != ir.Struct {
			return start, start + t.Size
		}
	}
	return 0, endless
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
