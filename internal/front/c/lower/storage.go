package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// globalPlace returns the storage of a variable, which for a reference holds an address.
func (b *memoryBuilder) globalPlace(g *sema.Global) value {
	if b.code.Dry {
		return value{typ: g.Type, place: true}
	}
	b.unit.useGlobal(g)
	address := b.code.Compute(ir.Instr{Op: ir.GlobalAddr, Name: g.Name, Type: g.Type.IR()})
	return value{typ: g.Type, op: address, place: true, root: g}
}

func (b *memoryBuilder) localPlace(index int32, t *types.Type) value {
	return value{typ: t, op: b.code.LocalAddress(index), place: true, name: b.code.Locals[index].Name}
}

// allocate gives a local its storage. size is needed only for an array of variable length.
func (b *objectBuilder) allocate(index int32, t *types.Type, size ir.Operand) value {
	if b.code.Dry {
		return value{typ: t, place: true}
	}
	if !t.HasSize() && size.Reg == 0 {
		size = b.mem.unknown(b.SizeT).op
	}
	b.code.Emit(ir.Instr{Op: ir.Declare, Index: index, A: size})
	v := b.mem.localPlace(index, t)
	b.invalidateOpaque(v)
	return v
}

// invalidateOpaque makes new storage unknown rather than uninitialised if its type
// hides members, which constructors and copies may set unseen.
func (b *objectBuilder) invalidateOpaque(v value) {
	switch {
	case b.CPP && sema.IsOpaque(v.typ):
		b.mem.invalidate(v) // its destructor may release what is put in it
	case b.classes.TraitsOf(v.typ).Opaque:
		b.calls.callIntrinsic(ir.Writes, b.conv.addressOf(v), b.mem.unknown(b.SizeT))
	}
}

// newVariable makes a variable that lives to the end of the scope. It does not bind the name.
func (b *objectBuilder) newVariable(name *ast.Name, t *types.Type, size ir.Operand) (*sema.Entity, value) {
	index := b.code.NewLocal(name, t)
	b.lifetimes.Push(&emit.Cleanup{Local: index})
	e := &sema.Entity{Kind: sema.LocalEntity, Type: t, Local: &sema.Local{Owner: b.code.Func, Index: index, Size: size}}
	return e, b.allocate(index, t, size)
}

// newTemp makes an object that lives to the end of the full expression.
func (b *objectBuilder) newTemp(t *types.Type) value {
	if b.frame.static {
		return b.lastingObject(t)
	}
	c := &emit.Cleanup{Local: b.code.NewLocal(nil, t)}
	v := b.allocate(c.Local, t, ir.Operand{})
	if !b.code.Dry && !b.classes.TraitsOf(t).Opaque {
		b.lifetimes.AllowRedirect(c)
	}
	b.lifetimes.AddTemps(c)
	v.expiring, v.temp = true, c
	return v
}

// lastingObject makes an object that outlives the expression, as a compound literal does.
func (b *objectBuilder) lastingObject(t *types.Type) value {
	if !b.frame.static {
		return b.allocate(b.code.NewLocal(nil, t), t, ir.Operand{})
	}
	size := b.mem.sizeOf(t, "", ir.OtherForm)
	address := b.code.Compute(ir.Instr{Op: ir.Alloc, A: size.op, Type: b.code.Type(t)})
	return value{typ: t, op: address, place: true, expiring: true, temp: &emit.Cleanup{Gone: true}}
}

// constructed notes that a temporary now holds an object to be destroyed, and returns it.
func constructed(v value) value {
	v.temp.Destroy = v.typ
	return v
}
