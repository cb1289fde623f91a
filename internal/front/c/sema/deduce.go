package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A unifier deduces the arguments of templates by matching types against patterns.
type unifier struct {
	*types.Universe
	classes *Classes
}

// A deduction maps the parameters of a template to the arguments found for them.
type deduction map[string]*Entity

// explicitMark precedes the names of parameters whose arguments were written, and are not deduced.
const explicitMark = "="

// give records explicit arguments, and reports whether they fit the parameters.
func (d deduction) give(params []*ast.TemplateParam, args []*Entity) bool {
	for i, param := range params[:min(len(params), len(args))] {
		arg := args[i]
		if param.Pack {
			arg = &Entity{Kind: PackEntity, Pack: args[i:]}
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
func suits(arg *Entity, param *ast.TemplateParam) bool {
	return (param.Type != nil) == (arg.Kind == ConstantEntity) || arg.Type != nil && IsOpaque(arg.Type)
}

// set records an argument, and reports whether it agrees with an earlier one.
func (d deduction) set(name string, arg *Entity) bool {
	earlier := d[name]
	switch {
	case d[explicitMark+name] != nil:
		return true
	case earlier == nil || earlier.Kind == TypeEntity && IsOpaque(earlier.Type):
		d[name] = arg
		return true
	case arg.Kind == TypeEntity && IsOpaque(arg.Type):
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
			d[name] = &Entity{Kind: PackEntity}
		}
		if d[name].Kind == PackEntity {
			d[name].Pack = append(d[name].Pack, arg)
		}
	}
}

func (un *unifier) deduceCall(params []*types.Type, args []Operand, found deduction) bool {
	for i, param := range params[:min(len(params), len(args))] {
		if !param.Pack {
			if !un.deduce(param, args[i], found) {
				return false
			}
			continue
		}
		for _, arg := range args[i:] {
			element := deduction{}
			if !un.deduce(param, arg, element) {
				return false
			}
			found.addToPacks(element)
		}
		break
	}
	return true
}

// deduce finds the placeholders in the type of a parameter from its argument.
func (un *unifier) deduce(param *types.Type, arg Operand, found deduction) bool {
	pattern, t := param.NonRef(), un.classes.bounded(arg.Type)
	switch {
	case !un.classes.hasPlaceholder(pattern):
		return true
	case arg.List:
		if elem := un.classes.ListElement(pattern); elem != nil && len(arg.Elems) > 0 {
			return un.deduce(elem, arg.Elems[0], found)
		}
		return true
	case !param.IsRef():
		t = un.Decay(t).WithConst(false)
	case param.Kind == types.RValueRef && pattern.Kind == types.Placeholder && !pattern.Const && arg.isLValue():
		t = un.RefTo(t, false)
	case t.Kind == types.Func:
		t = un.Decay(t)
	}
	if un.unify(pattern, t, found) {
		return true
	}
	// With its arguments given, a parameter takes whatever converts to it.
	return len(found) > 0 && un.allGiven(pattern, found)
}

func (un *unifier) allGiven(pattern *types.Type, found deduction) bool {
	needed := deduction{}
	un.unify(pattern, un.Unknown, needed)
	for name := range needed {
		if found[explicitMark+name] == nil {
			return false
		}
	}
	return true
}

// unify matches a type against a pattern. An opaque type matches anything, and makes what it stands for opaque.
func (un *unifier) unify(pattern, t *types.Type, found deduction) bool {
	switch {
	case pattern.Kind == types.Placeholder:
		return found.set(pattern.Base, typeArg(t.WithConst(t.Const && !pattern.Const)))
	case !un.classes.hasPlaceholder(pattern):
		return true
	case pattern.Kind == types.Class:
		return un.unifyClass(un.classes.declaredClass(pattern.Record), t, found)
	case IsOpaque(t):
		return un.unify(pattern.Elem, un.Unknown, found)
	case pattern.Kind == types.Pointer && t.Kind == types.Handle:
		return un.unify(pattern.Elem, un.Pointee(t), found)
	case pattern.Kind != t.Kind:
		return false
	case pattern.LenOf != "" && !found.set(pattern.LenOf, &Entity{Kind: ConstantEntity, Type: un.SizeT, Known: t.Len >= 0, Value: t.Len}):
		return false
	}
	return un.unify(pattern.Elem, t.Elem, found) && un.unifyArgs(typeArgs(pattern.Params), typeArgs(t.Params), found)
}

func typeArgs(list []*types.Type) []*Entity {
	args := make([]*Entity, len(list))
	for i, t := range list {
		args[i] = typeArg(t)
	}
	return args
}

func (un *unifier) unifyClass(pattern *Class, t *types.Type, found deduction) bool {
	if IsOpaque(t) {
		return un.unifyArgs(pattern.args, slices.Repeat([]*Entity{typeArg(un.Unknown)}, len(pattern.args)), found)
	}
	if t.Kind != types.Class {
		return false
	}
	if c := un.classes.declaredClass(t.Record); c != nil && c.template == pattern.template {
		return un.unifyArgs(pattern.args, c.args, found)
	}
	return slices.ContainsFunc(t.Record.Complete().Fields, func(field *types.Field) bool {
		return field.Base && un.unifyClass(pattern, field.Type, found)
	})
}

func (un *unifier) unifyArgs(patterns, args []*Entity, found deduction) bool {
	for i, pattern := range patterns {
		if pattern.Type != nil && pattern.Type.Pack {
			for _, arg := range args[min(i, len(args)):] {
				element := deduction{}
				if !un.unifyArg(pattern, arg, element) {
					return false
				}
				found.addToPacks(element)
			}
			return true
		}
		if i >= len(args) || !un.unifyArg(pattern, args[i], found) {
			return false
		}
	}
	return len(patterns) == len(args)
}

func (un *unifier) unifyArg(pattern, arg *Entity, found deduction) bool {
	switch {
	case pattern.param != "":
		return found.set(pattern.param, arg)
	case un.classes.isPattern(pattern) && arg.Kind == TypeEntity:
		return un.unify(pattern.Type, arg.Type, found)
	case un.classes.isPattern(pattern):
		return pattern.Type.Kind == types.Placeholder && found.set(pattern.Type.Base, arg)
	case pattern.Kind == TypeEntity && IsOpaque(pattern.Type), pattern.Kind == ConstantEntity && !pattern.Known:
		return true // it depends on parameters that are deduced elsewhere
	}
	return arg.Type == un.Unknown && arg.Kind == TypeEntity && len(found) > 0 ||
		keyOf(pattern) == keyOf(arg)
}
