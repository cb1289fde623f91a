package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *builder) newExpr(e *ast.New) value {
	spelled, count := e.Type, value{}
	if array, ok := spelled.(*ast.ArrayType); ok {
		spelled, count = array.Elem, b.convert(b.expr(array.Len), b.SizeT)
	}
	t := b.resolve(spelled, b.scope)
	size := b.sizeOf(t, "")
	if count.typ != nil {
		size = b.arithmetic(token.Star, count, size)
	}
	pointer := b.convert(b.storageFor(e, size), b.PointerTo(t))
	object := b.pointee(pointer)
	if len(e.Placement) == 0 {
		b.forgetOpaque(object)
	}
	switch {
	case count.typ == nil && e.Init == nil:
		b.defaultInit(object)
	case count.typ == nil:
		b.initVariable(object, e.Init)
	case e.Init == nil || len(e.Init.Elems) == 0:
		if e.Init != nil {
			b.emit(ir.Instr{Op: ir.Zero, A: object.op, B: size.op})
		}
		if b.traitsOf(t).constructed {
			b.repeat(count.op, func(i ir.Operand) { b.defaultInit(b.pointee(b.advance(ir.Add, pointer, value{op: i}))) })
		}
	default:
		object.typ, object.size = types.ArrayOf(t, types.UnknownLen), size.op
		b.initVariable(object, e.Init)
	}
	return pointer
}

// storageFor returns the address that a placement new is given, or else allocates.
func (b *builder) storageFor(e *ast.New, size value) value {
	if placement := b.exprs(e.Placement); len(placement) == 1 && b.Decay(placement[0].typ).Kind == types.Pointer {
		return b.rvalue(placement[0])
	}
	return b.callIntrinsic("malloc", size)
}

func (b *builder) deleteExpr(e *ast.Delete) value {
	pointer := b.scalar(b.expr(e.X))
	object := b.pointee(pointer)
	c := b.classOf(object.typ)
	switch traits := b.traitsOf(object.typ); {
	case traits.opaque && (c == nil || !object.typ.Record.Defined), e.Array && traits.destroyed:
		b.forget(object)
	case traits.destroyed || c != nil && c.virtuals != nil:
		present, done := b.newBlock(), b.newBlock()
		b.branch(pointer.op, present, done)
		b.start(present)
		b.destroyDynamic(object)
		b.callIntrinsic("free", pointer) // only here, or a path would free the members without destroying them
		b.start(done)
		return b.void()
	}
	b.callIntrinsic("free", pointer)
	return b.void()
}
