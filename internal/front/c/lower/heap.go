package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *objectBuilder) newExpr(e *ast.New) value {
	spelled, count := e.Type, value{}
	if array, ok := spelled.(*ast.ArrayType); ok {
		spelled, count = array.Elem, b.conv.convert(b.exprs.expr(array.Len), b.SizeT)
	}
	t := b.resolver.Resolve(spelled, b.frame.scope)
	size := b.mem.sizeOf(t, "", ir.OtherForm)
	if count.typ != nil {
		size = b.scalars.arithmetic(token.Star, count, size)
	}
	pointer := b.conv.convert(b.storageFor(e, size), b.PointerTo(t))
	object := b.mem.pointee(pointer)
	if len(e.Placement) == 0 {
		b.invalidateOpaque(object)
	}
	switch {
	case count.typ == nil && e.Init == nil:
		b.defaultInit(object)
	case count.typ == nil:
		b.inits.initVariable(object, e.Init)
	case e.Init == nil || len(e.Init.Elems) == 0:
		if e.Init != nil {
			b.code.Emit(ir.Instr{Op: ir.Zero, A: object.op, B: size.op})
		}
		if b.classes.TraitsOf(t).Constructed {
			b.repeat(count.op, func(i ir.Operand) { b.defaultInit(b.mem.pointee(b.mem.advance(ir.Add, pointer, value{op: i}))) })
		}
	default:
		object.typ, object.size = types.ArrayOf(t, types.UnknownLen), size.op
		b.inits.initVariable(object, e.Init)
	}
	return pointer
}

// storageFor returns the address that a placement new is given, or else allocates.
func (b *objectBuilder) storageFor(e *ast.New, size value) value {
	if placement := b.exprs.list(e.Placement); len(placement) == 1 && b.Decay(placement[0].typ).Kind == types.Pointer {
		return b.conv.rvalue(placement[0])
	}
	return b.calls.callIntrinsic("malloc", size)
}

func (b *objectBuilder) deleteExpr(e *ast.Delete) value {
	pointer := b.conv.scalar(b.exprs.expr(e.X))
	object := b.mem.pointee(pointer)
	c := b.classes.ClassOf(object.typ)
	switch traits := b.classes.TraitsOf(object.typ); {
	case traits.Opaque && (c == nil || !object.typ.Record.Defined), e.Array && traits.Destroyed:
		b.mem.invalidate(object)
	case traits.Destroyed || c != nil && c.Virtuals != nil:
		present, done := b.code.NewBlock(), b.code.NewBlock()
		b.code.Branch(pointer.op, present, done)
		b.code.Start(present)
		b.destroyDynamic(object)
		b.calls.callIntrinsic("free", pointer) // only here, or a path would free the members without destroying them
		b.code.Start(done)
		return b.mem.void()
	}
	b.calls.callIntrinsic("free", pointer)
	return b.mem.void()
}
