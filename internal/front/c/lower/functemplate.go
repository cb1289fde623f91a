package lower

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A funcTemplate is what makes a function a template.
type funcTemplate struct {
	params    []*ast.TemplateParam
	pattern   *signature // with placeholders for the parameters
	instances map[string]*function
	explicit  []*function // specialisations
}

func (t *funcTemplate) lowered() bool {
	for _, fn := range t.instances {
		if fn.out != nil {
			return true
		}
	}
	return false
}

// declareFuncTemplate enters a function that follows one or two lists of template parameters.
func (u *unit) declareFuncTemplate(d *ast.FuncDecl, outer, inner []*ast.TemplateParam, s *scope) {
	if d.Name == nil {
		return
	}
	if n := len(d.Name.Scope); n > 0 && d.Name.Scope[n-1].Args != nil && len(outer) > 0 {
		owner := &ast.Name{Global: d.Name.Global, NamePart: d.Name.Scope[n-1]}
		if n > 1 {
			owner.Scope = d.Name.Scope[:n-1]
		}
		if e := u.lookupName(owner, s); e != nil && e.template != nil {
			e.template.outside = append(e.template.outside, outsideMember{classParams: outer, ownParams: inner, decl: d})
		}
		return
	}
	// An explicit specialisation without arguments works as an overload too.
	if fn := u.declareFunction(d, outer, s); fn != nil && outer == nil && d.Name.Args == nil {
		for _, primary := range u.primariesOf(fn, fn.scope.home()) {
			primary.template.explicit = append(primary.template.explicit, fn)
		}
	}
}

func (u *unit) declareFuncSpecialisation(fn *function, home *scope) {
	fn.private = true
	for _, primary := range u.primariesOf(fn, home) {
		fn.first, fn.owner = primary.first, primary.owner
		primary.template.explicit = append(primary.template.explicit, fn)
	}
	if !fn.scope.library {
		u.functions = append(u.functions, fn)
	}
}

// primariesOf returns the templates that fn may be a specialisation of.
func (u *unit) primariesOf(fn *function, home *scope) []*function {
	e := u.find(fn.name, home)
	if e == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.funcs), func(other *function) bool {
		return other.template == nil || len(other.decl.Type.Params) != len(fn.decl.Type.Params)
	})
}

// autoParam names the template parameter that auto stands for in parameter i.
func autoParam(i int) string { return autoName + ":" + strconv.Itoa(i) }

// withAutoParams adds a template parameter for each parameter that is declared auto.
func withAutoParams(params []*ast.TemplateParam, t *ast.FuncType) []*ast.TemplateParam {
	for i, param := range t.Params {
		if hasAuto(param.Type) {
			params = append(slices.Clip(params), &ast.TemplateParam{Name: autoParam(i), Pack: isPack(param.Type)})
		}
	}
	return params
}

func (u *unit) patternOf(fn *function) *signature {
	if fn.template.pattern == nil {
		u.substitutes(func() {
			fn.template.pattern = u.parameters(fn.decl.Type, u.patternScope(fn.template.params, fn.scope))
		})
	}
	return fn.template.pattern
}

// instanceFor deduces the arguments of a function template, and returns its instance or nil.
func (b *builder) instanceFor(fn *function, c *callee, args []value) *function {
	b.findOutsideDefinition(fn)
	params, found := fn.template.params, deduction{}
	if c.name != nil && c.name.Args != nil {
		given := b.templateArgs(c.name.Args, c.scope)
		if !found.give(params, given) {
			return nil
		}
	}
	if !b.deduceCall(b.patternOf(fn).typ.Params, args, found) {
		return nil
	}
	var inner *scope
	if !b.substitutes(func() { inner = b.bindDeduced(params, found, fn.scope) }) || inner == nil {
		return nil
	}
	bound := boundArgs(params, inner)
	instance := b.funcInstance(fn, keyOf(bound...), inner)
	if b.signatureOf(instance).failed {
		return nil
	}
	return cmp.Or(b.explicitInstance(fn, instance, bound), instance)
}

func (u *unit) funcInstance(fn *function, key string, inner *scope) *function {
	t := fn.template
	if instance := t.instances[key]; instance != nil {
		return instance
	}
	u.countInstance(key)
	if t.instances == nil {
		t.instances = map[string]*function{}
	}
	t.instances[key] = &function{
		name: fn.name, role: fn.role, decl: fn.decl, first: fn.first, scope: inner, owner: fn.owner, specs: fn.specs,
		instance: true, args: key,
	}
	return t.instances[key]
}

// explicitInstance returns the specialisation that replaces an instance, or nil.
func (u *unit) explicitInstance(fn, instance *function, args []*entity) *function {
	for _, special := range fn.template.explicit {
		given := u.templateArgs(special.decl.Name.Args, special.scope)
		if len(given) > len(args) || keyOf(given...) != keyOf(args[:len(given)]...) || u.parameterKey(special) != u.parameterKey(instance) {
			continue
		}
		if len(given) == len(args) || types.Same(u.signatureOf(special).typ.Elem, u.signatureOf(instance).typ.Elem) {
			return special
		}
	}
	return nil
}

// evaluateCall returns the value of a constexpr function that is one return of a constant.
func (b *builder) evaluateCall(fn *function, args []value) (int64, bool) {
	const deepest = 200 // below maxDepth, so that a long recursion is merely not constant
	body, sig := fn.decl.WholeBody(), b.signatureOf(fn)
	if body == nil || len(body.Stmts) != 1 || len(args) != len(sig.origin) || !sig.typ.Elem.IsInteger() || b.depth > deepest {
		return 0, false
	}
	result, ok := body.Stmts[0].(*ast.Return)
	b.evaluations++
	if !ok || b.evaluations > maxInstances || slices.ContainsFunc(args, func(v value) bool { return !v.known }) {
		return 0, false
	}
	k, known := b.constant(result.X, parameterScope(fn.decl.Type, sig, fn.scope, func(i int) *entity {
		t := sig.typ.Params[i].NonRef()
		return &entity{kind: constantEntity, typ: t, known: t.IsInteger(), k: t.Wrap(args[i].k)}
	}))
	return sig.typ.Elem.Wrap(k), known
}
