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
		return lastStep(op, a, b)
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
		return &value.Origin{Count: y.Sizeof, Divisor: y.Sizeof.Size, Span: cmp.Or(x.Span, y.Span)}
	case a.Has(sym.Address) || b.Has(sym.Address):
		return nil
	case x.Sizeof != nil:
		return scaledSizeof(op, &x, &y)
	case y.Sizeof != nil:
		return scaledSizeof(op, &y, &x)
	case x.Count != nil || y.Count != nil:
		return &value.Origin{Count: cmp.Or(x.Count, y.Count), Span: cmp.Or(x.Span, y.Span), Scaled: true}
	}
	return lastStep(op, a, b)
}

func scaledSizeof(op ir.Op, size, other *value.Origin) *value.Origin {
	scaled := &value.Origin{Sizeof: size.Sizeof, Operand: size.Operand, Span: size.Span, Scaled: true}
	if op == ir.Mul && !size.Scaled && !other.Scaled {
		scaled.Count, scaled.Elements = other.Count, other.Elements
	}
	return scaled
}

// These are shared, since so many values have them.
var (
	multipliedBy = [...]*value.Origin{2: {Factor: 2}, 4: {Factor: 4}, 8: {Factor: 8}, 16: {Factor: 16}}
	dividedBy    = [...]*value.Origin{2: {Divisor: 2}, 4: {Divisor: 4}, 8: {Divisor: 8}, 16: {Divisor: 16}}
)

// lastStep tells a number that the program may have converted between elements and bytes by hand.
func lastStep(op ir.Op, a, b value.Value) *value.Origin {
	small := func(e sym.Expr) int64 {
		if n, ok := e.Const(); ok && 0 < n && n < int64(len(dividedBy)) {
			return n
		}
		return 0
	}
	switch op {
	case ir.Mul:
		return cmp.Or(multipliedBy[small(b.Expr)], multipliedBy[small(a.Expr)])
	case ir.Div:
		return dividedBy[small(b.Expr)]
	case ir.Shl:
		return multipliedBy[small(sym.Const(1<<small(b.Expr)))]
	case ir.Shr:
		return dividedBy[small(sym.Const(1<<small(b.Expr)))]
	}
	return nil
}
