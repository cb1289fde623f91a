package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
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
			t.params, t.decl, t.scope = inheritDefaults(d.Params, t.params), d.Decl, s
		}
		return
	}
	t := &template{name: name.Ident, params: d.Params, decl: d.Decl, scope: s, instances: map[string]*entity{}}
	home.bind(t.name, &entity{kind: templateEntity, template: t})
	if !s.library {
		u.templates = append(u.templates, t)
	}
}

// inheritDefaults gives the parameters of a definition the defaults of an earlier declaration.
func inheritDefaults(params, earlier []*ast.TemplateParam) []*ast.TemplateParam {
	params = slices.Clone(params)
	for i, param := range params[:min(len(params), len(earlier))] {
		if param.Default == nil && earlier[i].Default != nil {
			merged := *param
			merged.Default, params[i] = earlier[i].Default, &merged
		}
	}
	return params
}

// substitutes runs work, and reports whether it met no member that a class lacks.
// One that it does meet rules out a template, and nothing around it.
func (u *unit) substitutes(work func()) bool {
	outer := u.missingMember
	u.missingMember = false
	work()
	failed := u.missingMember
	u.missingMember = outer
	return !failed
}

func (u *unit) instantiate(t *template, written []*entity) *entity {
	u.enter()
	defer u.leave()
	inner, args := u.bindArgs(t.params, written, t.scope)
	if alias, ok := t.decl.(*ast.Typedef); ok {
		return typeArg(u.bounded(u.resolve(alias.Type, inner)))
	}
	key := keyOf(args...)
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
	c.typ.Record.Name += spellArgs(written, (*types.Type).String)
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
		u.substitutes(func() { u.defineClass(c, tag.Type.(*ast.RecordType)) })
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
	var spelled []*entity
	valid := u.substitutes(func() { _, spelled = u.bindArgs(t.params, u.templateArgs(p.args, bound), t.scope) })
	return valid && keyOf(spelled...) == keyOf(args...)
}

// findOutsideDefinition gives a method of an instance the body that follows its class template.
func (u *unit) findOutsideDefinition(fn *function) {
	c := fn.scope.home().class
	if fn.decl.Body != nil || c == nil || c.template == nil {
		return
	}
	for _, member := range c.template.outside {
		alike := len(member.decl.Type.Params) == len(fn.decl.Type.Params) && (member.ownParams == nil) == (fn.template == nil)
		if member.decl.Name.Ident != fn.name || !alike {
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
