package lower

import (
	"strconv"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A global is a variable of static duration.
type global struct {
	name    string
	typ     *types.Type
	decl    *ast.VarDecl // the definition, or nil
	scope   *scope       // of the definition
	private bool
	shared  string // see ir.Global
	// dynamic marks a static local that is initialised where it is declared.
	dynamic bool
	// changes counts the stores to it, and the uses of its address that may lead to one.
	changes int

	evaluated, known bool
	k                int64
	out              *ir.Global
}

func (u *unit) declareGlobal(d *ast.VarDecl, s *scope) *global {
	if d.Name == nil {
		return nil
	}
	if d.Name.Scope != nil {
		if s = u.qualifier(d.Name, s); s == nil {
			return nil
		}
	}
	t, home := u.globalType(d, s), s.home()
	if t.Kind == types.Func {
		return nil
	}
	g := u.globalNamed(d, home)
	inClass := home.class != nil && d.Name.Scope == nil
	defines := d.Init != nil || d.Specs&ast.Extern == 0 && (!inClass || d.Specs&ast.Inline != 0 || s.library)
	if g.typ == nil || defines && (t.Kind != types.Array || t.Len != types.NoLen) {
		g.typ = t
	}
	if g.decl == nil && defines || d.Init != nil {
		g.decl, g.scope = d, s
		g.setLinkage(inClass, u.cpp && t.Const)
	}
	home.bind(d.Name.Ident, &entity{kind: globalEntity, typ: g.typ, global: g})
	return g
}

// setLinkage says which units see a variable that has just been defined.
func (g *global) setLinkage(inClass, cppConstant bool) {
	specs, home := g.decl.Specs, g.scope.home()
	earlier := home.names.get(g.decl.Name.Ident)
	extern := specs&ast.Extern != 0 || earlier != nil && earlier.global == g
	internal := cppConstant && !extern && home.class == nil
	inline := inClass || home.namespace && specs&(ast.Static|ast.Inline) == ast.Inline
	g.private = g.private || g.scope.private || inClass || internal || specs&(ast.Static|ast.Inline) != 0
	if inline && !internal && g.scope.isVisible() {
		g.shared = g.name + " " + g.typ.Key()
	}
}

// globalNamed returns the variable that d declares, again or for the first time.
func (u *unit) globalNamed(d *ast.VarDecl, home *scope) *global {
	inBlock := !home.namespace && home.class == nil
	if inBlock && d.Specs&ast.Extern != 0 {
		home, inBlock = home.enclosingNamespace(), false
	}
	if e := home.names.get(d.Name.Ident); e != nil && e.kind == globalEntity && !inBlock {
		return e.global
	}
	g := &global{name: home.prefix + d.Name.Ident, private: inBlock}
	if inBlock {
		g.name = u.unique(d.Name.Ident)
	}
	u.globals = append(u.globals, g)
	return g
}

func (u *unit) globalType(d *ast.VarDecl, s *scope) *types.Type {
	var t *types.Type
	if d.Init != nil && u.isDeduced(d.Type, s) {
		t = u.deduceType(d.Type, u.probe(d.Init, s), s)
	} else {
		t = u.completeArray(u.resolve(d.Type, s), d.Init, s)
	}
	return t.WithConst(t.Const || d.Specs&ast.Constexpr != 0)
}

// constantOf returns the value of a const integer with a constant initialiser.
func (u *unit) constantOf(g *global) (int64, bool) {
	if !g.evaluated && g.decl != nil && g.decl.Init != nil && g.typ.Const && g.typ.IsInteger() {
		g.evaluated = true
		v := u.probe(g.decl.Init, g.scope).single()
		g.k, g.known = g.typ.Wrap(v.k), v.known
	}
	return g.k, g.known
}

// useGlobal makes the definition of a variable part of the unit.
func (u *unit) useGlobal(g *global) {
	if g.out != nil || g.decl == nil {
		return
	}
	g.out = &ir.Global{Name: g.name, Display: g.decl.Name.Ident, Span: g.decl.Name.Span(), Private: g.private, Shared: g.shared}
	u.queue = append(u.queue, func() {
		g.out.Type = g.typ.IR()
		u.out.Globals = append(u.out.Globals, g.out)
		if !g.dynamic && (g.decl.Init != nil || u.cpp && (isOpaque(g.typ) || u.traitsOf(g.typ).constructed)) {
			g.out.Init = u.initialiser(g)
		}
	})
}

func (u *unit) initialiser(g *global) *ir.Func {
	out := &ir.Func{Name: g.name + " initialiser", Display: g.out.Display, Span: g.out.Span, Private: true, Library: g.scope.library}
	u.build(out, g.scope, func(b *builder) {
		b.at, b.static = g.decl.Range, true
		dst := b.globalPlace(g)
		dst.name, dst.root = g.out.Display, nil
		b.initVariable(dst, g.decl.Init)
		b.endTemps(0)
	})
	return out
}

// globalPlace returns the storage of a variable, which for a reference holds an address.
func (b *builder) globalPlace(g *global) value {
	if b.dry {
		return value{typ: g.typ, place: true}
	}
	b.useGlobal(g)
	address := b.compute(ir.Instr{Op: ir.GlobalAddr, Name: g.name, Type: g.typ.IR()})
	return value{typ: g.typ, op: address, place: true, root: g}
}

// undeclared returns a variable for a name without a declaration, so that it keeps its value between uses.
func (b *builder) undeclared(name string) value {
	v := b.globalPlace(&global{name: name, typ: b.Unknown})
	v.name = name
	return v
}

// staticLocal declares a static variable of a function. One whose initialiser
// needs the function's variables is set when control first passes it.
func (b *builder) staticLocal(d *ast.VarDecl) {
	g := b.declareGlobal(d, b.scope)
	if g == nil || b.dry {
		return
	}
	if fn := b.fn; fn != nil && b.hasExternalLinkage(fn) && d.Specs&ast.Extern == 0 {
		g.shared = fn.scope.prefix + fn.name + fn.args + b.parameterKey(fn) + d.Name.Ident + " " + strconv.Itoa(int(d.Name.First().Off))
	}
	if d.Init == nil || !b.mentionsLocals(d.Init) {
		return
	}
	g.dynamic, g.typ = true, g.typ.WithConst(false)
	flag := &global{name: b.unique("initialised"), typ: b.Bool, decl: d, private: true, dynamic: true}
	if g.shared != "" {
		flag.shared = g.shared + " initialised"
	}
	b.globals = append(b.globals, flag)
	first, done := b.newBlock(), b.newBlock()
	b.branch(b.load(b.globalPlace(flag)).op, done, first)
	b.start(first)
	b.store(b.globalPlace(flag), ir.K(1))
	mark, dst := len(b.temps), b.globalPlace(g)
	dst.name = d.Name.Ident
	b.initVariable(dst, d.Init)
	b.endTemps(mark)
	b.start(done)
}

// hasExternalLinkage reports whether the definitions of a C++ function in several units are one function.
func (u *unit) hasExternalLinkage(fn *function) bool {
	return u.cpp && fn.scope.isVisible() && (fn.specs&ast.Static == 0 || fn.scope.home().class != nil)
}

func (b *builder) mentionsLocals(e ast.Expr) bool {
	if !b.cpp {
		return false
	}
	for name := range e.Tokens().Idents() {
		if e := b.lookup(name, b.scope); e != nil && !e.known && (e.kind == localEntity || e.kind == fieldEntity) {
			return true
		}
	}
	return false
}
