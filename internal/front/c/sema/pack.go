package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
)

// An Expansion is one element of a pack expansion.
type Expansion struct {
	Scope *Scope // binds each pack's name to its element
	// pattern is true if the pack is still to be deduced, and the element stands for all.
	pattern bool
}

func (e Expansion) mark(arg *Entity) *Entity {
	if !e.pattern || arg.Type == nil {
		return arg
	}
	marked := *arg
	marked.Type = arg.Type.AsPack()
	return &marked
}

func isPack(t ast.Type) bool {
	_, ok := t.(*ast.PackType)
	return ok
}

func hasPack(params []*ast.VarDecl) bool {
	return slices.ContainsFunc(params, func(param *ast.VarDecl) bool { return isPack(param.Type) })
}

// Expansions returns an expansion for each element of the packs that a pattern names.
func (ns *Names) Expansions(pattern ast.Node, s *Scope) []Expansion {
	var names []string
	ast.Inspect(pattern, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.PackExpansion, *ast.PackType, *ast.Fold:
			return false
		case *ast.Sizeof:
			return n == pattern || n.Op != "sizeof..."
		case *ast.NamedType:
			names = append(names, firstIdent(n.Name))
		case *ast.Name:
			names = append(names, firstIdent(n))
		}
		return true
	})
	return ns.expandNames(names, s)
}

func firstIdent(n *ast.Name) string {
	if len(n.Scope) > 0 {
		return n.Scope[0].Ident
	}
	return n.Ident
}

func (ns *Names) expandNames(names []string, s *Scope) []Expansion {
	var all []Expansion
	for _, name := range names {
		e := ns.Lookup(name, s)
		if e == nil || e.Kind != PackEntity {
			continue
		}
		for i, element := range e.Pack {
			if i == len(all) {
				all = append(all, Expansion{Scope: s.with(name, element)})
			}
			all[i].Scope.Bind(name, element)
			all[i].pattern = e.param != "" || element.Type != nil && element.Type.Pack
		}
	}
	return all
}
