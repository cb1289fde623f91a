package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// convert returns v as a scalar of type to.
func (b *builder) convert(v value, to *types.Type) value {
	switch {
	case v.list && len(v.elems) == 0:
		v = number(0, b.Int)
	case v.list:
		return b.convert(v.elems[0], to)
	case v.callee != nil:
		v = b.functionAddress(v, to)
	case v.typ.Kind == types.Class:
		return b.convertObject(v, to)
	}
	if v = b.rvalue(v); v.place {
		return b.opaqueFrom(v, to)
	}
	from := v.typ
	switch {
	case to.Kind == types.Bool && from.Kind != types.Bool:
		return b.nonZero(v)
	case v.known && to.IsInteger():
		if wrapped := to.Wrap(v.k); wrapped != v.k {
			v.op, v.k = ir.K(wrapped), wrapped
		}
	case v.op == ir.K(0) && to.Kind == types.Pointer:
	case needsConvert(from, to):
		v.op, v.known = b.compute(ir.Instr{Op: ir.Convert, A: v.op, Type: b.irType(to)}), false
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		v.op = b.adjustToClass(v.op, from.Elem, to.Elem)
	}
	v.typ, v.call = to, nil
	return v
}

func needsConvert(from, to *types.Type) bool {
	switch to.Kind {
	case types.Pointer:
		untyped := from.Kind == types.Pointer && from.Elem.Kind == types.Void
		return untyped && to.Elem.Kind != types.Void && to.Elem.Kind != types.Func
	case types.Float:
		return from.Kind != types.Float || to.Stride() < from.Stride()
	case types.Int:
		return from.Kind == types.Float || to.Stride() < from.Stride()
	}
	return false
}

func (b *builder) convertObject(v value, to *types.Type) value {
	b.enter()
	defer b.leave()
	c := b.classOf(v.typ)
	if c != nil && c.closure && to.Kind == types.Pointer {
		return b.closureFunction(c, to)
	}
	if fn := b.conversionTo(v, to, true); fn != nil {
		return b.convert(b.callFunction(fn, &v, nil, site{}), to)
	}
	return b.opaqueFrom(v, to)
}

// nonZero returns v != 0.
func (b *builder) nonZero(v value) value {
	if v.known {
		return b.boolean(v.k != 0)
	}
	zero := ir.K(0)
	if v.typ.Kind == types.Float {
		zero = b.real(0, v.typ).op
	}
	return value{typ: b.truthType(), op: b.operate(ir.NotEq, v.op, zero, b.operandType(v.typ))}
}

// operandType returns the type in which to compute with values of type t.
func (b *builder) operandType(t *types.Type) *types.Type {
	if isOpaque(t) {
		return b.PtrDiff
	}
	return t
}

// truth returns a scalar that is not zero if v counts as true.
func (b *builder) truth(v value) value {
	if v.typ.Kind == types.Class || v.typ.Kind == types.Float {
		return b.convert(v, b.Bool)
	}
	return b.rvalue(v)
}

// bind returns the address to which a reference initialised with v refers.
func (b *builder) bind(v value, ref *types.Type) ir.Operand {
	t := ref.Elem
	if v.list && len(v.elems) == 1 && (v.parens || related(v.elems[0].typ, t)) {
		v = v.elems[0]
	}
	switch {
	case v.callee != nil && t.Kind == types.Func:
		return b.functionAddress(v, nil).op
	case bindsDirectly(v, ref):
		if !t.Const {
			b.changed(v)
		}
		return b.adjustToClass(v.op, v.typ, t)
	case v.typ.Kind == types.Class && ref.Kind == types.Ref && !t.Const:
		if fn := b.conversionTo(v, ref, false); fn != nil {
			return b.inMemory(b.callFunction(fn, &v, nil, site{})).op
		}
	}
	return b.materialise(v, t).op
}

// bindsDirectly reports whether a reference refers to v itself, and not to a converted copy.
func bindsDirectly(v value, ref *types.Type) bool {
	t := ref.Elem
	cannotCopy := ref.Kind == types.Ref && !t.Const && v.typ.Kind != types.Class
	return v.place && v.bits == nil && (related(v.typ, t) || isOpaque(v.typ) || isOpaque(t) || cannotCopy)
}

// materialise returns a temporary of type t that is initialised with v.
func (b *builder) materialise(v value, t *types.Type) value {
	if !v.list && v.temp != nil && types.Same(v.typ, t) {
		return v
	}
	temp := b.newTemp(t)
	temp.name = v.name
	b.initialise(temp, v)
	return constructed(temp)
}

// cast lowers an explicit conversion. keyword is that of a named cast, or "".
func (b *builder) cast(v value, to *types.Type, keyword string) value {
	written := cmp.Or(v.written, b.Decay(v.typ))
	switch {
	case to.Kind == types.Void:
		discard(v)
		return b.void()
	case to.IsRef():
		out := value{typ: to.Elem, place: true, expiring: to.Kind == types.RValueRef, name: v.name}
		if v.place && (keyword != "static_cast" || related(to.Elem, v.typ)) {
			out.op, out.root = b.adjustToClass(v.op, v.typ, to.Elem), v.root
		} else {
			out.op = b.bind(v, to)
		}
		return out
	case to.IsAggregate():
		return b.constructTemp(to, b.inParens(v))
	case keyword == "dynamic_cast":
		return b.opaqueFrom(b.rvalue(v), to)
	case keyword == "reinterpret_cast" && v.typ.Kind == types.Pointer && v.typ.Elem.Kind == types.Class:
		v = b.rvalue(v)
		v.typ = to
	default:
		v = b.convert(v, to)
	}
	v.written = written
	return v
}

// discard notes that nothing uses the result of a call.
func discard(v value) {
	if v.call != nil && len(v.call.Results) > 0 {
		v.call.Results[0].Reg = 0
	}
}
