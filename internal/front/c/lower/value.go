package lower

import (
	"cmp"
	"math"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A value is a lowered expression.
type value struct {
	typ *types.Type
	op  ir.Operand // the value itself, or its address if it is a place
	// place is true for an lvalue, and for any aggregate.
	place    bool
	expiring bool // a place that may be moved from
	known    bool // its value is the constant k
	list     bool // the initialisers elems, in braces or in parens
	parens   bool
	k        int64

	name    string      // what messages call it
	node    ast.Node    // where it was written
	written *types.Type // before casts
	size    ir.Operand  // of an array whose length is not constant

	temp   *cleanup     // the temporary that it is the whole of
	root   *global      // the variable that it lies in, or that its address was taken from
	bits   *types.Field // the bit-field that it is
	call   *ir.Call     // the call that it is the result of
	callee *callee      // the functions that it names
	elems  []value
}

func (v value) isLValue() bool { return v.place && !v.expiring }

// single returns the only element of a list, or v itself.
func (v value) single() value {
	if v.list && len(v.elems) == 1 {
		return v.elems[0]
	}
	return v
}

func number(n int64, t *types.Type) value { return value{typ: t, op: ir.K(n), known: true, k: n} }

func (b *builder) boolean(truth bool) value {
	if truth {
		return number(1, b.truthType())
	}
	return number(0, b.truthType())
}

// truthType is the type of a comparison.
func (b *builder) truthType() *types.Type {
	if b.cpp {
		return b.Bool
	}
	return b.Int
}

func (b *builder) void() value { return value{typ: b.Void} }

// inParens returns the list (a, b).
func (b *builder) inParens(elems ...value) value {
	return value{typ: b.Unknown, list: true, parens: true, elems: elems}
}

// unknownPlace returns some object of a type.
func (b *builder) unknownPlace(t *types.Type) value { return b.unknown(b.RefTo(t, false)) }

// unknown returns some value of a type.
func (b *builder) unknown(t *types.Type) value {
	v := value{typ: t.NonRef(), op: b.compute(ir.Instr{Op: ir.Unknown})}
	v.place = t.IsRef() || t.IsAggregate()
	return v
}

func (b *builder) real(x float64, t *types.Type) value {
	return value{typ: t, op: b.compute(ir.Instr{Op: ir.Real, A: ir.K(int64(math.Float64bits(x))), Type: b.irType(t)})}
}

// changed notes that a global may be assigned.
func (b *builder) changed(v value) {
	if v.root != nil && v.place {
		v.root.changes++
	}
}

// onlyRead takes back the doubt that addressOf cast on a global.
func onlyRead(pointer value) {
	if pointer.root != nil && !pointer.place {
		pointer.root.changes--
	}
}

func (b *builder) addressOf(v value) value {
	if v.callee != nil {
		return b.rvalue(v)
	}
	v = b.inMemory(v)
	b.changed(v)
	return value{typ: b.PointerTo(v.typ), op: v.op, name: v.name, root: v.root, node: v.node}
}

// inMemory returns v as a place, copying it to a temporary if need be.
func (b *builder) inMemory(v value) value {
	if v.place && v.bits == nil {
		return v
	}
	v = b.rvalue(v)
	temp := b.newTemp(v.typ)
	temp.name = v.name
	b.store(temp, v.op)
	temp.node = v.node
	return temp
}

// rvalue loads a scalar, and lets arrays and functions decay. Other aggregates stay places.
func (b *builder) rvalue(v value) value {
	switch {
	case v.callee != nil:
		return b.functionAddress(v, nil)
	case v.list && len(v.elems) == 1:
		return b.rvalue(v.elems[0])
	case v.list:
		b.forget(v)
		return b.unknown(b.Unknown)
	case !v.place || v.typ.Kind == types.Class || v.typ.Kind == types.Vector:
		return v
	case v.typ.Kind == types.Array:
		pointer := b.addressOf(v)
		pointer.typ = b.PointerTo(v.typ.Elem)
		return pointer
	case v.typ.Kind == types.Func:
		return b.addressOf(v)
	case v.typ.Kind == types.Void:
		return b.void()
	}
	return b.load(v)
}

func (b *builder) placeSpan(v value) source.Span {
	if v.node == nil {
		return source.Span{}
	}
	return b.spanOf(v.node.Tokens())
}

func (b *builder) load(v value) value {
	if v.bits != nil {
		return b.loadBits(v)
	}
	if b.hidesMembers(v.typ) {
		b.forget(v)
	}
	op := b.compute(ir.Instr{Op: ir.Load, A: v.op, Type: b.irType(v.typ), Name: v.name, Span: b.placeSpan(v)})
	return value{typ: v.typ, op: op, known: v.known, k: v.k, name: v.name, node: v.node, written: v.written}
}

func (b *builder) store(dst value, src ir.Operand) {
	if dst.bits != nil {
		b.storeBits(dst, src)
		return
	}
	b.changed(dst)
	if b.hidesMembers(dst.typ) {
		b.forget(dst)
	}
	b.emit(ir.Instr{Op: ir.Store, A: dst.op, B: src, Type: b.irType(dst.typ), Name: dst.name, Span: b.placeSpan(dst)})
}

func (b *builder) copyBytes(dst, src value) {
	b.changed(dst)
	if !b.dry {
		b.emit(ir.Instr{Op: ir.Copy, A: dst.op, B: src.op, C: ir.K(dst.typ.Stride()), Type: dst.typ.IR(), Name: cmp.Or(dst.name, src.name)})
	}
	if b.hidesMembers(dst.typ) {
		b.forget(dst, src)
	}
}

func (b *builder) zero(dst value) {
	size := dst.size
	if size.Reg == 0 && !b.dry {
		size = ir.K(dst.typ.Stride())
	}
	b.emit(ir.Instr{Op: ir.Zero, A: dst.op, B: size})
}

// follow returns what a place of reference type refers to, and any other place as it is.
func (b *builder) follow(v value) value {
	if !v.typ.IsRef() {
		return v
	}
	return value{typ: v.typ.Elem, op: b.load(v).op, place: true, name: v.name}
}

// hidesMembers reports whether a value of type t has parts that a copy of its bytes misses.
func (b *builder) hidesMembers(t *types.Type) bool {
	if isOpaque(t) {
		return b.opaqueStructs[t.Base]
	}
	return t.IsAggregate() && b.traitsOf(t).opaque
}
