package hazard

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// noteNegation marks the terms whose sign an expression shows to be known, or makes no matter.
func (t *truthFinder) noteNegation(n tree.Node) {
	switch op, x, y := operation(n); {
	case op == tree.Sub:
		t.addTerms(t.signed, y)
	case (op == tree.Mul || op.IsComparison()) && sign(y) < 0, op == tree.Add && sign(y) > 0:
		t.addTerms(t.signed, x)
	case op == tree.Mul && sign(x) < 0, op == tree.Add && sign(x) > 0:
		t.addTerms(t.signed, y)
	case op == tree.Add && t.wrapsDown(x, y) != nil:
		t.addTerms(t.signed, y)
	case op == tree.Div:
		t.noteCancelling(x, y)
	}
	switch n := n.(type) {
	case *tree.Unary:
		if n.Op == tree.Neg {
			t.addTerms(t.signed, n.X)
		}
	case *tree.BuiltinCall:
		if n.Name == "abs" || n.Name == "fabs" {
			t.addTerms(t.signed, n.Args[0])
		}
	}
}

// noteCancelling marks both sides of a quotient if one condition is in both, as the weight of a mean is.
func (t *truthFinder) noteCancelling(dividend, divisor tree.Expr) {
	above, below := map[any]bool{}, map[any]bool{}
	t.addTerms(below, divisor)
	for term := range below {
		if e, ok := term.(tree.Expr); ok && t.isCondition(e) {
			if t.addTerms(above, dividend); above[term] {
				maps.Copy(t.signed, above)
				maps.Copy(t.signed, below)
				return
			}
		}
	}
}

// addTerms adds the terms and factors of an expression to a set, and follows variables to their values.
func (t *truthFinder) addTerms(set map[any]bool, e tree.Expr) {
	if e = bare(e); e == nil || set[e] {
		return
	}
	set[e] = true
	switch e := e.(type) {
	case *tree.Swizzle:
		t.addTerms(set, e.X)
	case *tree.BuiltinCall:
		if isProduct(e) {
			for _, arg := range e.Args {
				t.addTerms(set, arg)
			}
		}
	case *tree.Ref:
		if !set[e.Var] {
			set[e.Var] = true
			for _, source := range t.sources[e.Var] {
				t.addTerms(set, source)
			}
		}
	}
	if op, x, y := operation(e); y != nil && (op == tree.NoOp || op == tree.Add || op == tree.Mul) {
		t.addTerms(set, x)
		t.addTerms(set, y)
	}
}

// isProduct reports whether a built-in multiplies its first two arguments.
func isProduct(call *tree.BuiltinCall) bool {
	return call.Name == "dot" || call.Name == "mad" || call.Name == "fma"
}

func isZero(e tree.Expr) bool { return e != nil && isConstant(e) && sign(e) == 0 }

func isOne(e tree.Expr) bool {
	switch e := bare(e).(type) {
	case *tree.VectorLit:
		return isOne(e.Parts[0])
	case *tree.FloatLit:
		return e.Value == 1
	}
	n, _ := tree.IntValue(bare(e))
	return n == 1
}

func isConstant(e tree.Expr) bool {
	switch e := bare(e).(type) {
	case *tree.VectorLit:
		return !slices.ContainsFunc(e.Parts, func(part tree.Expr) bool { return !isConstant(part) })
	case *tree.Unary:
		return isConstant(e.X)
	case *tree.FloatLit:
		return true
	}
	_, integer := tree.IntValue(bare(e))
	return integer
}

// sign returns that of a constant, and 0 for anything else.
func sign(e tree.Expr) int {
	switch e := bare(e).(type) {
	case *tree.Unary:
		if e.Op == tree.Neg {
			return -sign(e.X)
		}
	case *tree.VectorLit:
		return sign(e.Parts[0])
	case *tree.Ref:
		if table, ok := bare(e.Var.Init).(*tree.VectorLit); ok && !e.Var.Assigned && !e.Var.Addressed {
			n, _ := tree.IntValue(bare(table.Parts[0]))
			return cmp.Compare(n, 0)
		}
	case *tree.FloatLit:
		return cmp.Compare(e.Value, 0)
	}
	n, _ := tree.IntValue(bare(e))
	return cmp.Compare(n, 0)
}
