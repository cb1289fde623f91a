package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// patternScope binds template parameters to placeholders.
func (ts *Templates) patternScope(params []*ast.TemplateParam, s *Scope) *Scope {
	inner := instanceScope(s)
	for _, param := range params {
		e := typeArg(types.NewPlaceholder(param.Name))
		if param.Type != nil {
			e = &Entity{Kind: ConstantEntity, Type: ts.Unknown, param: param.Name}
		}
		if param.Pack {
			e = &Entity{Kind: PackEntity, Pack: []*Entity{e}, param: param.Name}
		}
		inner.Bind(param.Name, e)
	}
	return inner
}

// bindDeduced returns a scope that binds every parameter, or nil if one has no argument.
func (ts *Templates) bindDeduced(params []*ast.TemplateParam, found deduction, s *Scope) *Scope {
	inner := instanceScope(s)
	for _, param := range params {
		arg := found[param.Name]
		switch {
		case arg != nil && param.Name != "":
		case param.Pack:
			arg = &Entity{Kind: PackEntity}
		case param.Default != nil:
			arg = ts.resolver.TemplateArg(param.Default, inner)
		default:
			return nil
		}
		inner.Bind(param.Name, ts.asParam(param, arg, inner))
	}
	return inner
}

// bindArgs returns a scope that binds parameters to arguments, and the arguments with defaults added.
func (ts *Templates) bindArgs(params []*ast.TemplateParam, args []*Entity, s *Scope) (*Scope, []*Entity) {
	inner := instanceScope(s)
	inner.Generic = inner.Generic || slices.ContainsFunc(args, (*Entity).isDependent)
	for i, param := range params {
		switch {
		case param.Pack:
			rest := args[min(i, len(args)):]
			inner.Bind(param.Name, &Entity{Kind: PackEntity, Pack: rest})
			return inner, args
		case i < len(args):
		case param.Default != nil:
			args = append(slices.Clip(args), ts.resolver.TemplateArg(param.Default, inner))
		default:
			args = append(slices.Clip(args), typeArg(ts.Unknown))
		}
		args[i] = ts.asParam(param, args[i], inner)
		inner.Bind(param.Name, args[i])
	}
	return inner, args
}

func instanceScope(s *Scope) *Scope {
	inner := s.Child()
	inner.transparent, inner.instance = true, true
	return inner
}

// asParam gives a value the type of its parameter, and mends an unknown name that was taken for a type.
func (ts *Templates) asParam(param *ast.TemplateParam, arg *Entity, s *Scope) *Entity {
	if param.Type == nil || !arg.isTypeOrConstant() {
		return arg
	}
	converted := &Entity{Kind: ConstantEntity, Type: ts.resolver.Resolve(param.Type, s), Known: arg.Known, param: arg.param}
	if IsOpaque(converted.Type) {
		converted.Type = arg.Type
	}
	converted.Value = converted.Type.Wrap(arg.Value)
	if arg.Type.Pack {
		converted.Type = converted.Type.AsPack()
	}
	return converted
}

// boundArgs returns the arguments that a scope binds, with packs spread out.
func boundArgs(params []*ast.TemplateParam, bound *Scope) []*Entity {
	var args []*Entity
	for _, param := range params {
		if arg := bound.Own(param.Name); arg.Kind == PackEntity {
			args = append(args, arg.Pack...)
		} else {
			args = append(args, arg)
		}
	}
	return args
}
