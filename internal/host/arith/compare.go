package arith

import "github.com/cllint/cllint/internal/host/sym"

// IsNegative reports whether e is a number below 0.
func IsNegative(e sym.Expr) bool {
	n, ok := e.Const()
	return ok && n < 0
}

// Apart reports whether two values are certainly different objects, or an object and a number.
func Apart(a, b sym.Expr) bool {
	x, y := Identity(a), Identity(b)
	if x == nil {
		x, y, b = y, x, a
	}
	switch {
	case x == nil || x == y:
		return false
	case y != nil:
		// Two queries may give one device, but what was just made is new.
		return x.Kind == sym.Address && y.Kind == sym.Address || x.Fallible && y.Fallible
	}
	return b.Size() == 0 && (!x.Fallible || !b.Is(0))
}

// Identity returns the handle that e is, or the block that it points into, or nil.
func Identity(e sym.Expr) *sym.Symbol {
	if s := e.Symbol(); s != nil && s.Kind == sym.Handle {
		return s
	}
	if base, _ := e.Base(); base != nil && base.Kind == sym.Address {
		return base
	}
	return nil
}

// IsNotZero returns the condition that e is true in C.
func IsNotZero(e sym.Expr) sym.Expr {
	if Apart(e, sym.Const(0)) {
		return sym.Const(1)
	}
	return sym.NotEq(e, sym.Const(0))
}
