package sema

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Role tells the special member functions from the others.
type Role uint8

// The roles.
const (
	Ordinary Role = iota
	Constructor
	Destructor
	Conversion
)

// A Function is a function, a method, or a template of either.
type Function struct {
	Name  string
	Role  Role
	Decl  *ast.FuncDecl // the definition if there is one; nil for a built-in function
	Scope *Scope        // of Decl
	First *ast.FuncDecl // the first declaration, which has the default arguments
	Owner *Class        // nil if there is no this
	Specs ast.Specs

	Private  bool
	Instance bool // made from a template, or a member of a class that was
	// Instantiated marks an instance that an explicit instantiation offers to other units.
	Instantiated bool
	Virtual      bool
	Slot         int // in the table of virtual functions

	API      *clapi.Function
	Template *FuncTemplate
	Args     string // of the template that it is an instance of

	Sig  *Signature
	link string
}

func overloadsIn(s *Scope, name string) *Entity {
	e := s.Own(name)
	if e == nil || e.Kind != FunctionEntity {
		e = &Entity{Kind: FunctionEntity}
		s.Bind(name, e)
	}
	return e
}

// declareFunction enters a function, or a template of one if params is not nil.
func (ds *Declarations) declareFunction(d *ast.FuncDecl, params []*ast.TemplateParam, s *Scope) *Function {
	if d.Name == nil || d.Type == nil || d.Specs&ast.Friend != 0 && d.Body == nil {
		return nil
	}
	home := s.home()
	switch {
	case d.Name.Scope != nil:
		if home = ds.resolver.Qualifier(d.Name, s); home == nil {
			home = ds.unknownClass(d.Name, s).Scope
		}
		s = home
	case d.Specs&ast.Friend != 0, !home.namespace && home.Class == nil:
		home = home.enclosingNamespace()
	}
	fn := ds.NewFunction(d, params, home, s)
	if c := ds.classInHead(d, s); c != nil {
		fn.Owner, fn.Scope = c, c.Scope
	}
	if home == ds.root && d.Body == nil && ds.redeclaresBuiltin(d) {
		return nil
	}
	if d.Name.Args != nil && fn.Role == Ordinary {
		ds.declareFuncSpecialisation(fn, home)
		return fn
	}
	set := fn.siblings(home)
	if earlier := ds.earlierDeclaration(fn, *set); earlier != nil {
		earlier.redeclare(fn)
		return earlier
	}
	*set = append(*set, fn)
	if !s.Library {
		ds.Functions = append(ds.Functions, fn)
	}
	return fn
}

// classInHead returns the class that an unknown macro makes a body a method of, as TEST_F(Fixture, name)
// does, or nil. The head names the class, and the body a member that is declared nowhere else.
func (ds *Declarations) classInHead(d *ast.FuncDecl, s *Scope) *Class {
	if !d.Headless || !ds.CPP {
		return nil
	}
	for word := range d.Name.Idents() {
		e := ds.names.Lookup(word, s)
		if e == nil || e.Kind != TypeEntity || e.Type.Kind != types.Class {
			continue
		}
		c := ds.classes.ClassOf(e.Type)
		if !c.Scope.Library && ds.usesMember(d.Body, c, s) {
			return c
		}
	}
	return nil
}

// usesMember reports whether a body has a bare name that means nothing in s, and something in a class.
func (ds *Declarations) usesMember(body *ast.Block, c *Class, s *Scope) bool {
	for i := 1; i < len(body.Range); i++ {
		t, before := &body.Range[i], body.Range[i-1].Kind
		selected := before == token.Dot || before == token.Arrow || before == token.Scope
		if t.Is("this") || t.Kind == token.Ident && !selected && ds.names.Lookup(t.Text, s) == nil && ds.names.Find(t.Text, c.Scope) != nil {
			return true
		}
	}
	return false
}

// NewFunction makes a function that belongs to home and is written in s. It binds no name.
func (ds *Declarations) NewFunction(d *ast.FuncDecl, params []*ast.TemplateParam, home, s *Scope) *Function {
	fn := &Function{Name: d.Name.Ident, Decl: d, First: d, Scope: s, Specs: d.Specs, Instance: s.instance}
	if c := home.Class; c != nil {
		if d.Specs&ast.Static == 0 {
			fn.Owner = c
		}
		switch {
		case fn.Name == ast.Conversion:
			fn.Role = Conversion
		case strings.HasPrefix(fn.Name, "~"):
			fn.Role = Destructor
		case fn.Name == c.Name:
			fn.Role = Constructor
		}
	}
	inClass := s.home().Class != nil && d.Name.Scope == nil && d.Body != nil
	static := d.Specs&ast.Static != 0 && home.Class == nil
	inline := inClass || ds.CPP && d.Specs&(ast.Inline|ast.Constexpr) != 0
	fn.Private = s.Private || static || inline
	if params = withAutoParams(params, d.Type); params != nil {
		fn.Template = &FuncTemplate{params: params}
	}
	return fn
}

