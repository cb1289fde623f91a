package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *builder) declStmt(s *ast.DeclStmt) {
	for _, decl := range s.Decls {
		switch d := decl.(type) {
		case *ast.VarDecl:
			b.variable(d)
		case *ast.Bad, *ast.MacroDecl:
			b.notUnderstood(d)
		default:
			b.declare(d, b.scope)
		}
	}
}

func (b *builder) variable(d *ast.VarDecl) {
	b.at = d.Range
	switch {
	case d.Specs&ast.Extern != 0:
		b.declareGlobal(d, b.scope)
		return
	case d.Specs&(ast.Static|ast.ThreadLocal) != 0:
		b.staticLocal(d)
		return
	}
	mark := len(b.temps)
	if b.isDeduced(d.Type, b.scope) && d.Init != nil {
		b.defineFrom(d, b.expr(d.Init), mark)
		return
	}
	t := b.completeArray(b.resolve(d.Type, b.scope), d.Init, b.scope)
	if d.Init != nil && (t.IsRef() || b.cpp && t.Kind == types.Class) {
		b.defineFrom(d, b.expr(d.Init), mark)
		return
	}
	if d.Name == nil || t.Kind == types.Func {
		return
	}
	var size ir.Operand
	if !t.HasSize() && t.Kind == types.Array && t.Len != types.NoLen {
		size = b.arrayBytes(d.Type)
	}
	t = t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
	e, dst := b.newVariable(d.Name, t, size)
	b.scope.bind(d.Name.Ident, e)
	dst.size, dst.node = size, d.Name
	e.noteConstant(b.initVariable(dst, d.Init))
	e.local.cleanup.destroy = t
	b.endTemps(mark)
	b.addCleanupCall(d, e)
}

// addCleanupCall has the function of __attribute__((cleanup(f))) called with the variable's address when it dies.
func (b *builder) addCleanupCall(d *ast.VarDecl, variable *entity) {
	attr := d.Attrs.Find("cleanup")
	if attr == nil || len(attr.Args) != 1 {
		return
	}
	if name, ok := asExpr(attr.Args[0]).(*ast.Name); ok {
		function := b.lookupName(name, b.scope)
		b.live = b.live.push(&cleanup{run: func() {
			if function == nil || function.kind == functionEntity {
				b.callByName(function, name, []value{b.addressOf(b.entityValue(variable, d.Name.Ident))}, site{})
			}
		}})
	}
}

// noteConstant remembers the value of a const integer, for array lengths and template arguments.
func (e *entity) noteConstant(init value) {
	if init = init.single(); init.known && e.typ.Const && e.typ.IsInteger() {
		e.known, e.k = true, e.typ.Wrap(init.k)
	}
}

// initVariable gives a variable its first value. It returns the initialiser, if that was lowered.
func (b *builder) initVariable(dst value, init ast.Expr) value {
	if init == nil {
		b.defaultInit(dst)
		return value{}
	}
	if b.initTable(dst, init) {
		return value{}
	}
	v := b.expr(init)
	b.initialise(dst, v)
	return v
}

// defineAs declares a variable whose first value is already lowered.
func (b *builder) defineAs(d *ast.VarDecl, init value) { b.defineFrom(d, init, len(b.temps)) }

// defineFrom declares a variable whose initialiser made the temporaries from mark on.
func (b *builder) defineFrom(d *ast.VarDecl, init value, mark int) {
	var t *types.Type
	if b.isDeduced(d.Type, b.scope) {
		t = b.deduceType(d.Type, init, b.scope)
	} else {
		t = b.resolve(d.Type, b.scope)
	}
	if d.Bindings != nil && !t.IsRef() && init.typ.Kind == types.Array {
		t = init.typ
	}
	t = t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
	e := b.define(d.Name, t, init)
	if t.IsRef() || b.listElement(t) != nil {
		b.keepTemps(mark)
	}
	b.endTemps(mark)
	if d.Bindings != nil {
		b.decompose(b.entityValue(e, ""), d.Bindings)
	}
}

// define makes a variable. A temporary of its type becomes the variable, without a copy.
func (b *builder) define(name *ast.Name, t *types.Type, init value) *entity {
	var e *entity
	if made := init.single(); made.temp != nil && !made.temp.gone && t.IsAggregate() && types.Same(made.typ, t) {
		made.temp.gone = true
		b.live = b.live.push(&cleanup{local: made.temp.local})
		e = &entity{kind: localEntity, typ: t, local: &local{owner: b.out, index: made.temp.local, cleanup: b.live}}
		if entry := &b.locals[made.temp.local]; name != nil {
			entry.Name, entry.Span = name.Ident, b.spanOf(name.Range)
		}
	} else {
		var dst value
		e, dst = b.newVariable(name, t, ir.Operand{})
		if name != nil {
			dst.node = name
		}
		b.initialise(dst, init)
	}
	e.local.cleanup.destroy = t
	e.noteConstant(init)
	if name != nil {
		b.scope.bind(name.Ident, e)
	}
	return e
}

// decompose declares structured bindings as references to the parts of an object.
func (b *builder) decompose(whole value, names []*ast.Name) {
	for i, name := range names {
		part := b.binding(whole, i, len(names))
		b.define(name, b.RefTo(part.typ, false), part)
	}
}

func (b *builder) binding(whole value, i, count int) value {
	if whole.typ.Kind == types.Array {
		return b.element(whole, ir.K(int64(i)))
	}
	c := b.classOf(whole.typ)
	switch {
	case c == nil:
	case c.scope.library && c.name != "pair":
		get := stdName("get")
		get.Args = []ast.Node{&ast.IntLit{Value: uint64(i)}}
		if v := b.name(get); v.callee != nil {
			return b.callOverloads(v.callee, []value{whole}, site{})
		}
	case len(c.typ.Record.Fields) == count:
		return b.follow(b.part(whole, 0, c.typ.Record.Fields[i]))
	}
	b.forget(whole)
	return b.unknownPlace(b.Unknown)
}
