package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// variable returns the object of a variable that has an address.
func (ev *evaluator) variable(v *tree.Var) *object {
	if v.Param && refers(v.Type) && ev.registers.frame == ev.registers.frames[ev.kernel.Func] && v.Index < len(ev.kernel.Func.Params) {
		panic(halt("it takes the address of a pointer parameter"))
	}
	o := ev.objects.roots[v]
	if o != nil {
		return o
	}
	o = ev.objects.add(Memory{Var: v, Param: -1, Space: v.Space, Elem: v.Type.Innermost(), Size: v.Type.Size})
	if o.Size == 0 {
		o.Size, o.untracked = Unbounded, true
	}
	ev.objects.roots[v] = o
	switch {
	case v.Space == tree.Global:
		// It holds what earlier launches left, as a buffer does. One that this kernel only reads may be a table with its first values.
		if !ev.kernel.whole.writesTo(v) {
			o.untrack()
		}
	case v.Space == tree.Local:
		o.flag = ev.kernel.holdsOneConstant(v)
	case v.Static && v.Init != nil:
		outer := ev.batch.deps
		ev.batch.deps = controlDeps{}
		ev.initialise(o, v.Type, v.Init)
		ev.batch.deps = outer
	default:
		o.untrack() // its declaration was jumped over, or is still to come
	}
	return o
}

// initialise gives a private or constant object the value of an initialiser.
func (ev *evaluator) initialise(o *object, t *tree.Type, init tree.Expr) {
	_, braces := init.(*tree.Literal)
	if ev.objects.allocate(o, braces); o.untracked && o.Space == tree.Constant {
		return
	}
	ev.initialisePart(o.address(), t, init)
}

func (ev *evaluator) initialisePart(address int64, t *tree.Type, init tree.Expr) {
	literal, ok := init.(*tree.Literal)
	if !ok {
		start := ev.scratch.mark()
		ev.store(place{address: ev.alu.constant(address, 0), t: t, node: init}, ev.eval(init))
		ev.scratch.rewind(start)
		return
	}
	for _, item := range literal.Items {
		if t.IsRecord() {
			field := t.Fields[item.Index]
			ev.initialisePart(address+field.Offset, field.Type, item.Value)
		} else if t.Elem != nil {
			ev.initialisePart(address+item.Index*t.Elem.Size, t.Elem, item.Value)
		}
	}
}

func (ev *evaluator) declare(v *tree.Var) {
	switch {
	case v.Space == tree.Local:
		ev.variable(v)
	case inMemory(v) && v.Init != nil:
		ev.initialise(ev.variable(v), v.Type, v.Init)
	case inMemory(v):
		ev.objects.allocate(ev.variable(v), false)
	case v.Init != nil:
		ev.define(v, ev.eval(v.Init))
	case v.Type.Kind == tree.Unknown:
		ev.define(v, ev.alu.unknown(v.Type, 0))
	default:
		blank := ev.alu.constant(0, 0)
		blank.undef = allUnset
		ev.define(v, ev.alu.filled(v.Type, blank))
	}
}

// define brings a variable into scope with a value.
func (ev *evaluator) define(v *tree.Var, initial value) {
	if !inMemory(v) {
		ev.registers.set(&ev.registers.frame.registers[v.Index], initial)
		return
	}
	o := ev.variable(v)
	ev.objects.allocate(o, false)
	name := &tree.Ref{Typed: tree.Typed{T: v.Type, At: v.At}, Var: v}
	ev.store(place{address: ev.alu.constant(o.address(), 0), t: v.Type, node: name}, initial)
}

// inMemory reports whether a variable has an address. The others are registers.
func inMemory(v *tree.Var) bool {
	return v.Addressed || v.Static || v.Space != tree.Private || isAggregate(v.Type)
}
