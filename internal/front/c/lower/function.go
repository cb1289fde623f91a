package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A role tells the special member functions from the others.
type role uint8

const (
	ordinary role = iota
	constructor
	destructor
	conversion
)

// A function is a function, a method, or a template of either.
type function struct {
	name  string
	role  role
	decl  *ast.FuncDecl // the definition if there is one; nil for a built-in function
	scope *scope        // of decl
	first *ast.FuncDecl // the first declaration, which has the default arguments
	owner *class        // nil if there is no this
	specs ast.Specs

	private  bool
	instance bool // made from a template, or a member of a class that was
	virtual  bool
	slot     int // in the table of virtual functions

	api      *clapi.Function
	template *funcTemplate
	args     string // of the template that it is an instance of

	sig  *signature
	link string
	used bool
	out  *ir.Func
}

func overloadsIn(s *scope, name string) *entity {
	e := s.names.get(name)
	if e == nil || e.kind != functionEntity {
		e = &entity{kind: functionEntity}
		s.bind(name, e)
	}
	return e
}

// declareFunction enters a function, or a template of one if params is not nil.
func (u *unit) declareFunction(d *ast.FuncDecl, params []*ast.TemplateParam, s *scope) *function {
	if d.Name == nil || d.Type == nil || d.Specs&ast.Friend != 0 && d.Body == nil {
		return nil
	}
	home := s.home()
	switch {
	case d.Name.Scope != nil:
		if home = u.qualifier(d.Name, s); home == nil {
			home = u.unknownClass(d.Name, s).scope
		}
		s = home
	case d.Specs&ast.Friend != 0, !home.namespace && home.class == nil:
		home = home.enclosingNamespace()
	}
	fn := u.newFunction(d, params, home, s)
	if home == u.root && d.Body == nil && u.redeclaresBuiltin(d) {
		return nil
	}
	if d.Name.Args != nil && fn.role == ordinary {
		u.declareFuncSpecialisation(fn, home)
		return fn
	}
	set := fn.siblings(home)
	if earlier := u.earlierDeclaration(fn, *set); earlier != nil {
		earlier.redeclare(fn)
		return earlier
	}
	*set = append(*set, fn)
	if !s.library {
		u.functions = append(u.functions, fn)
	}
	return fn
}

func (u *unit) newFunction(d *ast.FuncDecl, params []*ast.TemplateParam, home, s *scope) *function {
	fn := &function{name: d.Name.Ident, decl: d, first: d, scope: s, specs: d.Specs, instance: s.instance}
	if c := home.class; c != nil {
		if d.Specs&ast.Static == 0 {
			fn.owner = c
		}
		switch {
		case fn.name == ast.Conversion:
			fn.role = conversion
		case strings.HasPrefix(fn.name, "~"):
			fn.role = destructor
		case fn.name == c.name:
			fn.role = constructor
		}
	}
	inClass := s.home().class != nil && d.Name.Scope == nil && d.Body != nil
	static := d.Specs&ast.Static != 0 && home.class == nil
	inline := inClass || u.cpp && d.Specs&(ast.Inline|ast.Constexpr) != 0
	fn.private = s.private || static || inline
	if params = withAutoParams(params, d.Type); params != nil {
		fn.template = &funcTemplate{params: params}
	}
	return fn
}

// siblings returns the list of overloads that fn belongs to.
func (fn *function) siblings(home *scope) *[]*function {
	switch fn.role {
	case constructor:
		return &home.class.constructors
	case destructor:
		return &home.class.destructors
	case conversion:
		return &home.class.conversions
	}
	return &overloadsIn(home, fn.name).funcs
}

// redeclaresBuiltin reports whether d is a project's own prototype of an OpenCL or C library function.
func (u *unit) redeclaresBuiltin(d *ast.FuncDecl) bool {
	e := u.builtin(d.Name.Ident)
	return e != nil && e.kind == functionEntity && d.Specs&ast.Static == 0 && len(e.funcs[0].sig.typ.Params) == len(d.Type.Params)
}

func (u *unit) earlierDeclaration(fn *function, set []*function) *function {
	if fn.scope.home().class != nil && fn.decl.Name.Scope == nil && fn.specs&ast.Friend == 0 {
		return nil
	}
	var alike []*function
	for _, other := range set {
		if other.decl == nil || other.decl.Body != nil && fn.decl.Body != nil {
			continue
		}
		if !u.cpp {
			return other
		}
		if (other.template == nil) != (fn.template == nil) || len(other.decl.Type.Params) != len(fn.decl.Type.Params) {
			continue
		}
		if u.parameterKey(other) == u.parameterKey(fn) {
			return other
		}
		alike = append(alike, other)
	}
	// A qualified name must have been declared, however its types were spelled.
	if fn.decl.Name.Scope != nil && len(alike) == 1 {
		return alike[0]
	}
	return nil
}

func (fn *function) redeclare(again *function) {
	fn.specs |= again.specs
	fn.private = fn.private || again.private
	if again.decl.Body != nil || again.decl.Defaulted || fn.decl.Body == nil && len(fn.decl.Type.Params) == 0 {
		fn.decl, fn.scope, fn.sig = again.decl, again.scope, nil
		if fn.template != nil {
			fn.template.params, fn.template.pattern = inheritDefaults(again.template.params, fn.template.params), nil
		}
	}
}

// use returns the name under which a function links, and makes its body part of the unit.
func (u *unit) use(fn *function) string {
	if !fn.used && fn.decl != nil {
		fn.used = true
		u.queue = append(u.queue, func() { u.lowerFunction(fn) })
	}
	return u.linkName(fn)
}

func (u *unit) linkName(fn *function) string {
	if fn.link != "" {
		return fn.link
	}
	fn.link = fn.name
	plain := !u.cpp || fn.specs&ast.ExternC != 0 && fn.scope.home().class == nil || fn.isMain()
	if !plain {
		fn.link = fn.scope.prefix + fn.name + u.parameterKey(fn)
	}
	if other := u.links[fn.link]; other != nil && (fn.decl.Body != nil && other.decl.Body != nil || fn.instance || other.instance) {
		fn.link = u.unique(fn.link)
	}
	u.links[fn.link] = fn
	return fn.link
}

func (fn *function) isMain() bool {
	switch fn.name {
	case "main", "wmain", "_tmain", "WinMain":
		return fn.scope.parent == nil
	}
	return false
}

// display returns what the user calls a function.
func (fn *function) display() string {
	if c := fn.owner; c != nil {
		if c.closure {
			return "lambda"
		}
		return c.typ.Record.Name + "::" + fn.name
	}
	return fn.scope.prefix + fn.name
}

func (fn *function) aborts() bool {
	return fn.specs&ast.Noreturn != 0 || fn.decl != nil && (fn.first.Attrs.Find("noreturn") != nil || fn.decl.Attrs.Find("noreturn") != nil)
}
