package lower

import (
	"strings"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/ir"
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

// A signature is a function type, with what its declaration adds.
type signature struct {
	typ *types.Type
	// origin holds the position of each parameter's declaration. Those of a pack share one.
	origin []int
	deduce bool // the result is auto, and no return has been seen
	failed bool // it names a member type that does not exist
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
	fn.private = s.private || inClass || d.Specs&ast.Static != 0 && home.class == nil || u.cpp && d.Specs&(ast.Inline|ast.Constexpr) != 0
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
			fn.template.params, fn.template.pattern = withDefaults(again.template.params, fn.template.params), nil
		}
	}
}

// parameterKey spells what tells a function from its overloads.
func (u *unit) parameterKey(fn *function) string {
	sig := u.signatureOf(fn)
	keys := make([]string, len(sig.typ.Params))
	for i, param := range sig.typ.Params {
		keys[i] = param.WithConst(false).Key()
	}
	key := "(" + strings.Join(keys, ",") + ")"
	if fn.role == conversion {
		key += sig.typ.Elem.Key()
	}
	if fn.decl.Type.Const {
		key += " const"
	}
	return key
}

func (u *unit) signatureOf(fn *function) *signature {
	if fn.template != nil {
		return u.patternOf(fn)
	}
	if fn.sig == nil {
		u.enter()
		outer := u.missingMember
		u.missingMember = false
		fn.sig = u.signature(fn.decl.Type, fn.scope)
		fn.sig.failed, u.missingMember = u.missingMember, outer
		u.leave()
	}
	return fn.sig
}

func (u *unit) signature(t *ast.FuncType, s *scope) *signature {
	sig := u.parameters(t, s)
	switch {
	case hasAuto(t.Result):
		sig.deduce = true
	case isTypeof(t.Result):
		sig.typ.Elem = u.resolve(t.Result, parameterScope(t, sig, s, func(i int) *entity {
			return &entity{kind: localEntity, typ: sig.typ.Params[i], local: &local{}}
		}))
	default:
		sig.typ.Elem = u.resolve(t.Result, s)
	}
	return sig
}

func isTypeof(t ast.Type) bool {
	_, ok := t.(*ast.TypeofType)
	return ok
}

// parameters returns a signature whose result is still unknown.
func (u *unit) parameters(t *ast.FuncType, s *scope) *signature {
	sig := &signature{typ: types.FuncOf(u.Unknown, make([]*types.Type, 0, len(t.Params)), t.Variadic)}
	for i, param := range t.Params {
		for _, each := range u.parameterTypes(param.Type, i, s) {
			if each.Kind != types.Void {
				sig.typ.Params, sig.origin = append(sig.typ.Params, each), append(sig.origin, i)
			}
		}
	}
	return sig
}

// parameterScope binds the names of parameters to the entities that define makes for them.
func parameterScope(t *ast.FuncType, sig *signature, s *scope, define func(i int) *entity) *scope {
	inner, next := s.child(), 0
	for at, param := range t.Params {
		first := next
		for next < len(sig.origin) && sig.origin[next] == at {
			next++
		}
		var e *entity
		if next == first+1 && !isPack(param.Type) {
			e = define(first)
		} else {
			e = &entity{kind: packEntity}
			for i := first; i < next; i++ {
				e.pack = append(e.pack, define(i))
			}
		}
		if param.Name != nil {
			inner.bind(param.Name.Ident, e)
		}
	}
	return inner
}

// typeOfFunction returns a function's type. An auto result is found by lowering the body.
func (u *unit) typeOfFunction(fn *function) *types.Type {
	sig := u.signatureOf(fn)
	if sig.deduce {
		u.lowerFunction(fn)
	}
	return sig.typ
}

// defaultArgument returns the default of parameter i, or nil.
func (u *unit) defaultArgument(fn *function, i int) ast.Expr {
	if fn.decl == nil {
		return nil
	}
	at := u.signatureOf(fn).origin[i]
	if params := fn.first.Type.Params; at < len(params) && params[at].Init != nil {
		return params[at].Init
	}
	return fn.decl.Type.Params[at].Init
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
