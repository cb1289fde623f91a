package lower

import (
	"cmp"
	"math"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/source"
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
	if b.changed(dst); b.hidesMembers(dst.typ) {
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

// bitUnit returns the integer that holds a bit-field, and the field's position in it.
// The place of a bit-field has the address of its record.
func (b *builder) bitUnit(v value) (unit value, shift int64) {
	field := v.bits
	unit = value{typ: b.Lookup("unsigned char"), place: true, name: v.name, node: v.node, root: v.root}
	for _, wider := range []string{"unsigned short", "unsigned int", "unsigned long long"} {
		if width := 8 * unit.typ.Stride(); field.BitOffset%width+field.Bits > width {
			unit.typ = b.Lookup(wider)
		}
	}
	width := 8 * unit.typ.Stride()
	unit.op = b.offset(v.op, ir.K(field.BitOffset/width*width/8))
	return unit, field.BitOffset % width
}

func (b *builder) loadBits(v value) value {
	unit, shift := b.bitUnit(v)
	shifted := b.operate(ir.Shr, b.load(unit).op, ir.K(shift), unit.typ)
	op := b.operate(ir.And, shifted, ir.K(1<<v.bits.Bits-1), unit.typ)
	if !v.typ.Unsigned && !v.typ.Enum && v.bits.Bits > 0 {
		sign := ir.K(1 << (v.bits.Bits - 1))
		op = b.operate(ir.Sub, b.operate(ir.Xor, op, sign, v.typ), sign, v.typ)
	}
	return value{typ: v.typ, op: op, name: v.name, node: v.node}
}

func (b *builder) storeBits(dst value, src ir.Operand) {
	unit, shift := b.bitUnit(dst)
	mask := int64(1)<<dst.bits.Bits - 1
	others := b.operate(ir.And, b.load(unit).op, ir.K(unit.typ.Wrap(^(mask << shift))), unit.typ)
	own := b.operate(ir.Shl, b.operate(ir.And, src, ir.K(mask), unit.typ), ir.K(shift), unit.typ)
	b.store(unit, b.operate(ir.Or, others, own, unit.typ))
}

// sizeOf returns sizeof(t). operand is the expression that had the type, if any.
func (b *builder) sizeOf(t *types.Type, operand string) value {
	size, known := t.Size()
	switch {
	case !known && (t.String() == "" || t.Kind == types.Array):
		return b.unknown(b.SizeT)
	case !known:
		return b.unknownSize(t)
	}
	op := b.compute(ir.Instr{Op: ir.Sizeof, A: ir.K(size), Type: b.irType(t), Name: operand})
	return value{typ: b.SizeT, op: op, known: true, k: size}
}

// unknownSize returns a size that is not known, but is the same wherever the type is used.
func (b *builder) unknownSize(t *types.Type) value {
	name := "sizeof(" + t.WithConst(false).Key() + ")"
	size := b.globalPlace(&global{name: name, typ: b.SizeT})
	size.name = name
	return b.load(size)
}

// hidesMembers reports whether a value of type t has parts that a copy of its bytes misses.
func (b *builder) hidesMembers(t *types.Type) bool {
	if isOpaque(t) {
		return b.opaqueStructs[t.Base]
	}
	return t.IsAggregate() && b.traitsOf(t).opaque
}
