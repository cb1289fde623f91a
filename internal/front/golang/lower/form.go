package lower

import (
	"go/ast"
	"go/token"

	"github.com/cllint/cllint/internal/host/ir"
)

func formOf(e ast.Expr) ir.Form {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return ir.Literal
	case *ast.Ident:
		return ir.Variable
	case *ast.SelectorExpr:
		if formOf(e.X) == ir.Element {
			return ir.Element
		}
		return ir.Variable
	case *ast.IndexExpr, *ast.StarExpr:
		return ir.Element
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return ir.AddressOf
		}
	case *ast.CallExpr:
		if callee, ok := e.Fun.(*ast.SelectorExpr); ok && callee.Sel.Name == "Sizeof" {
			return ir.Measure
		}
	case *ast.BinaryExpr:
		if formOf(e.X) == ir.Measure || formOf(e.Y) == ir.Measure {
			return ir.Measure
		}
		return ir.Operation
	}
	return ir.OtherForm
}
