package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A local is the storage of a variable in a function.
type local struct {
	owner   *ir.Func
	index   int32
	size    ir.Operand // of an array whose length is not constant
	cleanup *cleanup
}

// A cleanup is what must happen when a variable or temporary dies. Those of
// variables form a list, innermost first, whose tails outer scopes share.
type cleanup struct {
	next    *cleanup
	depth   int
	local   int32
	destroy *types.Type // set once an object has been constructed
	run     func()      // stands instead of a local
	gone    bool        // a temporary that has become something else
	// declaredAt is where the code takes the address of a temporary, just after declaring it, or 0.
	declaredAt int
}

func (c *cleanup) push(top *cleanup) *cleanup {
	top.next, top.depth = c, c.height()+1
	return top
}

func (c *cleanup) height() int {
	if c == nil {
		return 0
	}
	return c.depth
}

func (b *builder) newLocal(name *ast.Name, t *types.Type) int32 {
	entry := ir.Local{Name: name.String(), Type: b.irType(t), Span: b.spanOf(b.at)}
	if name != nil {
		entry.Span = b.spanOf(name.Range)
	}
	b.locals = append(b.locals, entry)
	return int32(len(b.locals) - 1)
}

func (b *builder) localPlace(index int32, t *types.Type) value {
	return value{typ: t, op: b.localAddress(index), place: true, name: b.locals[index].Name}
}

// localAddress returns a register with the address of a local. One that the block has lately set serves again.
func (b *builder) localAddress(index int32) ir.Operand {
	const reach = 32
	for i := len(b.code) - 1; i >= max(len(b.code)-reach, 0); i-- {
		in := &b.code[i]
		if in.Op >= ir.Jump || in.Index == index && (in.Op == ir.Declare || in.Op == ir.EndScope) {
			break
		}
		if in.Index == index && in.Op == ir.LocalAddr {
			return ir.R(in.Dst)
		}
	}
	return b.compute(ir.Instr{Op: ir.LocalAddr, Index: index})
}

// allocate gives a local its storage. size is needed only for an array of variable length.
func (b *builder) allocate(index int32, t *types.Type, size ir.Operand) value {
	if b.dry {
		return value{typ: t, place: true}
	}
	if !t.HasSize() && size.Reg == 0 {
		size = b.unknown(b.SizeT).op
	}
	b.emit(ir.Instr{Op: ir.Declare, Index: index, A: size})
	v := b.localPlace(index, t)
	b.forgetOpaque(v)
	return v
}

// forgetOpaque makes new storage unknown rather than uninitialised if its type
// hides members, which constructors and copies may set unseen.
func (b *builder) forgetOpaque(v value) {
	switch {
	case b.cpp && isOpaque(v.typ):
		b.forget(v) // its destructor may release what is put in it
	case b.traitsOf(v.typ).opaque:
		b.callIntrinsic(ir.Writes, b.addressOf(v), b.unknown(b.SizeT))
	}
}

// newVariable makes a variable that lives to the end of the scope. It does not bind the name.
func (b *builder) newVariable(name *ast.Name, t *types.Type, size ir.Operand) (*entity, value) {
	index := b.newLocal(name, t)
	b.live = b.live.push(&cleanup{local: index})
	e := &entity{kind: localEntity, typ: t, local: &local{owner: b.out, index: index, size: size, cleanup: b.live}}
	return e, b.allocate(index, t, size)
}

// newTemp makes an object that lives to the end of the full expression.
func (b *builder) newTemp(t *types.Type) value {
	if b.static {
		return b.lasting(t)
	}
	c := &cleanup{local: b.newLocal(nil, t)}
	v := b.allocate(c.local, t, ir.Operand{})
	if !b.dry && !b.traitsOf(t).opaque {
		c.declaredAt = len(b.code) - 1
	}
	b.temps = append(b.temps, c)
	v.expiring, v.temp = true, c
	return v
}

// lasting makes an object that outlives the expression, as a compound literal does.
func (b *builder) lasting(t *types.Type) value {
	if !b.static {
		return b.allocate(b.newLocal(nil, t), t, ir.Operand{})
	}
	size := b.sizeOf(t, "")
	address := b.compute(ir.Instr{Op: ir.Alloc, A: size.op, Type: b.irType(t)})
	return value{typ: t, op: address, place: true, expiring: true, temp: &cleanup{gone: true}}
}

// constructed notes that a temporary now holds an object to be destroyed, and returns it.
func constructed(v value) value {
	v.temp.destroy = v.typ
	return v
}

// redirect has a temporary built at another address, whose owner will destroy it.
func (b *builder) redirect(temp *cleanup, address ir.Operand) {
	taken := &b.code[temp.declaredAt]
	*taken = ir.Instr{Op: ir.Move, Dst: taken.Dst, A: address}
	b.code[temp.declaredAt-1], temp.gone = removed, true
}

// endTemps ends the temporaries made since len(b.temps) was mark.
func (b *builder) endTemps(mark int) {
	for len(b.temps) > mark {
		last := b.temps[len(b.temps)-1]
		b.temps = b.temps[:len(b.temps)-1]
		b.runCleanup(last, true)
	}
}

// keepTemps lets the temporaries made since mark live to the end of the scope.
func (b *builder) keepTemps(mark int) {
	for _, temp := range b.temps[mark:] {
		b.live = b.live.push(temp)
	}
	b.temps = b.temps[:mark]
}

func (b *builder) runCleanup(c *cleanup, endScope bool) {
	switch {
	case c.gone || !b.open:
	case c.run != nil:
		c.run()
	default:
		if c.destroy != nil && b.traitsOf(c.destroy).destroyed {
			b.destroy(b.localPlace(c.local, c.destroy))
		}
		if endScope {
			b.emit(ir.Instr{Op: ir.EndScope, Index: c.local})
		}
	}
}

// unwind emits the cleanups of the variables that are live here but not at outer.
func (b *builder) unwind(outer *cleanup, endScope bool) {
	for c := b.live; c != outer && c != nil; c = c.next {
		b.runCleanup(c, endScope)
	}
}

// transfer goes from the variables live at one point to those live at another.
// A jump past a declaration leaves its variable uninitialised.
func (b *builder) transfer(from *cleanup, to *exit) {
	entered := to.live
	for from != entered {
		if from.height() >= entered.height() {
			b.runCleanup(from, true)
			from = from.next
			continue
		}
		if entered.run == nil && !entered.gone && b.open {
			b.emit(ir.Instr{Op: ir.Declare, Index: entered.local, A: b.sizeIfUnknown(entered.local)})
		}
		entered = entered.next
	}
	b.jump(to.block)
}

func (b *builder) sizeIfUnknown(index int32) ir.Operand {
	if b.locals[index].Type.Size > 0 {
		return ir.Operand{}
	}
	return b.unknown(b.SizeT).op
}

// scoped lowers body in a scope of its own, which ends with the last token of n.
func (b *builder) scoped(n ast.Node, body func()) {
	scope, live := b.scope, b.live
	b.scope = scope.child()
	body()
	b.at = closing(n)
	b.unwind(live, true)
	b.scope, b.live = scope, live
}
