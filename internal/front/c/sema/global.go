package sema

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A Global is a variable of static duration.
type Global struct {
	Name    string
	Type    *types.Type
	Decl    *ast.VarDecl // the definition, or nil
	Scope   *Scope       // of the definition
	Private bool
	Shared  string // see ir.Global
	// Dynamic marks a static local that is initialised where it is declared.
	Dynamic bool
	// Changes counts the stores to it, and the uses of its address that may lead to one.
	Changes int

	evaluated, known bool
	k                int64
}

// DeclareGlobal enters a variable of static duration. It returns nil if d declares none.
func (ds *Declarations) DeclareGlobal(d *ast.VarDecl, s *Scope) *Global {
	if d.Name == nil {
		return nil
	}
	if d.Name.Scope != nil {
		if s = ds.resolver.Qualifier(d.Name, s); s == nil {
			return nil
		}
	}
	t, home := ds.globalType(d, s), s.home()
	if t.Kind == types.Func {
		return nil
	}
	g := ds.globalNamed(d, home)
	inClass := home.Class != nil && d.Name.Scope == nil
	defines := d.Init != nil || d.Specs&ast.Extern == 0 && (!inClass || d.Specs&ast.Inline != 0 || s.Library)
	if g.Type == nil || defines && (t.Kind != types.Array || t.Len != types.NoLen) {
		g.Type = t
	}
	if g.Decl == nil && defines || d.Init != nil {
		g.Decl, g.Scope = d, s
		g.setLinkage(inClass, ds.CPP && t.Const)
	}
	home.Bind(d.Name.Ident, &Entity{Kind: GlobalEntity, Type: g.Type, Global: g})
	return g
}

// setLinkage says which units see a variable that has just been defined.
func (g *Global) setLinkage(inClass, cppConstant bool) {
	specs, home := g.Decl.Specs, g.Scope.home()
	earlier := home.Own(g.Decl.Name.Ident)
	extern := specs&ast.Extern != 0 || earlier != nil && earlier.Global == g
	internal := cppConstant && !extern && home.Class == nil
	inline := inClass || home.namespace && specs&(ast.Static|ast.Inline) == ast.Inline
	g.Private = g.Private || g.Scope.Private || inClass || internal || specs&(ast.Static|ast.Inline) != 0
	if inline && !internal && g.Scope.isVisible() {
		g.Shared = g.Name + " " + g.Type.Key()
	}
}

// globalNamed returns the variable that d declares, again or for the first time.
func (ds *Declarations) globalNamed(d *ast.VarDecl, home *Scope) *Global {
	inBlock := !home.namespace && home.Class == nil
	if inBlock && d.Specs&ast.Extern != 0 {
		home, inBlock = home.enclosingNamespace(), false
	}
	if e := home.Own(d.Name.Ident); e != nil && e.Kind == GlobalEntity && !inBlock {
		return e.Global
	}
	g := &Global{Name: home.Prefix + d.Name.Ident, Private: inBlock}
	if inBlock {
		g.Name = ds.Unique(d.Name.Ident)
	}
	ds.Globals = append(ds.Globals, g)
	return g
}

func (ds *Declarations) globalType(d *ast.VarDecl, s *Scope) *types.Type {
	var t *types.Type
	if d.Init != nil && ds.templates.IsDeduced(d.Type, s) {
		t = ds.templates.DeduceType(d.Type, ds.resolver.probe(d.Init, s), s)
	} else {
		t = ds.resolver.CompleteArray(ds.resolver.Resolve(d.Type, s), d.Init, s)
	}
	return t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
}

// ConstantOf returns the value of a const integer with a constant initialiser.
func (rs *Resolver) ConstantOf(g *Global) (int64, bool) {
	if !g.evaluated && g.Decl != nil && g.Decl.Init != nil && g.Type.Const && g.Type.IsInteger() {
		g.evaluated = true
		v := rs.probe(g.Decl.Init, g.Scope).single()
		g.k, g.known = g.Type.Wrap(v.Value), v.Known
	}
	return g.k, g.known
}

// HasExternalLinkage reports whether the definitions of a C++ function in several units are one function.
func (ds *Declarations) HasExternalLinkage(fn *Function) bool {
	return ds.CPP && fn.Scope.isVisible() && (fn.Specs&ast.Static == 0 || fn.Scope.home().Class != nil)
}
