package lower

import (
	"slices"
	"strconv"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// staticLocal declares a static variable of a function. One whose initialiser
// needs the function's variables is set when control first passes it.
func (b *variableBuilder) staticLocal(d *ast.VarDecl) {
	g := b.decls.DeclareGlobal(d, b.frame.scope)
	if g == nil || b.code.Dry {
		return
	}
	if fn := b.frame.fn; fn != nil && b.decls.HasExternalLinkage(fn) && d.Specs&ast.Extern == 0 {
		g.Shared = fn.Scope.Prefix + fn.Name + fn.Args + b.signatures.ParameterKey(fn) + d.Name.Ident + " " + strconv.Itoa(int(d.Name.First().Off))
	}
	if d.Init == nil || !b.mentionsLocals(d.Init) {
		return
	}
	g.Dynamic, g.Type = true, g.Type.WithConst(false)
	flag := &sema.Global{Name: b.decls.Unique("initialised"), Type: b.Bool, Decl: d, Scope: g.Scope, Private: true, Dynamic: true}
	if g.Shared != "" {
		flag.Shared = g.Shared + " initialised"
	}
	b.decls.Globals = append(b.decls.Globals, flag)
	first, done := b.code.NewBlock(), b.code.NewBlock()
	isSet, perhaps, unsure := b.mem.load(b.mem.globalPlace(flag)), b.code.NewBlock(), b.code.NewBlock()
	b.code.Branch(b.calls.callIntrinsic(ir.Holds, b.scalars.not(isSet)).op, first, unsure)
	b.code.Start(unsure)
	b.code.Branch(isSet.op, done, perhaps)
	// Where the analysis has lost the flag, what it knows of the variable is not of its time before construction.
	b.code.Start(perhaps)
	b.mem.invalidate(b.mem.globalPlace(g))
	b.code.Start(first)
	b.mem.store(b.mem.globalPlace(flag), ir.K(1))
	mark, dst := b.lifetimes.MarkTemps(), b.mem.globalPlace(g)
	dst.name = d.Name.Ident
	b.inits.initVariable(dst, d.Init)
	b.lifetimes.EndTemps(mark)
	b.code.Start(done)
}

func (b *variableBuilder) mentionsLocals(e ast.Expr) bool {
	if !b.CPP {
		return false
	}
	for name := range e.Tokens().Idents() {
		if e := b.names.Lookup(name, b.frame.scope); e != nil && !e.Known && (e.Kind == sema.LocalEntity || e.Kind == sema.FieldEntity) {
			return true
		}
	}
	return false
}

// destroyer returns the function that destroys a variable of static duration.
func (u *unitBuilder) destroyer(g *sema.Global) *ir.Func {
	out := &ir.Func{Name: g.Name + " destructor", Display: g.Decl.Name.Ident, Span: g.Decl.Name.Span(), Private: true}
	u.build(out, g.Scope, func(b *builder) {
		b.code.At = g.Decl.Name.Range
		object := b.mem.globalPlace(g)
		object.root = nil // this is no assignment
		b.objects.destroy(object)
	})
	return out
}

// holdsHandle reports whether a handle can be reached from a value of a type.
func holdsHandle(t *types.Type, seen map[*types.Record]bool) bool {
	switch {
	case t.Kind == types.Pointer || t.Kind == types.Array:
		return holdsHandle(t.Elem, seen)
	case t.Kind != types.Class || seen[t.Record]:
		return t.Kind == types.Handle
	}
	seen[t.Record] = true
	return slices.ContainsFunc(t.Record.Fields, func(f *types.Field) bool { return holdsHandle(f.Type, seen) })
}
