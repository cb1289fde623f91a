package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A place is what an expression designates: memory at an address, a register, or a value that is only read.
type place struct {
	node    tree.Expr
	t       *tree.Type
	address column
	// align is what the pointer that was followed promises of the address, or 0.
	align    int64
	register *register
	owner    *tree.Var // of the register
	value    value
	// parts are the chosen components of a vector, or nil for all.
	parts []uint8
	// dynamicPart is true if the components of a register are chosen in a way that is not followed.
	dynamicPart bool
	// overrun is set if an index left an inner array on the way.
	overrun *Fault
	accessMode
}

// An accessMode is how a place is accessed.
type accessMode struct {
	atomic  atomicKind
	updates bool      // the value is read and written back
	counts  bool      // by adding a constant
	from    tree.Expr // what is stored, if it is written out
}

func (ev *evaluator) place(e tree.Expr) place {
	var p place
	switch e := e.(type) {
	case *tree.Ref:
		if inMemory(e.Var) {
			p.address = ev.alu.constant(ev.variable(e.Var).address(), 0)
		} else {
			p.register, p.owner = ev.registers.of(e.Var), e.Var
		}
	case *tree.Deref:
		p.address, p.align = ev.eval(e.X)[0], e.T.Align
	case *tree.Index:
		p = ev.element(e)
	case *tree.Member:
		p = ev.aggregate(e.X)
		p.align = partAlign(p.align, e.T, e.Field.Offset)
		p.address = ev.alu.map1(p.address, func(x int64) int64 { return x + e.Field.Offset })
		if !laidOut(e.X.Type()) {
			p.address.taint |= unknown
		}
	case *tree.Swizzle:
		p = ev.place(e.X)
		p.choose(e.Lanes)
	case *tree.Literal:
		o := ev.objects.temporary(e.T)
		ev.initialise(o, e.T, e)
		p.address = ev.alu.constant(o.address(), 0)
	case *tree.StringLit:
		p.address = ev.alu.constant(0, unknown)
	default:
		p.value = ev.eval(e)
	}
	if p.address.bits == nil {
		p.address = ev.alu.constant(0, unknown)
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

// aggregate returns the place of a struct or array, which is put in memory if it is only a value.
func (ev *evaluator) aggregate(e tree.Expr) place {
	p := ev.place(e)
	if p.value == nil {
		return p
	}
	o := ev.objects.temporary(p.t)
	ev.objects.allocate(o, false)
	spilled := place{node: e, t: p.t, address: ev.alu.constant(o.address(), 0)}
	ev.store(spilled, p.value)
	return spilled
}

func (ev *evaluator) element(e *tree.Index) place {
	var p place
	base := e.X.Type()
	switch base.Kind {
	case tree.Pointer:
		p.address, p.align = ev.eval(e.X)[0], e.T.Align
	case tree.Array:
		p = ev.aggregate(e.X)
	default:
		p = ev.place(e.X)
	}
	index := ev.eval(e.I)[0]
	if base.Kind == tree.Vector && (p.register != nil || p.value != nil || p.parts != nil) {
		if index = ev.alu.compact(index); index.uniform() && !index.taint.Has(uncertain) && uint64(index.bits[0]) < uint64(base.Len) {
			p.choose([]uint8{uint8(index.bits[0])})
		} else {
			p.dynamicPart, p.address.taint = true, unknown
		}
		return p
	}
	if base.Kind == tree.Array && p.overrun == nil {
		p.overrun = ev.bounds.overrun(e, index, p.address.taint)
	}
	size := e.T.Size
	p.align = partAlign(p.align, e.T, size)
	p.address = ev.alu.map2(p.address, index, func(x, y int64) int64 { return displace(x, y*size) })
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

func (ev *evaluator) load(p place) value {
	whole := p.value
	if p.register != nil {
		whole = p.register.value
	}
	switch {
	case whole == nil:
		return ev.memory.load(&p)
	case p.dynamicPart:
		return ev.alu.unknown(p.t, whole.taint())
	case p.parts != nil:
		chosen := ev.alu.newValue(len(p.parts))
		for i := range chosen {
			chosen[i] = whole[p.component(i, len(whole))]
		}
		whole = chosen
	}
	return ev.undef.defined(whole, p.node, p.owner)
}

func (ev *evaluator) store(p place, v value) {
	r := p.register
	switch {
	case p.value != nil:
	case r == nil:
		ev.memory.store(&p, v)
	case p.dynamicPart:
		for i := range r.value {
			r.value[i].taint, r.value[i].undef = r.value[i].taint|v.taint()|unknown, nil
		}
	default:
		count := len(r.value)
		if p.parts != nil {
			count = len(p.parts)
		}
		for i := range count {
			ev.alu.assign(&r.value[p.component(i, len(r.value))], v.part(i), ev.batch.active, r.owners)
		}
	}
}

// peek returns the taint of an object without counting as a read of it.
func (ev *evaluator) peek(e tree.Expr) Taint {
	p := ev.place(e)
	if p.register != nil {
		return p.register.taint()
	}
	return p.value.taint() | p.address.taint | anyData | anyID
}

// placeOperands returns what is evaluated to find an object.
func placeOperands(e tree.Expr) []tree.Expr {
	switch e := e.(type) {
	case *tree.Deref:
		return []tree.Expr{e.X}
	case *tree.Index:
		if e.X.Type().Kind == tree.Pointer {
			return []tree.Expr{e.X, e.I}
		}
		return append(placeOperands(e.X), e.I)
	case *tree.Member:
		return placeOperands(e.X)
	case *tree.Swizzle:
		return placeOperands(e.X)
	}
	return nil
}
