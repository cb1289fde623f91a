package sema

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// AsExpr returns a node that may have been parsed as a type as an expression, or nil.
func AsExpr(n ast.Node) ast.Expr {
	if named, ok := n.(*ast.NamedType); ok {
		return named.Name
	}
	e, _ := n.(ast.Expr)
	return e
}

// integerPack returns the numbers below a length, for GCC's __integer_pack(length)..., which std::make_index_sequence is made of.
func (rs *Resolver) integerPack(length ast.Expr, s *Scope) []*Entity {
	n, _ := rs.Constant(length, s)
	var numbers []*Entity
	for k := range n {
		rs.budget.CountStep()
		numbers = append(numbers, &Entity{Kind: ConstantEntity, Type: rs.SizeT, Known: true, Value: k})
	}
	return numbers
}

// TemplateArg resolves an argument, which the parser cannot always tell to be a type or a value.
func (rs *Resolver) TemplateArg(n ast.Node, s *Scope) *Entity {
	e := AsExpr(n)
	if address, ok := e.(*ast.Unary); ok && address.Op == token.Amp {
		e = address.X
	}
	if name, ok := e.(*ast.Name); ok {
		found := rs.ApplyArgs(rs.LookupName(name, s), name.Args, s)
		if found != nil && (found.isTypeOrConstant() || found.Kind == FunctionEntity || found.Kind == TemplateEntity) {
			return found
		}
		if named, ok := n.(*ast.NamedType); ok && found == nil && !rs.probe(name, s).Known {
			return typeArg(rs.Resolve(named, s))
		}
	}
	if t, ok := n.(ast.Type); ok && e == nil {
		return typeArg(rs.Resolve(t, s))
	}
	v := rs.probe(AsExpr(n), s)
	return &Entity{Kind: ConstantEntity, Type: v.Type, Known: v.Known, Value: v.Value}
}

func (rs *Resolver) templateArgs(nodes []ast.Node, s *Scope) []*Entity {
	args := make([]*Entity, 0, len(nodes))
	for _, n := range nodes {
		var pattern ast.Node
		switch n := n.(type) {
		case *ast.PackType:
			pattern = n.Elem
		case *ast.PackExpansion:
			if call, ok := n.X.(*ast.Call); ok && call.First().Is("__integer_pack") && len(call.Args) == 1 {
				args = append(args, rs.integerPack(call.Args[0], s)...)
				continue
			}
			pattern = n.X
		default:
			args = append(args, rs.TemplateArg(n, s))
			continue
		}
		for _, each := range rs.names.Expansions(pattern, s) {
			args = append(args, each.mark(rs.TemplateArg(pattern, each.Scope)))
		}
	}
	return args
}

// ApplyArgs instantiates a template that is named with arguments. Any other entity is returned as it is.
func (rs *Resolver) ApplyArgs(e *Entity, args []ast.Node, s *Scope) *Entity {
	if e == nil || args == nil || e.Template == nil {
		return e
	}
	return rs.templates.Instantiate(e.Template, rs.templateArgs(args, s))
}

// keyOf spells template arguments so that equal ones come out equal.
func keyOf(args ...*Entity) string { return spellArgs(args, (*types.Type).Key) }

func spellArgs(args []*Entity, spell func(*types.Type) string) string {
	parts := make([]string, len(args))
	for i, arg := range args {
		switch {
		case arg.Kind == TypeEntity:
			parts[i] = spell(arg.Type)
		case arg.Kind == FunctionEntity:
			parts[i] = arg.Funcs[0].Name
		case arg.Kind == TemplateEntity:
			parts[i] = arg.Template.name
		case arg.Known:
			parts[i] = strconv.FormatInt(arg.Value, 10)
		default:
			parts[i] = "$" + arg.param
		}
	}
	return "<" + strings.Join(parts, ", ") + ">"
}
