package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// initTable initialises a large array cheaply, and reports whether it did. Bytes
// become a text, which may be a kernel, and other numbers are unknown.
func (b *initBuilder) initTable(dst value, init ast.Expr) bool {
	list, ok := init.(*ast.InitList)
	if !ok || dst.typ.Kind != types.Array {
		return false
	}
	if text := bytesOf(list); text != nil && dst.typ.Elem.IsInteger() && dst.typ.Elem.Stride() == 1 {
		b.initArray(dst, b.mem.text(text))
		return true
	}
	if !b.isLargeTable(list.Range, dst.typ) {
		return false
	}
	b.calls.callIntrinsic(ir.Writes, b.conv.addressOf(dst), b.mem.sizeOf(dst.typ, "", ir.OtherForm))
	return true
}

// isLargeTable reports whether a list is not worth storing one by one. Names may
// stand for handles or functions, and strings for kernels, so those go further.
func (b *initBuilder) isLargeTable(tokens token.Range, t *types.Type) bool {
	const ofNumbers, ofNames, ofStrings = 512, 8 << 10, 64 << 10 // in tokens
	has := func(kind token.Kind) bool {
		return slices.ContainsFunc(tokens, func(t token.Token) bool { return t.Kind == kind })
	}
	switch n := len(tokens); {
	case n <= ofNumbers || b.classes.TraitsOf(t).Constructed:
		return false
	case has(token.String):
		return n > ofStrings
	case has(token.Ident):
		return n > ofNames && b.frame.static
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
