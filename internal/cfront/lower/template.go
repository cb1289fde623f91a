package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/cfront/types"
)

// A template is a template of a class, an alias or a variable.
type template struct {
	name      string
	params    []*ast.TemplateParam
	decl      ast.Decl
	scope     *scope
	instances map[string]*entity
	partials  []*partial
	// outside holds the members that are defined after the class.
	outside []outsideMember
}

// A partial is a partial or explicit specialisation.
type partial struct {
	params  []*ast.TemplateParam
	args    []ast.Node
	decl    ast.Decl
	scope   *scope
	pattern []*entity
}

type outsideMember struct {
	classParams, ownParams []*ast.TemplateParam
	decl                   *ast.FuncDecl
}

func (u *unit) declareTemplate(d *ast.Template, s *scope) {
	switch decl := d.Decl.(type) {
	case *ast.FuncDecl:
		u.declareFuncTemplate(decl, d.Params, nil, s)
	case *ast.Template:
		if fn, ok := decl.Decl.(*ast.FuncDecl); ok {
			u.declareFuncTemplate(fn, d.Params, decl.Params, s)
		}
	case *ast.TagDecl:
		if record, ok := decl.Type.(*ast.RecordType); ok && (record.Defined || record.First() == decl.First()) {
			u.addTemplate(record.Name, d, record.Defined, s)
		}
	case *ast.Typedef:
		u.addTemplate(decl.Name, d, true, s)
	case *ast.VarDecl:
		if decl.Name != nil && decl.Name.Scope == nil {
			u.addTemplate(decl.Name, d, true, s)
		}
	}
}

func (u *unit) addTemplate(name *ast.Name, d *ast.Template, defined bool, s *scope) {
	if name == nil {
		return
	}
	if name.Args != nil {
		if e := u.lookupName(name, s); e != nil && e.template != nil && defined {
			e.template.partials = append(e.template.partials, &partial{params: d.Params, args: name.Args, decl: d.Decl, scope: s})
		}
		return
	}
	home := s.home()
	if e := home.names.get(name.Ident); e != nil && e.kind == templateEntity {
		if t := e.template; defined {
			t.params, t.decl, t.scope = withDefaults(d.Params, t.params), d.Decl, s
		}
		return
	}
	t := &template{name: name.Ident, params: d.Params, decl: d.Decl, scope: s, instances: map[string]*entity{}}
	home.bind(t.name, &entity{kind: templateEntity, template: t})
	if !s.library {
		u.templates = append(u.templates, t)
	}
}

// withDefaults gives the parameters of a definition the defaults of an earlier declaration.
func withDefaults(params, earlier []*ast.TemplateParam) []*ast.TemplateParam {
	params = slices.Clone(params)
	for i, param := range params[:min(len(params), len(earlier))] {
		if param.Default == nil && earlier[i].Default != nil {
			merged := *param
			merged.Default, params[i] = earlier[i].Default, &merged
		}
	}
	return params
}

// templateArg resolves an argument, which the parser cannot always tell to be a type or a value.
func (u *unit) templateArg(n ast.Node, s *scope) *entity {
	e := asExpr(n)
	if address, ok := e.(*ast.Unary); ok && address.Op == token.Amp {
		e = address.X
	}
	if name, ok := e.(*ast.Name); ok {
		found := u.applyArgs(u.lookupName(name, s), name.Args, s)
		if found != nil && (found.kind <= constantEntity || found.kind == functionEntity || found.kind == templateEntity) {
			return found
		}
		if named, ok := n.(*ast.NamedType); ok && found == nil && !u.probe(name, s).known {
			return typeArg(u.resolve(named, s))
		}
	}
	if t, ok := n.(ast.Type); ok && e == nil {
		return typeArg(u.resolve(t, s))
	}
	v := u.probe(asExpr(n), s)
	return &entity{kind: constantEntity, typ: v.typ, known: v.known, k: v.k}
}

func (u *unit) templateArgs(nodes []ast.Node, s *scope) []*entity {
	args := make([]*entity, 0, len(nodes))
	for _, n := range nodes {
		var pattern ast.Node
		switch n := n.(type) {
		case *ast.PackType:
			pattern = n.Elem
		case *ast.PackExpansion:
			if call, ok := n.X.(*ast.Call); ok && call.First().Is("__integer_pack") && len(call.Args) == 1 {
				args = append(args, u.integerPack(call.Args[0], s)...)
				continue
			}
			pattern = n.X
		default:
			args = append(args, u.templateArg(n, s))
			continue
		}
		for _, each := range u.expansions(pattern, s) {
			args = append(args, each.mark(u.templateArg(pattern, each.scope)))
		}
	}
	return args
}

