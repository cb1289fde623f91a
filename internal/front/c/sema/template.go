package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Templates makes the instances of templates.
type Templates struct {
	*types.Universe
	budget     *budget.Budget
	classes    *Classes
	unifier    *unifier
	resolver   *Resolver
	signatures *Signatures
	decls      *Declarations
}

// A Template is a template of a class, an alias or a variable.
type Template struct {
	name      string
	Params    []*ast.TemplateParam
	Decl      ast.Decl
	scope     *Scope
	instances map[string]*Entity
	partials  []*partial
	// Outside holds the members that are defined after the class.
	Outside []OutsideMember
}

// A partial is a partial or explicit specialisation.
type partial struct {
	params  []*ast.TemplateParam
	args    []ast.Node
	decl    ast.Decl
	scope   *Scope
	pattern []*Entity
}

// An OutsideMember is a method of a class template that is defined after the class.
type OutsideMember struct {
	classParams, ownParams []*ast.TemplateParam
	Decl                   *ast.FuncDecl
}

// Instantiate returns the class, type or variable that a template gives for some arguments.
func (ts *Templates) Instantiate(t *Template, written []*Entity) *Entity {
	ts.budget.Enter()
	defer ts.budget.Leave()
	inner, args := ts.bindArgs(t.Params, written, t.scope)
	if alias, ok := t.Decl.(*ast.Typedef); ok {
		return typeArg(ts.classes.bounded(ts.resolver.Resolve(alias.Type, inner)))
	}
	key := keyOf(args...)
	if e := t.instances[key]; e != nil {
		return e
	}
	ts.budget.CountInstance(key)
	if _, ok := t.Decl.(*ast.VarDecl); ok {
		decl, inner := ts.specialisation(t, args)
		variable := *decl.(*ast.VarDecl)
		variable.Name = &ast.Name{Range: variable.Name.Range, NamePart: ast.NamePart{Ident: t.name}}
		g := ts.decls.DeclareGlobal(&variable, inner.Child())
		t.instances[key] = &Entity{Kind: GlobalEntity, Type: g.Type, Global: g}
		return t.instances[key]
	}
	c := ts.decls.NewClass(t.name, inner)
	c.template, c.args = t, args
	c.pattern = slices.ContainsFunc(args, ts.classes.isPattern)
	c.Type.Record.Name += spellArgs(written, (*types.Type).String)
	c.setKey(t.scope.Prefix + t.name + key)
	if !c.pattern {
		c.Type.Record.Pending = func() { ts.defineInstance(c) }
	}
	t.instances[key] = typeArg(c.Type)
	return t.instances[key]
}

func (ts *Templates) defineInstance(c *Class) {
	decl, inner := ts.specialisation(c.template, c.args)
	if tag, ok := decl.(*ast.TagDecl); ok && tag.Type.(*ast.RecordType).Defined {
		c.Scope.parent, c.Scope.Library = inner, inner.Library
		ts.resolver.substitutes(func() { ts.decls.defineClass(c, tag.Type.(*ast.RecordType)) })
	}
}

// specialisation returns the declaration that applies to some arguments, and the scope that binds its parameters.
func (ts *Templates) specialisation(t *Template, args []*Entity) (ast.Decl, *Scope) {
	var best *partial
	var bound *Scope
	bestScore := -1
	for _, p := range t.partials {
		if p.pattern == nil {
			_, p.pattern = ts.bindArgs(t.Params, ts.resolver.templateArgs(p.args, ts.patternScope(p.params, p.scope)), t.scope)
		}
		found := deduction{}
		if !ts.unifier.unifyArgs(p.pattern, args, found) {
			continue
		}
		inner := ts.bindDeduced(p.params, found, p.scope)
		if inner == nil || len(p.params) > 0 && !ts.reproduces(t, p, inner, args) {
			continue
		}
		if score := ts.classes.argsSpecificity(p.pattern); score > bestScore {
			best, bound, bestScore = p, inner, score
		}
	}
	if best != nil {
		return best.decl, bound
	}
	inner, _ := ts.bindArgs(t.Params, args, t.scope)
	return t.Decl, inner
}

// reproduces reports whether a specialisation, with its parameters bound, spells the arguments.
func (ts *Templates) reproduces(t *Template, p *partial, bound *Scope, args []*Entity) bool {
	var spelled []*Entity
	valid := ts.resolver.substitutes(func() { _, spelled = ts.bindArgs(t.Params, ts.resolver.templateArgs(p.args, bound), t.scope) })
	return valid && keyOf(spelled...) == keyOf(args...)
}

// FindOutsideDefinition gives a method of an instance the body that follows its class template.
func (ts *Templates) FindOutsideDefinition(fn *Function) {
	c := fn.Scope.home().Class
	if fn.Decl.Body != nil || c == nil || c.template == nil {
		return
	}
	for _, member := range c.template.Outside {
		alike := len(member.Decl.Type.Params) == len(fn.Decl.Type.Params) && (member.ownParams == nil) == (fn.Template == nil)
		if member.Decl.Name.Ident != fn.Name || !alike {
			continue
		}
		inner, _ := ts.bindArgs(member.classParams, c.args, c.Scope)
		candidate := ts.decls.NewFunction(member.Decl, member.ownParams, c.Scope, inner)
		if ts.signatures.ParameterKey(candidate) == ts.signatures.ParameterKey(fn) {
			fn.redeclare(candidate)
			return
		}
	}
}

// Instantiated reports whether some instance of a class template has been defined.
func (t *Template) Instantiated() bool {
	for _, e := range t.instances {
		if e.Type.Record.Defined {
			return true
		}
	}
	return false
}

// OpaqueArgs returns an argument of which nothing is known for each parameter.
func OpaqueArgs(params []*ast.TemplateParam) []*Entity {
	args := make([]*Entity, len(params))
	for i, param := range params {
		args[i] = typeArg(&types.Type{Kind: types.Opaque, Base: param.Name, Dependent: true})
	}
	return args
}
