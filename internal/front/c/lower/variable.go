package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A variableBuilder lowers the declarations in a block.
type variableBuilder struct {
	*types.Universe
	code       *emit.Code
	lifetimes  *emit.Lifetimes
	classes    *sema.Classes
	names      *sema.Names
	resolver   *sema.Resolver
	signatures *sema.Signatures
	templates  *sema.Templates
	decls      *sema.Declarations

	frame   *frame
	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	calls   *callBuilder
	objects *objectBuilder
	inits   *initBuilder
	idents  *nameBuilder
	exprs   *exprBuilder
}

func (b *variableBuilder) declStmt(s *ast.DeclStmt) {
	for _, decl := range s.Decls {
		switch d := decl.(type) {
		case *ast.VarDecl:
			b.variable(d)
		case *ast.Bad, *ast.MacroDecl:
			b.idents.notUnderstood(d)
		default:
			b.decls.Declare(d, b.frame.scope)
		}
	}
}

func (b *variableBuilder) variable(d *ast.VarDecl) {
	b.code.At = d.Range
	switch {
	case d.Specs&ast.Extern != 0:
		b.decls.DeclareGlobal(d, b.frame.scope)
		return
	case d.Specs&(ast.Static|ast.ThreadLocal) != 0:
		b.staticLocal(d)
		return
	}
	mark := b.lifetimes.MarkTemps()
	if b.templates.IsDeduced(d.Type, b.frame.scope) && d.Init != nil {
		b.defineFrom(d, b.exprs.expr(d.Init), mark)
		return
	}
	t := b.resolver.CompleteArray(b.resolver.Resolve(d.Type, b.frame.scope), d.Init, b.frame.scope)
	if d.Init != nil && (t.IsRef() || b.CPP && t.Kind == types.Class) {
		b.defineFrom(d, b.exprs.expr(d.Init), mark)
		return
	}
	if d.Name == nil || t.Kind == types.Func {
		return
	}
	var size ir.Operand
	if !t.HasSize() && t.Kind == types.Array && t.Len != types.NoLen {
		size = b.exprs.arrayBytes(d.Type)
	}
	t = t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
	e, dst := b.objects.newVariable(d.Name, t, size)
	b.frame.scope.Bind(d.Name.Ident, e)
	dst.size, dst.node = size, d.Name
	e.NoteConstant(b.inits.initVariable(dst, d.Init).describe())
	b.lifetimes.CleanupOf(e.Local.Index).Destroy = t
	b.lifetimes.EndTemps(mark)
	b.addCleanupCall(d, e)
}

// addCleanupCall has the function of __attribute__((cleanup(f))) called with the variable's address when it dies.
func (b *variableBuilder) addCleanupCall(d *ast.VarDecl, variable *sema.Entity) {
	attr := d.Attrs.Find("cleanup")
	if attr == nil || len(attr.Args) != 1 {
		return
	}
	if name, ok := sema.AsExpr(attr.Args[0]).(*ast.Name); ok {
		function := b.resolver.LookupName(name, b.frame.scope)
		b.lifetimes.Push(&emit.Cleanup{Run: func() {
			if function == nil || function.Kind == sema.FunctionEntity {
				b.calls.callByName(function, name, []value{b.conv.addressOf(b.idents.entityValue(variable, d.Name.Ident))}, callSite{})
			}
		}})
	}
}

// defineAs declares a variable whose first value is already lowered.
func (b *variableBuilder) defineAs(d *ast.VarDecl, init value) {
	b.defineFrom(d, init, b.lifetimes.MarkTemps())
}

// defineFrom declares a variable whose initialiser made the temporaries from mark on.
func (b *variableBuilder) defineFrom(d *ast.VarDecl, init value, mark int) {
	var t *types.Type
	if b.templates.IsDeduced(d.Type, b.frame.scope) {
		t = b.templates.DeduceType(d.Type, init.describe(), b.frame.scope)
	} else {
		t = b.resolver.Resolve(d.Type, b.frame.scope)
	}
	if d.Bindings != nil && !t.IsRef() && init.typ.Kind == types.Array {
		t = init.typ
	}
	t = t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
	e := b.define(d.Name, t, init)
	if t.IsRef() || b.classes.ListElement(t) != nil {
		b.lifetimes.KeepTemps(mark)
	}
	b.lifetimes.EndTemps(mark)
	if d.Bindings != nil {
		b.decompose(b.idents.entityValue(e, ""), d.Bindings)
	}
}

// define makes a variable. A temporary of its type becomes the variable, without a copy.
func (b *variableBuilder) define(name *ast.Name, t *types.Type, init value) *sema.Entity {
	var e *sema.Entity
	if made := init.single(); made.temp != nil && !made.temp.Gone && t.IsAggregate() && types.Same(made.typ, t) {
		made.temp.Gone = true
		b.lifetimes.Push(&emit.Cleanup{Local: made.temp.Local})
		e = &sema.Entity{Kind: sema.LocalEntity, Type: t, Local: &sema.Local{Owner: b.code.Func, Index: made.temp.Local}}
		if entry := &b.code.Locals[made.temp.Local]; name != nil {
			entry.Name, entry.Span = name.Ident, b.code.SpanOf(name.Range)
		}
	} else {
		var dst value
		e, dst = b.objects.newVariable(name, t, ir.Operand{})
		if name != nil {
			dst.node = name
		}
		b.inits.initialise(dst, init)
	}
	b.lifetimes.CleanupOf(e.Local.Index).Destroy = t
	e.NoteConstant(init.describe())
	if name != nil {
		b.frame.scope.Bind(name.Ident, e)
	}
	return e
}

// decompose declares structured bindings as references to the parts of an object.
func (b *variableBuilder) decompose(whole value, names []*ast.Name) {
	for i, name := range names {
		part := b.binding(whole, i, len(names))
		b.define(name, b.RefTo(part.typ, false), part)
	}
}

func (b *variableBuilder) binding(whole value, i, count int) value {
	if whole.typ.Kind == types.Array {
		return b.mem.element(whole, ir.K(int64(i)))
	}
	c := b.classes.ClassOf(whole.typ)
	switch {
	case c == nil:
	case c.Scope.Library && c.Name != "pair":
		get := sema.StdName("get")
		get.Args = []ast.Node{&ast.IntLit{Value: uint64(i)}}
		if v := b.idents.name(get); v.callee != nil {
			return b.calls.callOverloads(v.callee, []value{whole}, callSite{})
		}
	case len(c.Type.Record.Fields) == count:
		return b.mem.referent(b.mem.part(whole, 0, c.Type.Record.Fields[i]))
	}
	b.mem.invalidate(whole)
	return b.mem.unknownPlace(b.Unknown)
}