// applyArgs instantiates a template that is named with arguments. Any other entity is returned as it is.
func (u *unit) applyArgs(e *entity, args []ast.Node, s *scope) *entity {
	if e == nil || args == nil || e.template == nil {
		return e
	}
	return u.instantiate(e.template, u.templateArgs(args, s))
}

// bindArgs returns a scope that binds parameters to arguments, and the arguments with defaults added.
func (u *unit) bindArgs(params []*ast.TemplateParam, args []*entity, s *scope) (*scope, []*entity) {
	inner := instanceScope(s)
	for i, param := range params {
		switch {
		case param.Pack:
			rest := args[min(i, len(args)):]
			inner.bind(param.Name, &entity{kind: packEntity, pack: rest})
			return inner, args
		case i < len(args):
		case param.Default != nil:
			args = append(slices.Clip(args), u.templateArg(param.Default, inner))
		default:
			args = append(slices.Clip(args), typeArg(u.Unknown))
		}
		args[i] = u.asParam(param, args[i], inner)
		inner.bind(param.Name, args[i])
	}
	return inner, args
}

func instanceScope(s *scope) *scope {
	inner := s.child()
	inner.transparent, inner.instance = true, true
	return inner
}

// asParam gives a value the type of its parameter, and mends an unknown name that was taken for a type.
func (u *unit) asParam(param *ast.TemplateParam, arg *entity, s *scope) *entity {
	if param.Type == nil || arg.kind > constantEntity {
		return arg
	}
	converted := &entity{kind: constantEntity, typ: u.resolve(param.Type, s), known: arg.known, param: arg.param}
	if isOpaque(converted.typ) {
		converted.typ = arg.typ
	}
	converted.k = converted.typ.Wrap(arg.k)
	if arg.typ.Pack {
		converted.typ = converted.typ.AsPack()
	}
	return converted
}

// spellArgs returns template arguments as a key, or for the user.
func spellArgs(args []*entity, asKey bool) string {
	parts := make([]string, len(args))
	for i, arg := range args {
		switch {
		case arg.kind == typeEntity && asKey:
			parts[i] = arg.typ.Key()
		case arg.kind == typeEntity:
			parts[i] = arg.typ.String()
		case arg.kind == functionEntity:
			parts[i] = arg.funcs[0].name
		case arg.kind == templateEntity:
			parts[i] = arg.template.name
		case arg.known:
			parts[i] = strconv.FormatInt(arg.k, 10)
		default:
			parts[i] = "$" + arg.param
		}
	}
	return "<" + strings.Join(parts, ", ") + ">"
}

// maxKey bounds the name of an instance, which a recursive template doubles at each step.
const maxKey = 4096

func (u *unit) countInstance(key string) {
	if u.instances++; u.instances > maxInstances || len(key) > maxKey {
		panic(refusal("it needs too many instances of templates"))
	}
}

func (u *unit) instantiate(t *template, written []*entity) *entity {
	u.enter()
	defer u.leave()
	inner, args := u.bindArgs(t.params, written, t.scope)
	if alias, ok := t.decl.(*ast.Typedef); ok {
		return typeArg(u.bounded(u.resolve(alias.Type, inner)))
	}
	key := spellArgs(args, true)
	if e := t.instances[key]; e != nil {
		return e
	}
	u.countInstance(key)
	if _, ok := t.decl.(*ast.VarDecl); ok {
		decl, inner := u.specialisation(t, args)
		variable := *decl.(*ast.VarDecl)
		variable.Name = &ast.Name{Range: variable.Name.Range, NamePart: ast.NamePart{Ident: t.name}}
		g := u.declareGlobal(&variable, inner.child())
		t.instances[key] = &entity{kind: globalEntity, typ: g.typ, global: g}
		return t.instances[key]
	}
	c := u.newClass(t.name, inner)
	c.template, c.args = t, args
	c.pattern = slices.ContainsFunc(args, u.isPattern)
	c.typ.Record.Name += spellArgs(written, false)
	c.setKey(t.scope.prefix + t.name + key)
	if !c.pattern {
		c.typ.Record.Pending = func() { u.defineInstance(c) }
	}
	t.instances[key] = typeArg(c.typ)
	return t.instances[key]
}