// siblings returns the list of overloads that fn belongs to.
func (fn *Function) siblings(home *Scope) *[]*Function {
	switch fn.Role {
	case Constructor:
		return &home.Class.Constructors
	case Destructor:
		return &home.Class.Destructors
	case Conversion:
		return &home.Class.conversions
	}
	return &overloadsIn(home, fn.Name).Funcs
}

// redeclaresBuiltin reports whether d is a project's own prototype of an OpenCL or C library function.
func (ds *Declarations) redeclaresBuiltin(d *ast.FuncDecl) bool {
	e := ds.builtins.Builtin(d.Name.Ident)
	return e != nil && e.Kind == FunctionEntity && d.Specs&ast.Static == 0 && len(e.Funcs[0].Sig.Type.Params) == len(d.Type.Params)
}

func (ds *Declarations) earlierDeclaration(fn *Function, set []*Function) *Function {
	if fn.Scope.home().Class != nil && fn.Decl.Name.Scope == nil && fn.Specs&ast.Friend == 0 {
		return nil
	}
	var alike []*Function
	for _, other := range set {
		if other.Decl == nil || other.Decl.Body != nil && fn.Decl.Body != nil {
			continue
		}
		if !ds.CPP {
			return other
		}
		if (other.Template == nil) != (fn.Template == nil) || len(other.Decl.Type.Params) != len(fn.Decl.Type.Params) {
			continue
		}
		if ds.signatures.ParameterKey(other) == ds.signatures.ParameterKey(fn) {
			return other
		}
		alike = append(alike, other)
	}
	// A qualified name must have been declared, however its types were spelled.
	if fn.Decl.Name.Scope != nil && len(alike) == 1 {
		return alike[0]
	}
	return nil
}

func (fn *Function) redeclare(again *Function) {
	fn.Specs |= again.Specs
	fn.Private = fn.Private || again.Private
	if again.Decl.Body != nil || again.Decl.Defaulted || fn.Decl.Body == nil && len(fn.Decl.Type.Params) == 0 {
		fn.Decl, fn.Scope, fn.Sig = again.Decl, again.Scope, nil
		if fn.Template != nil {
			fn.Template.params, fn.Template.pattern = inheritDefaults(again.Template.params, fn.Template.params), nil
		}
	}
}

// LinkName returns the name of a function in the IR.
func (ds *Declarations) LinkName(fn *Function) string {
	if fn.link != "" {
		return fn.link
	}
	fn.link = fn.Name
	plain := !ds.CPP || fn.Specs&ast.ExternC != 0 && fn.Scope.home().Class == nil || fn.IsMain()
	if !plain {
		fn.link = fn.Scope.Prefix + fn.Name + ds.signatures.ParameterKey(fn)
		if !fn.Scope.Library {
			fn.link += fn.Args
		}
	}
	if other := ds.links[fn.link]; other != nil && (fn.Decl.Body != nil && other.Decl.Body != nil || fn.Instance || other.Instance) {
		fn.link = ds.Unique(fn.link)
	}
	ds.links[fn.link] = fn
	return fn.link
}

// IsMain reports whether the program starts with fn.
func (fn *Function) IsMain() bool {
	switch fn.Name {
	case "main", "wmain", "_tmain", "WinMain":
		return fn.Scope.parent == nil
	}
	return false
}

// Display returns what the user calls a function.
func (fn *Function) Display() string {
	if c := fn.Owner; c != nil {
		if c.Closure {
			return "lambda"
		}
		return c.Type.Record.Name + "::" + fn.Name
	}
	return fn.Scope.Prefix + fn.Name
}

// Aborts reports whether fn is declared not to return.
func (fn *Function) Aborts() bool {
	return fn.Specs&ast.Noreturn != 0 || fn.Decl != nil && (fn.First.Attrs.Find("noreturn") != nil || fn.Decl.Attrs.Find("noreturn") != nil)
}
