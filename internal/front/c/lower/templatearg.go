package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// templateArg resolves an argument, which the parser cannot always tell to be a type or a value.
func (u *unit) templateArg(n ast.Node, s *scope) *entity {
	e := asExpr(n)
	if address, ok := e.(*ast.Unary); ok && address.Op == token.Amp {
		e = address.X
	}
	if name, ok := e.(*ast.Name); ok {
		found := u.applyArgs(u.lookupName(name, s), name.Args, s)
		if found != nil && (found.isTypeOrConstant() || found.kind == functionEntity || found.kind == templateEntity) {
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
	if param.Type == nil || !arg.isTypeOrConstant() {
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

// keyOf spells template arguments so that equal ones come out equal.
func keyOf(args ...*entity) string { return spellArgs(args, (*types.Type).Key) }

func spellArgs(args []*entity, spell func(*types.Type) string) string {
	parts := make([]string, len(args))
	for i, arg := range args {
		switch {
		case arg.kind == typeEntity:
			parts[i] = spell(arg.typ)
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

// boundArgs returns the arguments that a scope binds, with packs spread out.
func boundArgs(params []*ast.TemplateParam, bound *scope) []*entity {
	var args []*entity
	for _, param := range params {
		if arg := bound.names.get(param.Name); arg.kind == packEntity {
			args = append(args, arg.pack...)
		} else {
			args = append(args, arg)
		}
	}
	return args
}
