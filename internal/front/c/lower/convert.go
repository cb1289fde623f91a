package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A conversionBuilder converts values and binds references, which may call constructors and conversion functions.
type conversionBuilder struct {
	*types.Universe
	budget    *budget.Budget
	classes   *sema.Classes
	overloads *sema.Overloads

	mem     *memoryBuilder
	scalars *scalarBuilder
	calls   *callBuilder
	objects *objectBuilder
	inits   *initBuilder
}

// convert returns v as a scalar of type to.
func (b *conversionBuilder) convert(v value, to *types.Type) value {
	switch {
	case v.list && len(v.elems) == 0:
		v = number(0, b.Int)
	case v.list:
		return b.convert(v.elems[0], to)
	case v.callee != nil:
		v = b.calls.functionAddress(v, to)
	case v.typ.Kind == types.Class:
		return b.convertObject(v, to)
	}
	if v = b.rvalue(v); v.place {
		return b.mem.opaqueFrom(v, to)
	}
	return b.scalars.convertScalar(v, to)
}

func (b *conversionBuilder) convertObject(v value, to *types.Type) value {
	b.budget.Enter()
	defer b.budget.Leave()
	c := b.classes.ClassOf(v.typ)
	if c != nil && c.Closure && to.Kind == types.Pointer {
		return b.closureFunction(c, to)
	}
	if fn := b.overloads.ConversionTo(v.describe(), to, true); fn != nil {
		return b.convert(b.calls.callFunction(fn, &v, nil, callSite{}), to)
	}
	return b.mem.opaqueFrom(v, to)
}

// truth returns a scalar that is not zero if v counts as true.
func (b *conversionBuilder) truth(v value) value {
	if v.typ.Kind == types.Class || v.typ.Kind == types.Float {
		return b.convert(v, b.Bool)
	}
	return b.rvalue(v)
}

// bind returns the address to which a reference initialised with v refers.
func (b *conversionBuilder) bind(v value, ref *types.Type) ir.Operand {
	t := ref.Elem
	if v.list && len(v.elems) == 1 && (v.parens || sema.Related(v.elems[0].typ, t)) {
		v = v.elems[0]
	}
	switch {
	case v.callee != nil && t.Kind == types.Func:
		return b.calls.functionAddress(v, nil).op
	case bindsDirectly(v, ref):
		if !t.Const {
			b.mem.changed(v)
		}
		return b.mem.adjustToClass(v.op, v.typ, t)
	case sema.IsOpaque(v.typ) && !v.list && v.callee == nil && t.Kind == types.Class:
		// An undeclared function may return a reference, so there need be no temporary to destroy.
		b.mem.escape(b.rvalue(v))
		return b.mem.unknownPlace(t).op
	case v.typ.Kind == types.Class && ref.Kind == types.Ref && !t.Const:
		if fn := b.overloads.ConversionTo(v.describe(), ref, false); fn != nil {
			return b.inMemory(b.calls.callFunction(fn, &v, nil, callSite{})).op
		}
	}
	return b.materialise(v, t).op
}

// bindsDirectly reports whether a reference refers to v itself, and not to a converted copy.
func bindsDirectly(v value, ref *types.Type) bool {
	t := ref.Elem
	cannotCopy := ref.Kind == types.Ref && !t.Const && v.typ.Kind != types.Class
	return v.place && v.bits == nil && (sema.Related(v.typ, t) || sema.IsOpaque(v.typ) || sema.IsOpaque(t) || cannotCopy)
}

// materialise returns a temporary of type t that is initialised with v.
func (b *conversionBuilder) materialise(v value, t *types.Type) value {
	if !v.list && v.temp != nil && types.Same(v.typ, t) {
		return v
	}
	temp := b.objects.newTemp(t)
	temp.name = v.name
	b.inits.initialise(temp, v)
	return constructed(temp)
}

// cast lowers an explicit conversion. keyword is that of a named cast, or "".
func (b *conversionBuilder) cast(v value, to *types.Type, keyword string) value {
	written := cmp.Or(v.written, b.Decay(v.typ))
	switch {
	case to.Kind == types.Void:
		discard(v)
		return b.mem.void()
	case to.IsRef():
		out := value{typ: to.Elem, place: true, expiring: to.Kind == types.RValueRef, name: v.name}
		if v.place && (keyword != "static_cast" || sema.Related(to.Elem, v.typ)) {
			out.op, out.root = b.mem.adjustToClass(v.op, v.typ, to.Elem), v.root
			out.field = v.field
		} else {
			out.op = b.bind(v, to)
		}
		return out
	case to.IsAggregate():
		return b.inits.constructTemp(to, b.mem.inParens(v))
	case keyword == "dynamic_cast":
		return b.mem.opaqueFrom(b.rvalue(v), to)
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

// scalar returns an operand of a built-in operator.
func (b *conversionBuilder) scalar(v value) value {
	if v = b.rvalue(v); !v.place {
		return v
	}
	if fn := b.overloads.ConversionTo(v.describe(), b.Unknown, false); fn != nil {
		if converted := b.rvalue(b.calls.callFunction(fn, &v, nil, callSite{})); !converted.place {
			return converted
		}
	}
	return b.mem.opaqueFrom(v, b.Unknown)
}

func (b *conversionBuilder) addressOf(v value) value {
	if v.callee != nil {
		return b.rvalue(v)
	}
	v = b.inMemory(v)
	b.mem.changed(v)
	return value{typ: b.PointerTo(v.typ), op: v.op, name: v.name, root: v.root, node: v.node}
}

// inMemory returns v as a place, copying it to a temporary if need be.
func (b *conversionBuilder) inMemory(v value) value {
	if v.place && v.bits == nil {
		return v
	}
	v = b.rvalue(v)
	temp := b.objects.newTemp(v.typ)
	temp.name = v.name
	b.mem.store(temp, v.op)
	temp.node = v.node
	return temp
}

// rvalue loads a scalar, and lets arrays and functions decay. Other aggregates stay places.
func (b *conversionBuilder) rvalue(v value) value {
	switch {
	case v.callee != nil:
		return b.calls.functionAddress(v, nil)
	case v.list && len(v.elems) == 1:
		return b.rvalue(v.elems[0])
	case v.list:
		b.mem.invalidate(v)
		return b.mem.unknown(b.Unknown)
	case !v.place || v.typ.Kind == types.Class || v.typ.Kind == types.Vector:
		return v
	case v.typ.Kind == types.Array:
		pointer := b.addressOf(v)
		pointer.typ = b.PointerTo(v.typ.Elem)
		return pointer
	case v.typ.Kind == types.Func:
		return b.addressOf(v)
	case v.typ.Kind == types.Void:
		return b.mem.void()
	}
	return b.mem.load(v)
}
