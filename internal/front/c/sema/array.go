package sema

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// CompleteArray gives an array without a length that of its initialiser.
func (rs *Resolver) CompleteArray(t *types.Type, init ast.Expr, s *Scope) *types.Type {
	if t.Kind != types.Array || t.Len != types.NoLen || init == nil {
		return t
	}
	list, isList := init.(*ast.InitList)
	if isList && len(list.Elems) == 1 && t.Elem.IsInteger() {
		init = list.Elems[0]
	}
	if literal, ok := ast.Unparen(init).(*ast.StringLit); ok && !strings.Contains(literal.Value.Bytes, source.Hole) {
		return types.ArrayOf(t.Elem, int64(len(literal.Value.Bytes))+1)
	}
	if _, isText := ast.Unparen(init).(*ast.StringLit); isText || !isList {
		return types.ArrayOf(t.Elem, types.UnknownLen)
	}
	return types.ArrayOf(t.Elem, rs.countElements(list, t.Elem, s))
}

func (rs *Resolver) countElements(list *ast.InitList, elem *types.Type, s *Scope) int64 {
	var length, next int64
	for _, e := range list.Elems {
		switch e := e.(type) {
		case *ast.InitList:
		case *ast.Bad:
			return types.UnknownLen
		case *ast.PackExpansion:
			next += int64(len(rs.names.Expansions(e.X, s))) - 1
		case *ast.Designated:
			index, known := rs.Constant(cmp.Or(e.Path[0].Upto, e.Path[0].Index), s)
			if !known {
				return types.UnknownLen
			}
			next = index
		case *ast.Name:
			// A macro from a missing header may stand for any number of elements.
			if IsMacroName(e.Ident) && IsOpaque(rs.probe(e, s).Type) {
				return types.UnknownLen
			}
		default:
			if c := rs.classes.ClassOf(elem); elem.IsAggregate() && (c == nil || c.Aggregate()) && !TakesWhole(elem, rs.probe(e, s)) {
				return elidedLength(int64(len(list.Elems)), elem)
			}
		}
		next++
		length = max(length, next)
	}
	return length
}

// elidedLength returns the length of an array whose elements have no braces of their own.
func elidedLength(scalars int64, elem *types.Type) int64 {
	each := int64(1)
	for ; elem.Kind == types.Array; elem = elem.Elem {
		each *= elem.Len
	}
	if each <= 0 || elem.IsAggregate() {
		return types.UnknownLen
	}
	return (scalars + each - 1) / each
}
