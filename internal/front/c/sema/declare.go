package sema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Declarations enters declarations into scopes, and lists those of the user in order.
type Declarations struct {
	*types.Universe
	budget     *budget.Budget
	builtins   *Builtins
	classes    *Classes
	names      *Names
	resolver   *Resolver
	signatures *Signatures
	templates  *Templates

	Functions []*Function
	Templates []*Template
	Globals   []*Global
	Unparsed  []Unparsed

	root           *Scope
	links          map[string]*Function
	serial         int
	instantiations []instantiation
}

// An Unparsed is a declaration that did not parse.
type Unparsed struct {
	Tokens token.Range
	Scope  *Scope
}

// DeclareGuarded enters a declaration. One that fails leaves its names unknown.
func (ds *Declarations) DeclareGuarded(decl ast.Decl, s *Scope) {
	ds.budget.Guard(func() { ds.Declare(decl, s) })
}

// Declare enters any declaration but that of a local variable or a data member.
func (ds *Declarations) Declare(decl ast.Decl, s *Scope) {
	switch d := decl.(type) {
	case *ast.VarDecl:
		ds.DeclareGlobal(d, s)
	case *ast.FuncDecl:
		ds.declareFunction(d, nil, s)
	case *ast.Typedef:
		ds.declareTypedef(d, s)
	case *ast.TagDecl:
		ds.resolver.Resolve(d.Type, s)
	case *ast.Namespace:
		ds.declareNamespace(d, s)
	case *ast.NamespaceAlias:
		if e := ds.resolver.LookupName(d.Target, s); e != nil {
			s.home().Bind(d.Name, e)
		}
	case *ast.Using:
		ds.declareUsing(d, s)
	case *ast.Template:
		ds.declareTemplate(d, s)
	case *ast.Instantiation:
		ds.instantiations = append(ds.instantiations, instantiation{decl: d.Decl, scope: s})
	case *ast.Bad:
		ds.Unparsed = append(ds.Unparsed, Unparsed{Tokens: d.Range, Scope: s})
	}
}

func (ds *Declarations) declareTypedef(d *ast.Typedef, s *Scope) {
	if d.Name == nil {
		return
	}
	name, t := d.Name.Ident, ds.classes.bounded(ds.resolver.Resolve(d.Type, s))
	// A project that loads OpenCL at run time often has its own copy of these.
	if strings.HasPrefix(name, "cl_") {
		if standard := ds.Lookup(name); standard != nil && (standard.Kind == types.Handle || standard.Kind == types.Vector || IsOpaque(t)) {
			s.home().Bind(name, typeArg(standard))
			return
		}
	}
	if t.Kind == types.Class && t.Record.Name == "" {
		ds.classes.declaredClass(t.Record).rename(name, s.home())
	}
	if align := ds.resolver.alignment(d.Attrs, s); align > 0 {
		t = t.Aligned(align)
	}
	switch {
	case d.Attrs.Find("vector_size") != nil, d.Attrs.Find("ext_vector_type") != nil, d.Attrs.Find("mode") != nil:
		t = types.NewOpaque(name)
	case !s.Library && !s.instance:
		t = t.Named(name)
	}
	s.home().Bind(name, typeArg(t))
}

func (ds *Declarations) declareNamespace(d *ast.Namespace, s *Scope) {
	inner, home := ds.names.namespace(d.Name, s), s.home()
	if (d.Inline || d.Name == "") && !slices.Contains(home.usings, inner) {
		home.usings = append(home.usings, inner)
	}
	for _, member := range d.Decls {
		ds.DeclareGuarded(member, inner)
	}
}

func (ds *Declarations) declareUsing(d *ast.Using, s *Scope) {
	e, home := ds.resolver.LookupName(d.Name, s), s.home()
	switch {
	case e == nil:
	case d.Namespace:
		if e.Kind == NamespaceEntity && !slices.Contains(home.usings, e.scope) {
			home.usings = append(home.usings, e.scope)
		}
	case e.Kind == FunctionEntity:
		set := overloadsIn(home, d.Name.Ident)
		set.Funcs = append(set.Funcs, e.Funcs...)
	default:
		home.Bind(d.Name.Ident, e)
	}
}

// Unique returns a name that nothing else in the unit has.
func (ds *Declarations) Unique(name string) string {
	ds.serial++
	return name + "#" + strconv.Itoa(ds.serial)
}