func (u *unit) defineInstance(c *class) {
	decl, inner := u.specialisation(c.template, c.args)
	if tag, ok := decl.(*ast.TagDecl); ok && tag.Type.(*ast.RecordType).Defined {
		c.scope.parent, c.scope.library = inner, inner.library
		missing := u.missingMember
		u.defineClass(c, tag.Type.(*ast.RecordType))
		u.missingMember = missing
	}
}

// specialisation returns the declaration that applies to some arguments, and the scope that binds its parameters.
func (u *unit) specialisation(t *template, args []*entity) (ast.Decl, *scope) {
	var best *partial
	var bound *scope
	bestScore := -1
	for _, p := range t.partials {
		if p.pattern == nil {
			_, p.pattern = u.bindArgs(t.params, u.templateArgs(p.args, u.patternScope(p.params, p.scope)), t.scope)
		}
		found := deduction{}
		if !u.unifyArgs(p.pattern, args, found) {
			continue
		}
		inner := u.bindDeduced(p.params, found, p.scope)
		if inner == nil || len(p.params) > 0 && !u.reproduces(t, p, inner, args) {
			continue
		}
		if score := u.argsSpecificity(p.pattern); score > bestScore {
			best, bound, bestScore = p, inner, score
		}
	}
	if best != nil {
		return best.decl, bound
	}
	inner, _ := u.bindArgs(t.params, args, t.scope)
	return t.decl, inner
}

// reproduces reports whether a specialisation, with its parameters bound, spells the arguments.
func (u *unit) reproduces(t *template, p *partial, bound *scope, args []*entity) bool {
	outer := u.missingMember
	u.missingMember = false
	_, spelled := u.bindArgs(t.params, u.templateArgs(p.args, bound), t.scope)
	failed := u.missingMember
	u.missingMember = outer
	return !failed && spellArgs(spelled, true) == spellArgs(args, true)
}

// findOutsideDefinition gives a method of an instance the body that follows its class template.
func (u *unit) findOutsideDefinition(fn *function) {
	c := fn.scope.home().class
	if fn.decl.Body != nil || c == nil || c.template == nil {
		return
	}
	for _, member := range c.template.outside {
		if member.decl.Name.Ident != fn.name || len(member.decl.Type.Params) != len(fn.decl.Type.Params) || (member.ownParams == nil) != (fn.template == nil) {
			continue
		}
		inner, _ := u.bindArgs(member.classParams, c.args, c.scope)
		candidate := u.newFunction(member.decl, member.ownParams, c.scope, inner)
		if u.parameterKey(candidate) == u.parameterKey(fn) {
			fn.redeclare(candidate)
			return
		}
	}
}

// lowerUnusedTemplates analyses the OpenCL calls of templates that the unit never
// instantiates, with opaque arguments, and of the members that it never calls.
func (u *unit) lowerUnusedTemplates() {
	for _, t := range u.templates {
		if _, isClass := t.decl.(*ast.TagDecl); isClass && !u.instantiated(t) {
			if u.holdsOpenCL(t.decl.Tokens()) || slices.ContainsFunc(t.outside, func(m outsideMember) bool { return u.holdsOpenCL(m.decl.Range) }) {
				u.guard(func() { u.classOf(u.instantiate(t, opaqueArgs(t.params)).typ) })
			}
		}
	}
	covered := map[*ast.FuncDecl]bool{}
	for _, fn := range u.functions {
		covered[fn.first] = covered[fn.first] || fn.out != nil || fn.template != nil && fn.template.lowered()
	}
	for _, fn := range u.functions {
		if !covered[fn.first] && (fn.instance || fn.template != nil) {
			covered[fn.first] = true
			u.guard(func() { u.useUncalled(fn) })
			u.drain()
		}
	}
}

func (u *unit) useUncalled(fn *function) {
	if u.findOutsideDefinition(fn); !u.wanted(fn.decl) || !u.holdsOpenCL(fn.decl.Range) {
		return
	}
	if fn.template != nil {
		inner, args := u.bindArgs(fn.template.params, opaqueArgs(fn.template.params), fn.scope)
		fn = u.funcInstance(fn, spellArgs(args, true), inner)
	}
	u.use(fn)
}

func (u *unit) instantiated(t *template) bool {
	for _, e := range t.instances {
		if e.typ.Record.Defined {
			return true
		}
	}
	return false
}

func opaqueArgs(params []*ast.TemplateParam) []*entity {
	args := make([]*entity, len(params))
	for i, param := range params {
		args[i] = typeArg(types.NewOpaque(param.Name))
	}
	return args
}
