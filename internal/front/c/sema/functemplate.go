package sema

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A FuncTemplate is what makes a function a template.
type FuncTemplate struct {
	params    []*ast.TemplateParam
	pattern   *Signature // with placeholders for the parameters
	Instances map[string]*Function
	explicit  []*Function // specialisations
}

// autoParam names the template parameter that auto stands for in parameter i.
func autoParam(i int) string { return autoName + ":" + strconv.Itoa(i) }

// withAutoParams adds a template parameter for each parameter that is declared auto.
func withAutoParams(params []*ast.TemplateParam, t *ast.FuncType) []*ast.TemplateParam {
	for i, param := range t.Params {
		if HasAuto(param.Type) {
			params = append(slices.Clip(params), &ast.TemplateParam{Name: autoParam(i), Pack: isPack(param.Type)})
		}
	}
	return params
}

// InstanceFor deduces the arguments of a function template, and returns its instance or nil.
func (ts *Templates) InstanceFor(fn *Function, c *OverloadSet, args []Operand) *Function {
	ts.FindOutsideDefinition(fn)
	params, found := fn.Template.params, deduction{}
	if c.Name != nil && c.Name.Args != nil {
		given := ts.resolver.templateArgs(c.Name.Args, c.Scope)
		if !found.give(params, given) {
			return nil
		}
	}
	if !ts.unifier.deduceCall(ts.signatures.patternOf(fn).Type.Params, args, found) {
		return nil
	}
	var inner *Scope
	if !ts.resolver.substitutes(func() { inner = ts.bindDeduced(params, found, fn.Scope) }) || inner == nil {
		return nil
	}
	bound := boundArgs(params, inner)
	instance := ts.funcInstance(fn, keyOf(bound...), inner)
	if ts.signatures.SignatureOf(instance).failed {
		return nil
	}
	return cmp.Or(ts.explicitInstance(fn, instance, bound), instance)
}

func (ts *Templates) funcInstance(fn *Function, key string, inner *Scope) *Function {
	t := fn.Template
	if instance := t.Instances[key]; instance != nil {
		return instance
	}
	ts.budget.CountInstance(key)
	if t.Instances == nil {
		t.Instances = map[string]*Function{}
	}
	t.Instances[key] = &Function{
		Name: fn.Name, Role: fn.Role, Decl: fn.Decl, First: fn.First, Scope: inner, Owner: fn.Owner, Specs: fn.Specs,
		Instance: true, Args: key,
	}
	return t.Instances[key]
}

// explicitInstance returns the specialisation that replaces an instance, or nil.
func (ts *Templates) explicitInstance(fn, instance *Function, args []*Entity) *Function {
	for _, special := range fn.Template.explicit {
		given := ts.resolver.templateArgs(special.Decl.Name.Args, special.Scope)
		if len(given) > len(args) || keyOf(given...) != keyOf(args[:len(given)]...) ||
			ts.signatures.ParameterKey(special) != ts.signatures.ParameterKey(instance) {
			continue
		}
		if len(given) == len(args) || types.Same(ts.signatures.SignatureOf(special).Type.Elem, ts.signatures.SignatureOf(instance).Type.Elem) {
			return special
		}
	}
	return nil
}

// OpaqueInstance returns the instance of a function template for arguments of which nothing is known.
func (ts *Templates) OpaqueInstance(fn *Function) *Function {
	inner, args := ts.bindArgs(fn.Template.params, OpaqueArgs(fn.Template.params), fn.Scope)
	return ts.funcInstance(fn, keyOf(args...), inner)
}
