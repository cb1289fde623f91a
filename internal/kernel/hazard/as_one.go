package hazard

import "github.com/cllint/cllint/internal/kernel/tree"

// takenForOne returns the operand of an expression that is a condition and seems to be meant as 1, or nil.
func (t *truthFinder) takenForOne(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Index:
		if t.isCondition(e.I) {
			return e.I
		}
	case *tree.BuiltinCall:
		return t.argumentTakenForOne(e)
	}
	switch op, x, y := operation(e); {
	case op == tree.Or:
		return t.packedFlag(x, y)
	case op != tree.Add && op != tree.Sub && op != tree.Mul && !op.IsComparison():
	case t.isCondition(y) && t.misreads(e, op, y, x, false):
		return y
	case t.isCondition(x) && t.misreads(e, op, x, y, true):
		return x
	case op == tree.Sub:
		return t.wrapsDown(x, y)
	}
	return nil
}

func (t *truthFinder) argumentTakenForOne(call *tree.BuiltinCall) tree.Expr {
	switch {
	case saturatesToUnsigned(call) && !call.Args[0].Type().Scalar().Unsigned && t.isCondition(call.Args[0]):
		return call.Args[0]
	case call.Name == "mix" && t.isCondition(call.Args[2]):
		return call.Args[2]
	case isProduct(call):
		for i, factor := range call.Args[:2] {
			if t.isCondition(factor) && t.misreads(call, tree.Mul, factor, call.Args[1-i], i == 0) {
				return factor
			}
		}
	}
	return nil
}

// packedFlag returns the condition of x that is put beside a shifted one, as in a | b << 1, and so sets its bit too.
func (t *truthFinder) packedFlag(x, y tree.Expr) tree.Expr {
	for _, pair := range [][2]tree.Expr{{x, y}, {y, x}} {
		if op, shifted, _ := operation(bare(pair[1])); op == tree.Shl && t.isCondition(shifted) && t.isCondition(pair[0]) {
			return pair[0]
		}
	}
	return nil
}

// misreads tells a slip from the idioms that count on -1. First is true if the condition is the left operand.
func (t *truthFinder) misreads(e tree.Expr, op tree.Op, condition, other tree.Expr, first bool) bool {
	switch n, constant := tree.IntValue(bare(other)); {
	case op == tree.Eq || op == tree.Ne:
		return n == 1
	case op.IsComparison():
		return constant && n == 0 && !condition.Type().Scalar().Unsigned && (first && op == tree.Gt || !first && op == tree.Lt)
	case t.signed[e]:
		return false
	case op == tree.Mul:
		return sign(other) >= 0 && !t.isConjunction(other)
	case op == tree.Sub:
		return !first && t.subtractsAsOne(other, condition)
	}
	return sign(other) <= 0 && !t.stepsDown(other, condition)
}

// subtractsAsOne reports a slip in from - condition. That adds one, which is the idiom for a carry and for a count.
func (t *truthFinder) subtractsAsOne(from, condition tree.Expr) bool {
	low, high := t.ordered(condition)
	fromLow, fromHigh := t.ordered(from)
	switch op, _, _ := operation(bare(from)); {
	case t.isCondition(from): // the sign of a number, as scalars have it
		return isZero(fromLow) && isZero(high) && sameText(fromHigh, low)
	case from.Type().Scalar().Kind == tree.Float && isOne(from): // the opposite condition, as a weight
		return true
	default: // a borrow
		return op == tree.Sub && !t.subtractsCondition(from) && low != nil && !isConstant(low) && !isConstant(high)
	}
}

// stepsDown reports whether adding a condition to a number is plainly meant to subtract one.
func (t *truthFinder) stepsDown(number, condition tree.Expr) bool {
	_, x, y := operation(t.of(condition).origin)
	low, high := t.ordered(condition)
	op, _, _ := operation(bare(initial(number)))
	switch written, _, _ := operation(bare(number)); {
	case written == tree.Sub && !t.subtractsCondition(number): // a borrow
		return true
	case low != nil && low.Type().Scalar().Unsigned && t.borrows(low, high):
		return true
	case sign(initial(number)) > 0 && !isOne(initial(number)): // a countdown
		return true
	case (op == tree.Div || op == tree.Shr) && isZero(high): // a quotient that is rounded down
		return true
	case sameNumber(number, low): // a number that is below its limit is meant to rise, but a negative one may be moved away from 0
		return isZero(high)
	}
	return sameNumber(number, x) || sameNumber(number, y)
}

// borrows reports whether low < high tests for the borrow of a subtraction: of high from low, or that which made high of low.
func (t *truthFinder) borrows(low, high tree.Expr) bool {
	if t.differences == nil {
		t.differences = map[[2]string]bool{}
		tree.Inspect(t.function.Body, func(n tree.Node) bool {
			if op, x, y := operation(n); op == tree.Sub {
				t.differences[[2]string{tree.Format(bare(x)), tree.Format(bare(y))}] = true
			}
			return true
		})
	}
	op, from, _ := operation(bare(initial(high)))
	return t.differences[[2]string{tree.Format(bare(low)), tree.Format(bare(high))}] || op == tree.Sub && sameText(from, low)
}

// wrapsDown returns the condition in a step of (number >= limit) * limit, which is meant to bring the number below its limit, or nil.
func (t *truthFinder) wrapsDown(number, step tree.Expr) tree.Expr {
	if op, x, y := operation(bare(step)); op == tree.Mul {
		for _, pair := range [][2]tree.Expr{{x, y}, {y, x}} {
			if low, high := t.ordered(pair[0]); sameText(high, number) && sameText(low, pair[1]) {
				return pair[0]
			}
		}
	}
	return nil
}

// ordered returns the sides of the comparison behind a condition, the lesser first. They are nil if it tests no order.
func (t *truthFinder) ordered(condition tree.Expr) (low, high tree.Expr) {
	if !t.isCondition(condition) {
		return nil, nil
	}
	switch op, x, y := operation(t.of(condition).origin); op {
	case tree.Lt, tree.Le:
		return x, y
	case tree.Gt, tree.Ge:
		return y, x
	}
	return nil, nil
}

// initial looks through a variable to its initialiser.
func initial(e tree.Expr) tree.Expr {
	if ref, ok := bare(e).(*tree.Ref); ok && ref.Var.Init != nil {
		return ref.Var.Init
	}
	return e
}

// isConjunction reports whether an expression is a condition, or a product of conditions, which stands for "and".
func (t *truthFinder) isConjunction(e tree.Expr) bool {
	op, x, y := operation(bare(e))
	return t.isCondition(e) || op == tree.Mul && t.isConjunction(x) && t.isConjunction(y)
}

func (t *truthFinder) subtractsCondition(e tree.Expr) bool {
	op, _, y := operation(bare(e))
	return op == tree.Sub && t.isCondition(y)
}

func sameText(x, y tree.Expr) bool {
	return x != nil && y != nil && tree.Format(bare(x)) == tree.Format(bare(y))
}

// sameNumber also takes the parts of one variable for the same.
func sameNumber(x, y tree.Expr) bool {
	v := tree.Root(bare(x))
	return sameText(x, y) || v != nil && v == tree.Root(bare(y))
}
