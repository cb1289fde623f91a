package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A deduction maps the parameters of a template to the arguments found for them.
type deduction map[string]*entity

// explicitMark precedes the names of parameters whose arguments were written, and are not deduced.
const explicitMark = "="

// give records explicit arguments, and reports whether they fit the parameters.
func (d deduction) give(params []*ast.TemplateParam, args []*entity) bool {
	for i, param := range params[:min(len(params), len(args))] {
		arg := args[i]
		if param.Pack {
			arg = &entity{kind: packEntity, pack: args[i:]}
		} else if !suits(arg, param) {
			return false
		}
		d[param.Name], d[explicitMark+param.Name] = arg, arg
		if param.Pack {
			return true
		}
	}
	return len(args) <= len(params)
}

// suits reports whether an argument is a value if, and only if, its parameter takes one. An opaque one may be either.
func suits(arg *entity, param *ast.TemplateParam) bool {
	return (param.Type != nil) == (arg.kind == constantEntity) || arg.typ != nil && isOpaque(arg.typ)
}

// set records an argument, and reports whether it agrees with an earlier one.
func (d deduction) set(name string, arg *entity) bool {
	earlier := d[name]
	switch {
	case d[explicitMark+name] != nil:
		return true
	case earlier == nil || earlier.kind == typeEntity && isOpaque(earlier.typ):
		d[name] = arg
		return true
	case arg.kind == typeEntity && isOpaque(arg.typ):
		return true
	}
	return keyOf(earlier) == keyOf(arg)
}

// addToPacks appends what one element of a pack has given.
func (d deduction) addToPacks(element deduction) {
	for name, arg := range element {
		if d[explicitMark+name] != nil {
			continue
		}
		if d[name] == nil {
			d[name] = &entity{kind: packEntity}
		}
		if d[name].kind == packEntity {
			d[name].pack = append(d[name].pack, arg)
		}
	}
}

// patternScope binds template parameters to placeholders.
func (u *unit) patternScope(params []*ast.TemplateParam, s *scope) *scope {
	inner := instanceScope(s)
	for _, param := range params {
		e := typeArg(types.NewPlaceholder(param.Name))
		if param.Type != nil {
			e = &entity{kind: constantEntity, typ: u.Unknown, param: param.Name}
		}
		if param.Pack {
			e = &entity{kind: packEntity, pack: []*entity{e}, param: param.Name}
		}
		inner.bind(param.Name, e)
	}
	return inner
}

// bindDeduced returns a scope that binds every parameter, or nil if one has no argument.
func (u *unit) bindDeduced(params []*ast.TemplateParam, found deduction, s *scope) *scope {
	inner := instanceScope(s)
	for _, param := range params {
		arg := found[param.Name]
		switch {
		case arg != nil && param.Name != "":
		case param.Pack:
			arg = &entity{kind: packEntity}
		case param.Default != nil:
			arg = u.templateArg(param.Default, inner)
		default:
			return nil
		}
		inner.bind(param.Name, u.asParam(param, arg, inner))
	}
	return inner
}

// isPattern reports whether an argument holds a placeholder.
func (u *unit) isPattern(arg *entity) bool {
	return arg.param != "" || arg.kind == typeEntity && u.hasPlaceholder(arg.typ)
}

func (u *unit) hasPlaceholder(t *types.Type) bool {
	switch {
	case t.Kind == types.Placeholder || t.LenOf != "":
		return true
	case t.Kind == types.Class:
		c := u.classes[t.Record]
		return c != nil && c.pattern
	}
	return t.Elem != nil && u.hasPlaceholder(t.Elem) || slices.ContainsFunc(t.Params, u.hasPlaceholder)
}

func (u *unit) deduceCall(params []*types.Type, args []value, found deduction) bool {
	for i, param := range params[:min(len(params), len(args))] {
		if !param.Pack {
			if !u.deduce(param, args[i], found) {
				return false
			}
			continue
		}
		for _, arg := range args[i:] {
			element := deduction{}
			if !u.deduce(param, arg, element) {
				return false
			}
			found.addToPacks(element)
		}
		break
	}
	return true
}

