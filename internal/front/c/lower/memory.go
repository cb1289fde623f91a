package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A memoryBuilder emits addresses, loads and stores. It runs none of the program's functions.
type memoryBuilder struct {
	*types.Universe
	code    *emit.Code
	classes *sema.Classes
	names   *sema.Names
	unit    *unitBuilder
}

// changed notes that a global or a member may be assigned.
func (b *memoryBuilder) changed(v value) {
	if v.field != nil && v.place {
		b.unit.members.expose(v.field)
	}
	if v.root != nil && v.place {
		v.root.Changes++
	}
}

// onlyRead takes back the doubt that addressOf cast on a global.
func onlyRead(pointer value) {
	if pointer.root != nil && !pointer.place {
		pointer.root.Changes--
	}
}

func (b *memoryBuilder) placeSpan(v value) source.Span {
	if v.node == nil {
		return source.Span{}
	}
	return b.code.SpanOf(v.node.Tokens())
}

func (b *memoryBuilder) load(v value) value {
	if v.bits != nil {
		return b.loadBits(v)
	}
	if b.hidesMembers(v.typ) {
		b.invalidate(v)
	}
	op := b.code.Compute(ir.Instr{Op: ir.Load, A: v.op, Type: b.code.Type(v.typ), Name: v.name, Span: b.placeSpan(v)})
	b.unit.members.note(b.code, v, op, true)
	return value{typ: v.typ, op: op, known: v.known, k: v.k, name: v.name, node: v.node, written: v.written, unsettled: v.unsettled}
}

func (b *memoryBuilder) store(dst value, src ir.Operand) {
	if dst.bits != nil {
		b.storeBits(dst, src)
		return
	}
	b.unit.members.note(b.code, dst, src, false)
	dst.field = nil
	b.changed(dst)
	if b.hidesMembers(dst.typ) {
		b.invalidate(dst)
	}
	b.code.Emit(ir.Instr{Op: ir.Store, A: dst.op, B: src, Type: b.code.Type(dst.typ), Name: dst.name, Span: b.placeSpan(dst)})
}

func (b *memoryBuilder) copyBytes(dst, src value) {
	b.changed(dst)
	if !b.code.Dry {
		b.code.Emit(ir.Instr{Op: ir.Copy, A: dst.op, B: src.op, C: ir.K(dst.typ.Stride()), Type: dst.typ.IR(), Name: cmp.Or(dst.name, src.name)})
	}
	if b.hidesMembers(dst.typ) {
		b.invalidate(dst, src)
	}
}

func (b *memoryBuilder) zero(dst value) {
	size := dst.size
	if size.Reg == 0 && !b.code.Dry {
		size = ir.K(dst.typ.Stride())
	}
	b.code.Emit(ir.Instr{Op: ir.Zero, A: dst.op, B: size})
}

// referent returns what a place of reference type refers to, and any other place as it is.
func (b *memoryBuilder) referent(v value) value {
	if !v.typ.IsRef() {
		return v
	}
	return value{typ: v.typ.Elem, op: b.load(v).op, place: true, name: v.name}
}

// hidesMembers reports whether a value of type t has parts that a copy of its bytes misses.
func (b *memoryBuilder) hidesMembers(t *types.Type) bool {
	if sema.IsOpaque(t) {
		return b.unit.opaqueStructs[t.Base]
	}
	return t.IsAggregate() && b.classes.TraitsOf(t).Opaque
}
