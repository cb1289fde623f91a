package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
)

func formOf(n ast.Node) ir.Form {
	switch e := n.(type) {
	case *ast.IntLit:
		if !e.First().InMacroBody() {
			return ir.Literal
		}
	case *ast.Name:
		return ir.Variable
	case *ast.Member:
		if formOf(e.X) == ir.Element {
			return ir.Element
		}
		return ir.Variable
	case *ast.Index:
		return ir.Element
	case *ast.Unary:
		switch e.Op {
		case token.Amp:
			return ir.AddressOf
		case token.Star:
			return ir.Element
		}
	case *ast.Sizeof:
		return ir.Measure
	case *ast.Binary:
		if formOf(e.X) == ir.Measure || formOf(e.Y) == ir.Measure {
			return ir.Measure
		}
		return ir.Operation
	case *ast.Paren:
		// A macro in parentheses is a name to the one who uses it, unless it measures.
		if inner := formOf(e.X); inner != ir.Operation || !e.First().InMacroBody() {
			return inner
		}
	}
	return ir.OtherForm
}
