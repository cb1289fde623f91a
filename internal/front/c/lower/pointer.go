package lower

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// stride returns the distance between the things that a pointer points to.
func (b *memoryBuilder) stride(pointer *types.Type) ir.Operand {
	switch {
	case b.code.Dry || pointer.Kind != types.Pointer && !sema.IsOpaque(pointer):
		return ir.K(1)
	case sema.IsOpaque(pointer):
		return b.unknownSize(b.Unknown).op
	}
	elem := pointer.Elem
	if elem.Kind == types.Class && elem.Record.Complete().Defined || elem.HasSize() {
		return ir.K(max(elem.Stride(), 1))
	}
	return b.unknownSize(elem).op
}

// advance adds a number of elements to a pointer, or subtracts it.
func (b *memoryBuilder) advance(op ir.Op, pointer, count value) value {
	bytes, stride := count.op, ir.K(1)
	if bytes != ir.K(0) {
		stride = b.stride(pointer.typ)
	}
	switch {
	case bytes.Reg == 0 && stride.Reg == 0:
		bytes.Int *= stride.Int
	case stride != ir.K(1):
		bytes = b.code.Operate(ir.Mul, bytes, stride, b.PtrDiff)
	}
	v := value{typ: pointer.typ, op: pointer.op, name: pointer.name, root: pointer.root}
	if bytes != ir.K(0) {
		v.op = b.code.Compute(ir.Instr{Op: op, A: pointer.op, B: bytes, Type: b.code.Type(b.VoidPtr), Name: ir.ElementPart})
	}
	return v
}

func (b *memoryBuilder) pointee(pointer value) value {
	onlyRead(pointer)
	v := value{typ: b.Unknown, op: pointer.op, place: true, name: pointer.name, root: pointer.root}
	if pointer.typ.Kind == types.Pointer {
		v.typ = pointer.typ.Elem
	}
	return v
}

// sizeOf returns sizeof(t). operand is the expression that had the type, if any.
func (b *memoryBuilder) sizeOf(t *types.Type, operand string, form ir.Form) value {
	size, known := t.Size()
	switch {
	case !known && (t.String() == "" || t.Kind == types.Array):
		v := b.unknown(b.SizeT)
		if t == b.Unknown && operand != "" {
			v.unsettled = b.code.Assume(evidence.Undeclared, "'%s' can have any size", operand)
		}
		return v
	case !known:
		return b.unknownSize(t)
	}
	op := b.code.Compute(ir.Instr{Op: ir.Sizeof, A: ir.K(size), Type: b.code.Type(t), Name: operand, Index: int32(form)})
	return value{typ: b.SizeT, op: op, known: true, k: size}
}

// unknownSize returns a size that is not known, but is the same wherever the type is used.
func (b *memoryBuilder) unknownSize(t *types.Type) value {
	name := "sizeof(" + t.WithConst(false).Key() + ")"
	size := b.globalPlace(&sema.Global{Name: name, Type: b.SizeT})
	size.name, size.unsettled = name, b.code.Assume(doubtAbout(t.Dependent), "'%s' can have any size", t)
	return b.load(size)
}
