package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// completeArray gives an array without a length that of its initialiser.
func (u *unit) completeArray(t *types.Type, init ast.Expr, s *scope) *types.Type {
	if t.Kind != types.Array || t.Len != types.NoLen || init == nil {
		return t
	}
	list, isList := init.(*ast.InitList)
	if isList && len(list.Elems) == 1 && t.Elem.IsInteger() {
		init = list.Elems[0]
	}
	if literal, ok := ast.Unparen(init).(*ast.StringLit); ok {
		return types.ArrayOf(t.Elem, int64(len(literal.Value.Bytes))+1)
	}
	if !isList {
		return types.ArrayOf(t.Elem, types.UnknownLen)
	}
	return types.ArrayOf(t.Elem, u.countElements(list, t.Elem, s))
}

func (u *unit) countElements(list *ast.InitList, elem *types.Type, s *scope) int64 {
	var length, next int64
	for _, e := range list.Elems {
		switch e := e.(type) {
		case *ast.InitList:
		case *ast.Bad:
			return types.UnknownLen
		case *ast.PackExpansion:
			next += int64(len(u.expansions(e.X, s))) - 1
		case *ast.Designated:
			index, known := u.constant(cmp.Or(e.Path[0].Upto, e.Path[0].Index), s)
			if !known {
				return types.UnknownLen
			}
			next = index
		case *ast.Name:
			// A macro from a missing header may stand for any number of elements.
			if isMacroName(e.Ident) && isOpaque(u.probe(e, s).typ) {
				return types.UnknownLen
			}
		default:
			if c := u.classOf(elem); elem.IsAggregate() && (c == nil || c.aggregate()) && !takesWhole(elem, u.probe(e, s)) {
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

// initTable initialises a large array cheaply, and reports whether it did. Bytes
// become a text, which may be a kernel, and other numbers are unknown.
func (b *builder) initTable(dst value, init ast.Expr) bool {
	list, ok := init.(*ast.InitList)
	if !ok || dst.typ.Kind != types.Array {
		return false
	}
	if text := bytesOf(list); text != nil && dst.typ.Elem.IsInteger() && dst.typ.Elem.Stride() == 1 {
		b.initArray(dst, b.text(text))
		return true
	}
	if !b.isLargeTable(list.Range, dst.typ) {
		return false
	}
	b.callIntrinsic(ir.Writes, b.addressOf(dst), b.sizeOf(dst.typ, ""))
	return true
}

// isLargeTable reports whether a list is not worth storing one by one. Names may
// stand for handles or functions, and strings for kernels, so those go further.
func (b *builder) isLargeTable(tokens token.Range, t *types.Type) bool {
	const ofNumbers, ofNames, ofStrings = 512, 8 << 10, 64 << 10 // in tokens
	has := func(kind token.Kind) bool {
		return slices.ContainsFunc(tokens, func(t token.Token) bool { return t.Kind == kind })
	}
	switch n := len(tokens); {
	case n <= ofNumbers || b.traitsOf(t).constructed:
		return false
	case has(token.String):
		return n > ofStrings
	case has(token.Ident):
		return n > ofNames && b.static
	}
	return true
}

// bytesOf returns a long list of literals as a text, or nil.
func bytesOf(list *ast.InitList) *source.Text {
	const shortest = 16
	if len(list.Elems) < shortest {
		return nil
	}
	bytes := make([]byte, len(list.Elems))
	for i, e := range list.Elems {
		literal, ok := e.(*ast.IntLit)
		if !ok {
			return nil
		}
		bytes[i] = byte(literal.Value)
	}
	return &source.Text{Bytes: strings.TrimSuffix(string(bytes), "\x00")}
}
