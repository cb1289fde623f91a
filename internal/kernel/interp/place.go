package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A place is what an expression designates: memory at an address, a register, or a value that is only read.
type place struct {
	node     tree.Expr
	t        *tree.Type
	address  column
	register *register
	owner    *tree.Var // of the register
	value    value
	// parts are the chosen components of a vector, or nil for all.
	parts []uint8
	// vague is true if the components of a register are chosen in a way that is not followed.
	vague bool
	// overrun is set if an index left an inner array on the way.
	overrun *Fault
	manner
}

// A manner is how a place is accessed.
type manner struct {
	atomic  atomicKind
	updates bool      // the value is read and written back
	counts  bool      // by adding a constant
	from    tree.Expr // what is stored, if it is written out
}

func (m *machine) place(e tree.Expr) place {
	var p place
	switch e := e.(type) {
	case *tree.Ref:
		if inMemory(e.Var) {
			p.address = m.constant(m.variable(e.Var).address(), 0)
		} else {
			p.register, p.owner = m.register(e.Var), e.Var
		}
	case *tree.Deref:
		p.address = m.eval(e.X)[0]
	case *tree.Index:
		p = m.element(e)
	case *tree.Member:
		p = m.aggregate(e.X)
		p.address = m.map1(p.address, func(x int64) int64 { return x + e.Field.Offset })
		if !laidOut(e.X.Type()) {
			p.address.taint |= unknown
		}
	case *tree.Swizzle:
		p = m.place(e.X)
		p.choose(e.Lanes)
	case *tree.Literal:
		o := m.temporary(e.T)
		m.initialise(o, e.T, e)
		p.address = m.constant(o.address(), 0)
	case *tree.StringLit:
		p.address = m.constant(0, unknown)
	default:
		p.value = m.eval(e)
	}
	if p.address.bits == nil {
		p.address = m.constant(0, unknown)
	}
	p.node, p.t = e, e.Type()
	return p
}

func (p *place) choose(parts []uint8) {
	if p.parts == nil {
		p.parts = parts
		return
	}
	chosen := make([]uint8, len(parts))
	for i, part := range parts {
		chosen[i] = p.parts[min(int(part), len(p.parts)-1)]
	}
	p.parts = chosen
}

func (m *machine) temporary(t *tree.Type) *object {
	return m.newObject(Memory{Param: -1, Elem: t.Innermost(), Size: t.Size})
}

// aggregate returns the place of a struct or array, which is put in memory if it is only a value.
func (m *machine) aggregate(e tree.Expr) place {
	p := m.place(e)
	if p.value == nil {
		return p
	}
	o := m.temporary(p.t)
	m.vacate(o, false)
	spilled := place{node: e, t: p.t, address: m.constant(o.address(), 0)}
	m.store(spilled, p.value)
	return spilled
}

func (m *machine) element(e *tree.Index) place {
	var p place
	base := e.X.Type()
	switch base.Kind {
	case tree.Pointer:
		p.address = m.eval(e.X)[0]
	case tree.Array:
		p = m.aggregate(e.X)
	default:
		p = m.place(e.X)
	}
	index := m.eval(e.I)[0]
	if base.Kind == tree.Vector && (p.register != nil || p.value != nil || p.parts != nil) {
		if index = m.compact(index); index.uniform() && !index.taint.Has(doubts) && uint64(index.bits[0]) < uint64(base.Len) {
			p.choose([]uint8{uint8(index.bits[0])})
		} else {
			p.vague, p.address.taint = true, unknown
		}
		return p
	}
	if base.Kind == tree.Array && p.overrun == nil {
		p.overrun = m.overrun(e, index, p.address.taint)
	}
	size := e.T.Size
	p.address = m.map2(p.address, index, func(x, y int64) int64 { return displace(x, y*size) })
	if !laidOut(e.T) {
		p.address.taint |= unknown
	}
	return p
}

// component returns the ith index that a place takes from a vector of so many.
func (p *place) component(i, count int) int {
	if p.parts == nil {
		return i
	}
	return min(int(p.parts[i]), count-1)
}

func (m *machine) load(p place) value {
	whole := p.value
	if p.register != nil {
		whole = p.register.value
	}
	switch {
	case whole == nil:
		return m.loadMemory(&p)
	case p.vague:
		return m.unknown(p.t, whole.taint())
	case p.parts != nil:
		chosen := m.columns.take(len(p.parts))
		for i := range chosen {
			chosen[i] = whole[p.component(i, len(whole))]
		}
		whole = chosen
	}
	return m.defined(whole, p.node, p.owner)
}

func (m *machine) store(p place, v value) {
	r := p.register
	switch {
	case p.value != nil:
	case r == nil:
		m.storeMemory(&p, v)
	case p.vague:
		for i := range r.value {
			r.value[i].taint, r.value[i].undef = r.value[i].taint|v.taint()|unknown, nil
		}
	default:
		count := len(r.value)
		if p.parts != nil {
			count = len(p.parts)
		}
		for i := range count {
			m.assign(&r.value[p.component(i, len(r.value))], v.part(i), m.active, r.owners)
		}
	}
}

// peek returns the taint of an object without counting as a read of it.
func (m *machine) peek(e tree.Expr) Taint {
	p := m.place(e)
	if p.register != nil {
		return p.register.taint()
	}
	return p.value.taint() | p.address.taint | anyData | anyID
}

// leavesOf returns the scalars that an access to a place in memory touches.
func (m *machine) leavesOf(p *place) []leaf {
	if p.parts == nil {
		return m.kernel.leaves(p.t)
	}
	t := p.t.Scalar()
	list := make([]leaf, len(p.parts))
	for i, part := range p.parts {
		list[i] = leaf{offset: int64(part) * t.Size, t: t}
	}
	return list
}
