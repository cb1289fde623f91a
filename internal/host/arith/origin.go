package arith

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// CombineOrigins says what is still known of the spelling of a result.
func CombineOrigins(op ir.Op, a, b value.Value) *value.Origin {
	if a.Origin == nil && b.Origin == nil {
		return nil
	}
	var x, y value.Origin
	if a.Origin != nil {
		x = *a.Origin
	}
	if b.Origin != nil {
		y = *b.Origin
	}
	switch {
	case op == ir.Or && len(x.Constants)+len(y.Constants) > 0 && len(x.Constants) < 16:
		return &value.Origin{Constants: slices.Concat(x.Constants, y.Constants), Span: cmp.Or(x.Span, y.Span)}
	case op == ir.Div && y.Sizeof != nil:
		return &value.Origin{Count: y.Sizeof, Span: cmp.Or(x.Span, y.Span)}
	case a.Has(sym.Address) || b.Has(sym.Address):
		return nil
	case x.Sizeof != nil:
		return &value.Origin{Sizeof: x.Sizeof, Operand: x.Operand, Span: x.Span, Scaled: true}
	case y.Sizeof != nil:
		return &value.Origin{Sizeof: y.Sizeof, Operand: y.Operand, Span: y.Span, Scaled: true}
	case x.Count != nil || y.Count != nil:
		return &value.Origin{Count: cmp.Or(x.Count, y.Count), Span: cmp.Or(x.Span, y.Span), Scaled: true}
	}
	return nil
}
