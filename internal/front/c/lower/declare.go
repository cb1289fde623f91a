package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// declareGuarded enters a declaration. One that fails leaves its names unknown.
func (u *unit) declareGuarded(decl ast.Decl, s *scope) {
	u.guard(func() { u.declare(decl, s) })
}

// declare enters any declaration but that of a local variable or a data member.
func (u *unit) declare(decl ast.Decl, s *scope) {
	switch d := decl.(type) {
	case *ast.VarDecl:
		u.declareGlobal(d, s)
	case *ast.FuncDecl:
		u.declareFunction(d, nil, s)
	case *ast.Typedef:
		u.declareTypedef(d, s)
	case *ast.TagDecl:
		u.resolve(d.Type, s)
	case *ast.Namespace:
		u.declareNamespace(d, s)
	case *ast.NamespaceAlias:
		if e := u.lookupName(d.Target, s); e != nil {
			s.home().bind(d.Name, e)
		}
	case *ast.Using:
		u.declareUsing(d, s)
	case *ast.Template:
		u.declareTemplate(d, s)
	case *ast.Bad:
		u.mayChange(d.Range, s)
	}
}

func (u *unit) declareTypedef(d *ast.Typedef, s *scope) {
	if d.Name == nil {
		return
	}
	name, t := d.Name.Ident, u.bounded(u.resolve(d.Type, s))
	// A project that loads OpenCL at run time often has its own copy of these.
	if strings.HasPrefix(name, "cl_") {
		if standard := u.Lookup(name); standard != nil && (standard.Kind == types.Handle || standard.Kind == types.Vector || isOpaque(t)) {
			s.home().bind(name, typeArg(standard))
			return
		}
	}
	if t.Kind == types.Class && t.Record.Name == "" {
		u.classes[t.Record].rename(name, s.home())
	}
	if align := u.alignment(d.Attrs, s); align > 0 {
		t = t.Aligned(align)
	}
	switch {
	case d.Attrs.Find("vector_size") != nil, d.Attrs.Find("ext_vector_type") != nil, d.Attrs.Find("mode") != nil:
		t = types.NewOpaque(name)
	case !s.library && !s.instance:
		t = t.Named(name)
	}
	s.home().bind(name, typeArg(t))
}

func (u *unit) declareNamespace(d *ast.Namespace, s *scope) {
	inner, home := u.namespace(d.Name, s), s.home()
	if (d.Inline || d.Name == "") && !slices.Contains(home.usings, inner) {
		home.usings = append(home.usings, inner)
	}
	for _, member := range d.Decls {
		u.declareGuarded(member, inner)
	}
}

func (u *unit) declareUsing(d *ast.Using, s *scope) {
	e, home := u.lookupName(d.Name, s), s.home()
	switch {
	case e == nil:
	case d.Namespace:
		if e.kind == namespaceEntity && !slices.Contains(home.usings, e.scope) {
			home.usings = append(home.usings, e.scope)
		}
	case e.kind == functionEntity:
		set := overloadsIn(home, d.Name.Ident)
		set.funcs = append(set.funcs, e.funcs...)
	default:
		home.bind(d.Name.Ident, e)
	}
}

// mayChange notes that code which was not understood may assign the globals that it names.
func (u *unit) mayChange(tokens token.Range, s *scope) {
	u.queue = append(u.queue, func() {
		for name := range tokens.Idents() {
			if e := u.lookup(name, s); e != nil && e.kind == globalEntity {
				e.global.changes++
			}
		}
	})
}
