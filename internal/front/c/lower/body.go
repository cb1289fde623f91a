package lower

import (
	"fmt"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// resultName is the hidden first parameter that holds the address of an aggregate result.
const resultName = "(result)"

// lowerFunction lowers the body of fn, once, if it has one.
func (u *unit) lowerFunction(fn *function) {
	if fn.out != nil {
		return
	}
	u.findOutsideDefinition(fn)
	if fn.decl.Body == nil && !fn.decl.Defaulted {
		return
	}
	fn.out = &ir.Func{
		Name:     u.linkName(fn),
		Display:  fn.display(),
		Span:     fn.decl.Name.Span(),
		Private:  fn.private || fn.instance,
		Main:     fn.isMain(),
		Library:  fn.scope.library,
		Variadic: fn.decl.Type.Variadic,
	}
	sig := u.signatureOf(fn)
	deduced := sig.deduce
	u.build(fn.out, fn.scope, func(b *builder) { b.body(fn) })
	switch {
	case sig.deduce:
		sig.deduce, sig.typ.Elem = false, u.Void
	case deduced && sig.typ.Elem.IsAggregate():
		// Only now is it known that the function takes the address of its result.
		u.build(fn.out, fn.scope, func(b *builder) { b.body(fn) })
	}
	u.out.Funcs = append(u.out.Funcs, fn.out)
}

// build fills out with what fill emits. If that fails, the function becomes a coverage gap.
func (u *unit) build(out *ir.Func, s *scope, fill func(*builder)) {
	out.Params = nil
	b := u.newBuilder(out, s)
	reason := u.guard(func() {
		fill(b)
		b.finish()
		b.retire()
	})
	if reason == "" {
		return
	}
	havoc := ir.Instr{Op: ir.Havoc, Span: out.Span, Name: fmt.Sprintf("'%s' was not analysed: %s", out.Display, reason)}
	for i := range out.Params {
		havoc.Args = append(havoc.Args, ir.R(ir.Reg(i+1)))
	}
	result := ir.Reg(len(out.Params) + 1)
	out.Regs, out.Locals = int(result), nil
	out.Blocks = []ir.Block{{Instrs: []ir.Instr{
		havoc,
		{Op: ir.Unknown, Dst: result},
		{Op: ir.Return, Args: []ir.Operand{ir.R(result)}},
	}}}
}

func (b *builder) body(fn *function) {
	b.fn, b.at = fn, fn.decl.Name.Range
	b.reserveCode(min(len(fn.decl.Range)*2/3, maxInstrs)) // enough for most C
	b.receiveParameters()
	switch fn.role {
	case constructor:
		b.initMembers(b.self, fn.decl.Inits, nil)
	case destructor:
		b.live = b.live.push(&cleanup{run: func() { b.destroyMembers(b.self) }})
	}
	if body := fn.decl.WholeBody(); body != nil {
		for _, s := range body.Stmts {
			b.stmt(s)
		}
		b.at = closing(body)
	}
	if !b.open {
		return
	}
	b.unwind(nil, false)
	switch result := fn.sig.typ.Elem; {
	case b.out.Main:
		b.emit(ir.Instr{Op: ir.Return, Args: []ir.Operand{ir.K(0)}})
	case result.Kind != types.Void && !result.IsAggregate() && !fn.sig.deduce:
		b.emit(ir.Instr{Op: ir.Return, Args: []ir.Operand{b.unknown(result).op}})
	default:
		b.emit(ir.Instr{Op: ir.Return})
	}
}

func (b *builder) parameter(name string, t *types.Type) ir.Operand {
	b.out.Params = append(b.out.Params, ir.Param{Name: name, Type: t.IR()})
	return b.newReg()
}

// receiveParameters copies the parameters to locals. The callee destroys those passed by value.
func (b *builder) receiveParameters() {
	fn, sig := b.fn, b.fn.sig
	if result := sig.typ.Elem; result.IsAggregate() {
		b.result = value{typ: result, op: b.parameter(resultName, b.PointerTo(result)), place: true}
	}
	if fn.owner != nil {
		t := fn.owner.typ.WithConst(fn.decl.Type.Const)
		b.self = value{typ: t, op: b.parameter("this", b.PointerTo(t)), place: true}
	}
	names, incoming := make([]*ast.Name, len(sig.origin)), make([]ir.Operand, len(sig.origin))
	for i, t := range sig.typ.Params {
		if t.IsAggregate() {
			t = b.PointerTo(t)
		}
		names[i] = fn.decl.Type.Params[sig.origin[i]].Name
		incoming[i] = b.parameter(names[i].String(), t)
	}
	b.scope = parameterScope(fn.decl.Type, sig, fn.scope, func(i int) *entity {
		t := sig.typ.Params[i]
		e, dst := b.newVariable(names[i], t, ir.Operand{})
		b.locals[e.local.index].ByValue = !t.IsRef()
		if t.IsAggregate() {
			b.copyBytes(dst, value{typ: t, op: incoming[i], place: true})
			b.live.destroy = t
		} else {
			b.store(dst, incoming[i])
		}
		return e
	})
	b.scope.private, b.prologue = true, len(b.code)
}

func (b *builder) returnStmt(s *ast.Return) {
	var results []ir.Operand
	var moved *cleanup
	mark := len(b.temps)
	if s.X != nil && b.fn != nil {
		v, sig := b.expr(s.X), b.fn.sig
		if sig.deduce {
			sig.deduce, sig.typ.Elem = false, b.deduceAuto(b.fn.decl.Type.Result, v, b.scope)
		}
		switch t := sig.typ.Elem; {
		case t.IsAggregate():
			moved = b.returnAggregate(v, s.X)
		case t.IsRef():
			results = []ir.Operand{b.bind(v, t)}
		case t.Kind != types.Void:
			results = []ir.Operand{b.convert(v, t).op}
		}
	}
	b.endTemps(mark)
	for c := b.live; c != nil; c = c.next {
		if c != moved {
			b.runCleanup(c, false)
		}
	}
	b.emit(ir.Instr{Op: ir.Return, Args: results})
}

// returnAggregate builds the result in the caller's memory. As compilers do, it elides
// the copy of a temporary or a local, and returns the cleanup of a local that has moved.
func (b *builder) returnAggregate(v value, x ast.Expr) *cleanup {
	if b.result.typ == nil {
		return nil
	}
	if b.isTwin(v.typ, b.result.typ) {
		v.typ = b.result.typ
	}
	if !v.list && types.Same(v.typ, b.result.typ) {
		if v.temp != nil && v.temp.declaredAt > 0 {
			b.redirect(v.temp, b.result.op)
			return nil
		}
		if name, ok := ast.Unparen(x).(*ast.Name); ok {
			if e := b.lookupName(name, b.scope); e != nil && e.kind == localEntity && e.local.owner == b.out && !e.typ.IsRef() {
				b.copyBytes(b.result, v)
				return e.local.cleanup
			}
		}
	}
	b.initialise(b.result, v)
	return nil
}

// isTwin reports whether t is the local class that an earlier lowering of the body deduced as its result.
func (b *builder) isTwin(t, result *types.Type) bool {
	c, deduced := b.classOf(t), b.classOf(result)
	return c != nil && deduced != nil && c.definition != nil && c.definition == deduced.definition && hasAuto(b.fn.decl.Type.Result)
}

// closing returns the last token of a node, which is where its variables die.
func closing(n ast.Node) token.Range {
	tokens := n.Tokens()
	return tokens[max(len(tokens)-1, 0):]
}
