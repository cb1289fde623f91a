package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// variable returns the object of a variable that has an address.
func (m *machine) variable(v *tree.Var) *object {
	if v.Param && refers(v.Type) && m.frame == m.frames[m.kernel.Func] && v.Index < len(m.kernel.Func.Params) {
		panic(halt("it takes the address of a pointer parameter"))
	}
	o := m.roots[v]
	if o != nil {
		return o
	}
	o = m.newObject(Memory{Var: v, Param: -1, Space: v.Space, Elem: v.Type.Innermost(), Size: v.Type.Size})
	if o.Size == 0 {
		o.Size, o.lost = Unbounded, true
	}
	m.roots[v] = o
	switch {
	case v.Space == tree.Global:
		o.lose() // it keeps what earlier launches left
	case v.Space == tree.Local:
		o.flag = m.kernel.isFlag(v)
	case v.Static && v.Init != nil:
		outer := m.paths
		m.paths = paths{}
		m.initialise(o, v.Type, v.Init)
		m.paths = outer
	default:
		o.lose() // its declaration was jumped over, or is still to come
	}
	return o
}

// vacate makes a private object new, with nothing written or else all zero.
func (m *machine) vacate(o *object, zero bool) {
	o.reset()
	o.owners, o.written = len(m.active), zero
	count := o.Size >> o.shift
	if o.Size == Unbounded || count > maxSlots {
		o.lose()
		return
	}
	m.steps += int(count)
	if o.slots == nil {
		o.slots = make([]column, count)
	}
	blank := m.constant(0, 0)
	if !zero {
		blank.undef = allUnset
	}
	for i := range o.slots {
		m.overwrite(&o.slots[i], blank)
	}
}

// initialise gives a private or constant object the value of an initialiser.
func (m *machine) initialise(o *object, t *tree.Type, init tree.Expr) {
	_, braces := init.(*tree.Literal)
	if m.vacate(o, braces); o.lost && o.Space == tree.Constant {
		return
	}
	m.initialisePart(o.address(), t, init)
}

func (m *machine) initialisePart(address int64, t *tree.Type, init tree.Expr) {
	literal, ok := init.(*tree.Literal)
	if !ok {
		start := m.mark()
		m.store(place{address: m.constant(address, 0), t: t, node: init}, m.eval(init))
		m.rewind(start)
		return
	}
	for _, item := range literal.Items {
		if t.IsRecord() {
			field := t.Fields[item.Index]
			m.initialisePart(address+field.Offset, field.Type, item.Value)
		} else if t.Elem != nil {
			m.initialisePart(address+item.Index*t.Elem.Size, t.Elem, item.Value)
		}
	}
}

func (m *machine) declare(v *tree.Var) {
	switch {
	case v.Space == tree.Local:
		m.variable(v)
	case inMemory(v) && v.Init != nil:
		m.initialise(m.variable(v), v.Type, v.Init)
	case inMemory(v):
		m.vacate(m.variable(v), false)
	case v.Init != nil:
		m.define(v, m.eval(v.Init))
	case v.Type.Kind == tree.Unknown:
		m.define(v, m.unknown(v.Type, 0))
	default:
		blank := m.constant(0, 0)
		blank.undef = allUnset
		m.define(v, m.filled(v.Type, blank))
	}
}

// define brings a variable into scope with a value.
func (m *machine) define(v *tree.Var, initial value) {
	if !inMemory(v) {
		m.setRegister(&m.frame.registers[v.Index], initial)
		return
	}
	o := m.variable(v)
	m.vacate(o, false)
	name := &tree.Ref{Typed: tree.Typed{T: v.Type, At: v.At}, Var: v}
	m.store(place{address: m.constant(o.address(), 0), t: v.Type, node: name}, initial)
}

func (m *machine) setRegister(r *register, v value) {
	if len(r.value) != len(v) {
		r.value = make(value, len(v))
	}
	r.owners = len(m.active)
	for i := range v {
		m.overwrite(&r.value[i], v[i])
	}
}

func (m *machine) register(v *tree.Var) *register {
	r := &m.frame.registers[v.Index]
	if r.value == nil { // its declaration was jumped over
		m.setRegister(r, m.unknown(v.Type, anyID))
		r.owners = len(m.lanes)
	}
	return r
}

// inMemory reports whether a variable has an address. The others are registers.
func inMemory(v *tree.Var) bool {
	return v.Addressed || v.Static || v.Space != tree.Private || isAggregate(v.Type)
}