// deduce finds the placeholders in the type of a parameter from its argument.
func (u *unit) deduce(param *types.Type, arg value, found deduction) bool {
	pattern, t := param.NonRef(), u.bounded(arg.typ)
	switch {
	case !u.hasPlaceholder(pattern):
		return true
	case arg.list:
		if elem := u.listElement(pattern); elem != nil && len(arg.elems) > 0 {
			return u.deduce(elem, arg.elems[0], found)
		}
		return true
	case !param.IsRef():
		t = u.Decay(t).WithConst(false)
	case param.Kind == types.RValueRef && pattern.Kind == types.Placeholder && !pattern.Const && arg.isLValue():
		t = u.RefTo(t, false)
	case t.Kind == types.Func:
		t = u.Decay(t)
	}
	if u.unify(pattern, t, found) {
		return true
	}
	// With its arguments given, a parameter takes whatever converts to it.
	return len(found) > 0 && u.allGiven(pattern, found)
}

func (u *unit) allGiven(pattern *types.Type, found deduction) bool {
	needed := deduction{}
	u.unify(pattern, u.Unknown, needed)
	for name := range needed {
		if found[explicitMark+name] == nil {
			return false
		}
	}
	return true
}

// unify matches a type against a pattern. An opaque type matches anything, and makes what it stands for opaque.
func (u *unit) unify(pattern, t *types.Type, found deduction) bool {
	switch {
	case pattern.Kind == types.Placeholder:
		return found.set(pattern.Base, typeArg(t.WithConst(t.Const && !pattern.Const)))
	case !u.hasPlaceholder(pattern):
		return true
	case pattern.Kind == types.Class:
		return u.unifyClass(u.classes[pattern.Record], t, found)
	case isOpaque(t):
		return u.unify(pattern.Elem, u.Unknown, found)
	case pattern.Kind == types.Pointer && t.Kind == types.Handle:
		return u.unify(pattern.Elem, u.Pointee(t), found)
	case pattern.Kind != t.Kind:
		return false
	case pattern.LenOf != "" && !found.set(pattern.LenOf, &entity{kind: constantEntity, typ: u.SizeT, known: t.Len >= 0, k: t.Len}):
		return false
	}
	return u.unify(pattern.Elem, t.Elem, found) && u.unifyArgs(typeArgs(pattern.Params), typeArgs(t.Params), found)
}

func typeArgs(list []*types.Type) []*entity {
	args := make([]*entity, len(list))
	for i, t := range list {
		args[i] = typeArg(t)
	}
	return args
}

func (u *unit) unifyClass(pattern *class, t *types.Type, found deduction) bool {
	if isOpaque(t) {
		return u.unifyArgs(pattern.args, slices.Repeat([]*entity{typeArg(u.Unknown)}, len(pattern.args)), found)
	}
	if t.Kind != types.Class {
		return false
	}
	if c := u.classes[t.Record]; c != nil && c.template == pattern.template {
		return u.unifyArgs(pattern.args, c.args, found)
	}
	return slices.ContainsFunc(t.Record.Complete().Fields, func(field *types.Field) bool {
		return field.Base && u.unifyClass(pattern, field.Type, found)
	})
}

func (u *unit) unifyArgs(patterns, args []*entity, found deduction) bool {
	for i, pattern := range patterns {
		if pattern.typ != nil && pattern.typ.Pack {
			for _, arg := range args[min(i, len(args)):] {
				element := deduction{}
				if !u.unifyArg(pattern, arg, element) {
					return false
				}
				found.addToPacks(element)
			}
			return true
		}
		if i >= len(args) || !u.unifyArg(pattern, args[i], found) {
			return false
		}
	}
	return len(patterns) == len(args)
}

func (u *unit) unifyArg(pattern, arg *entity, found deduction) bool {
	switch {
	case pattern.param != "":
		return found.set(pattern.param, arg)
	case u.isPattern(pattern) && arg.kind == typeEntity:
		return u.unify(pattern.typ, arg.typ, found)
	case u.isPattern(pattern):
		return pattern.typ.Kind == types.Placeholder && found.set(pattern.typ.Base, arg)
	case pattern.kind == typeEntity && isOpaque(pattern.typ), pattern.kind == constantEntity && !pattern.known:
		return true // it depends on parameters that are deduced elsewhere
	}
	return arg.typ == u.Unknown && arg.kind == typeEntity && len(found) > 0 ||
		keyOf(pattern) == keyOf(arg)
}
