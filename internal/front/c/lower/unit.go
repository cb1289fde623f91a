package lower

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/front/described"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// A unitBuilder collects the functions and variables of a translation unit, each lowered once something uses it.
type unitBuilder struct {
	*types.Universe
	budget *budget.Budget
	api    *apiMatcher

	functions framework.Functions
	described map[*ir.Call]described.Site

	sema    sema.TranslationUnit
	pre     *pp.Result
	library *library.Library // nil for C

	out       *ir.Unit
	queue     []func()
	used      map[*sema.Function]bool
	lowered   map[*sema.Function]*ir.Func
	variables map[*sema.Global]*ir.Global
	vtables   map[*sema.Class]*ir.Global
	idle      []*builder
	members   memberValues
	generated generatedVariables

	memberNames map[*types.Field]string
	// opaqueStructs holds the names of the opaque types whose members have been used.
	opaqueStructs    map[string]bool
	redefined        map[string]bool // the macros that skipped branches define; nil until it is needed
	threadsCooperate func() bool
	openMP           directives
}

// lowerFunction lowers the body of fn, once, if it has one.
func (u *unitBuilder) lowerFunction(fn *sema.Function) {
	if u.lowered[fn] != nil {
		return
	}
	u.sema.Templates.FindOutsideDefinition(fn)
	if fn.Decl.Body == nil && !fn.Decl.Defaulted {
		return
	}
	out := &ir.Func{
		Name:     u.sema.Declarations.LinkName(fn),
		Display:  fn.Display(),
		Span:     fn.Decl.Name.Span(),
		Private:  fn.Private || fn.Instance && !fn.Instantiated,
		Main:     fn.IsMain(),
		Library:  fn.Scope.Library,
		Variadic: fn.Decl.Type.Variadic,
	}
	if fn.Scope.Generic && !fn.Scope.Library {
		out.Assumed = &evidence.Assumption{
			Kind: evidence.Template, Span: out.Span, Message: fmt.Sprintf("'%s' is used, with any template arguments", out.Display),
		}
	}
	u.lowered[fn] = out
	sig := u.sema.Signatures.SignatureOf(fn)
	deduced := sig.Deduce
	u.build(out, fn.Scope, func(b *builder) { b.body.lower(fn) })
	switch {
	case sig.Deduce:
		sig.Deduce, sig.Type.Elem = false, u.Void
	case deduced && sig.Type.Elem.IsAggregate():
		// Only now is it known that the function takes the address of its result.
		u.members.drop(out)
		u.build(out, fn.Scope, func(b *builder) { b.body.lower(fn) })
	}
	u.out.Funcs = append(u.out.Funcs, out)
}

// build fills out with what fill emits. If that fails, the function becomes a coverage gap.
func (u *unitBuilder) build(out *ir.Func, s *sema.Scope, fill func(*builder)) {
	b := u.idleBuilder()
	b.begin(out, frame{scope: s}, false)
	reason := u.budget.Guard(func() {
		fill(b)
		if b.code.IsOpen() {
			b.code.Emit(ir.Instr{Op: ir.Return})
		}
		b.jumps.ResolveGotos()
		b.code.Finish()
		u.idle = append(u.idle, b)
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

// mayChange notes that code which was not understood may assign the globals that it names.
func (u *unitBuilder) mayChange(tokens token.Range, s *sema.Scope) {
	u.queue = append(u.queue, func() {
		for name := range tokens.Idents() {
			if e := u.sema.Names.Lookup(name, s); e != nil && e.Kind == sema.GlobalEntity {
				e.Global.Changes++
			}
		}
	})
}

// use returns the name under which a function links, and makes its body part of the unit.
func (u *unitBuilder) use(fn *sema.Function) string {
	if !u.used[fn] && fn.Decl != nil {
		u.used[fn] = true
		u.queue = append(u.queue, func() { u.lowerFunction(fn) })
	}
	return u.sema.Declarations.LinkName(fn)
}

// useGlobal makes the definition of a variable part of the unit.
func (u *unitBuilder) useGlobal(g *sema.Global) {
	if u.variables[g] != nil || g.Decl == nil {
		return
	}
	out := &ir.Global{Name: g.Name, Display: g.Decl.Name.Ident, Span: g.Decl.Name.Span(), Private: g.Private, Shared: g.Shared}
	u.variables[g] = out
	u.queue = append(u.queue, func() {
		out.Type = g.Type.IR()
		u.out.Globals = append(u.out.Globals, out)
		if !g.Dynamic && (g.Decl.Init != nil || u.CPP && (sema.IsOpaque(g.Type) || u.sema.Classes.TraitsOf(g.Type).Constructed)) {
			out.Init = u.initialiser(g)
		}
		out.PerThread = g.Decl.Specs&ast.ThreadLocal != 0 || u.openMP.isThreadPrivate(g.Decl)
		if !out.PerThread && !g.Scope.Library && u.sema.Classes.TraitsOf(g.Type).Destroyed && holdsHandle(g.Type, map[*types.Record]bool{}) {
			out.Destroy = u.destroyer(g)
		}
	})
}

func (u *unitBuilder) initialiser(g *sema.Global) *ir.Func {
	out := &ir.Func{Name: g.Name + " initialiser", Display: g.Decl.Name.Ident, Span: g.Decl.Name.Span(), Private: true, Library: g.Scope.Library}
	u.build(out, g.Scope, func(b *builder) {
		b.code.At, b.frame.static = g.Decl.Range, true
		dst := b.mem.globalPlace(g)
		dst.name, dst.root = out.Display, nil
		b.inits.initVariable(dst, g.Decl.Init)
		b.lifetimes.EndTemps(0)
	})
	return out
}

func (u *unitBuilder) drain() {
	for i := 0; i < len(u.queue); i++ {
		u.budget.Guard(u.queue[i])
	}
	u.queue = u.queue[:0]
}

func (u *unitBuilder) vtableOf(c *sema.Class) *ir.Global {
	if table := u.vtables[c]; table != nil {
		return table
	}
	t := types.ArrayOf(u.VoidPtr, int64(len(c.Virtuals)))
	table := &ir.Global{Name: c.Scope.Prefix + sema.VTableField, Type: t.IR(), Private: true}
	table.Init = &ir.Func{Name: table.Name + " initialiser", Private: true, Library: true}
	u.vtables[c], u.out.Globals = table, append(u.out.Globals, table)
	u.build(table.Init, c.Scope, func(b *builder) {
		slots := value{typ: t, op: b.code.Compute(ir.Instr{Op: ir.GlobalAddr, Name: table.Name, Type: table.Type}), place: true}
		for i, fn := range c.Virtuals {
			b.mem.store(b.mem.element(slots, ir.K(int64(i))), b.calls.addressOfFunction(fn))
		}
	})
	return table
}

// idleBuilder returns a builder that is not at work. Lowering one function may need another, or a dry run.
func (u *unitBuilder) idleBuilder() *builder {
	if len(u.idle) == 0 {
		return newBuilder(u)
	}
	b := u.idle[len(u.idle)-1]
	u.idle = u.idle[:len(u.idle)-1]
	return b
}

// dryRun finds the type and any constant value of an expression, without emitting it.
func (u *unitBuilder) dryRun(e ast.Expr, s *sema.Scope, self value) value {
	b := u.idleBuilder()
	b.begin(&ir.Func{}, frame{scope: s, self: self}, true)
	v := b.exprs.expr(e)
	if v.list {
		b.arena.values = nil // the elements lie there
	}
	u.idle = append(u.idle, b)
	return v
}

// evaluate is a dry run for a declaration, where this is any object of the enclosing class.
func (u *unitBuilder) evaluate(e ast.Expr, s *sema.Scope) sema.Operand {
	var self value
	if c := s.EnclosingClass(); c != nil {
		self = value{typ: c.Type, place: true}
	}
	return u.dryRun(e, s, self).describe()
}
