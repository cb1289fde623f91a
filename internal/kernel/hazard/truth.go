package hazard

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// Truths are the misuses of the truth values of vectors.
type Truths struct {
	// AsOne are conditions, whose true lanes are -1, that are used as if those were 1.
	AsOne []Hazard
	// TopBitClear are values that are used as conditions, although only their top bits count and those are never set.
	TopBitClear []Hazard
}

// truthFinder looks at the uses of conditions.
type truthFinder struct {
	Truths
	*lanes
	function *tree.Func
	// signed holds the expressions and variables of which the code shows that it knows them to be negative.
	signed map[any]bool
}

// FindTruths finds them in some functions, among which must be all their callers.
func FindTruths(funcs []*tree.Func) Truths {
	if !slices.ContainsFunc(funcs, hasVectorCondition) {
		return Truths{}
	}
	t := &truthFinder{lanes: findLanes(funcs), signed: map[any]bool{}}
	for _, f := range funcs {
		InspectLive(f.Body, func(n, _ tree.Node) { t.noteNegation(n) })
	}
	for _, t.function = range funcs {
		InspectLive(t.function.Body, func(n, _ tree.Node) { t.use(n) })
	}
	return t.Truths
}

// hasVectorCondition spares most programs the analysis.
func hasVectorCondition(f *tree.Func) (found bool) {
	tree.Inspect(f.Body, func(n tree.Node) bool {
		if e, ok := n.(tree.Expr); ok {
			found = found || selector(e) != nil || e.Type().Kind == tree.Vector && e.Type().Elem.IsInteger()
		}
		return !found
	})
	return found
}

// selector returns the operand of which an expression reads only the top bits, or nil.
func selector(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Cond:
		if e.Test.Type().Kind == tree.Vector {
			return e.Test
		}
	case *tree.BuiltinCall:
		if e.Name == "any" || e.Name == "all" || e.Name == "select" && e.Args[2].Type().Kind == tree.Vector {
			return e.Args[len(e.Args)-1]
		}
	}
	return nil
}

// operation returns the operator and operands of a binary expression or a compound assignment.
func operation(n tree.Node) (op tree.Op, x, y tree.Expr) {
	switch n := n.(type) {
	case *tree.Binary:
		return n.Op, n.X, n.Y
	case *tree.Assign:
		return n.Op, n.Target, n.Value
	}
	return tree.NoOp, nil, nil
}

func (t *truthFinder) use(n tree.Node) {
	e, ok := n.(tree.Expr)
	if !ok {
		return
	}
	if operand := selector(e); operand != nil {
		if p := t.of(operand); p.kind == small {
			t.TopBitClear = append(t.TopBitClear, Hazard{t.function, e, operand, p.origin})
		}
	} else if operand := t.takenForOne(e); operand != nil {
		t.AsOne = append(t.AsOne, Hazard{t.function, e, operand, t.of(operand).origin})
	}
}

func (t *truthFinder) isCondition(e tree.Expr) bool {
	p := t.of(e)
	return p.kind == mask && p.origin != nil
}

// takenForOne returns the operand of an expression that is a condition and seems to be meant as 1, or nil.
func (t *truthFinder) takenForOne(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Index:
		if t.isCondition(e.I) {
			return e.I
		}
	case *tree.BuiltinCall:
		if saturatesToUnsigned(e) && !e.Args[0].Type().Scalar().Unsigned && t.isCondition(e.Args[0]) {
			return e.Args[0]
		}
	}
	switch op, x, y := operation(e); {
	case op != tree.Add && op != tree.Sub && op != tree.Mul && !op.IsComparison():
	case t.isCondition(y) && t.misreads(e, op, y, x, false):
		return y
	case t.isCondition(x) && t.misreads(e, op, x, y, true):
		return x
	}
	return nil
}

// misreads tells a slip from the idioms that count on -1. First is true if the condition is the left operand.
func (t *truthFinder) misreads(e tree.Expr, op tree.Op, condition, other tree.Expr, first bool) bool {
	otherOp, _, _ := operation(bare(other))
	comparison, x, y := operation(t.of(condition).origin)
	switch {
	case op == tree.Eq || op == tree.Ne:
		n, _ := tree.IntValue(bare(other))
		return n == 1
	case op.IsComparison():
		n, constant := tree.IntValue(bare(other))
		return constant && n == 0 && !condition.Type().Scalar().Unsigned && (first && op == tree.Gt || !first && op == tree.Lt)
	case t.signed[e]:
		return false
	case op == tree.Mul:
		return sign(other) >= 0 && !t.isConjunction(other)
	case op == tree.Sub:
		// Subtracting it adds one, which is the idiom for a carry and wrong for a borrow.
		return !first && otherOp == tree.Sub && !t.isCondition(other) && !t.subtractsCondition(other) &&
			(comparison == tree.Lt || comparison == tree.Gt) && !isConstant(x) && !isConstant(y)
	}
	// Adding it subtracts one: a borrow after a subtraction, or a step down from the very number that was tested.
	return sign(other) <= 0 && (otherOp != tree.Sub || t.subtractsCondition(other)) && !mentions(t.of(condition).origin, tree.Root(bare(other)))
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

// mentions reports whether a comparison has a variable as one of its sides.
func mentions(comparison tree.Expr, v *tree.Var) bool {
	_, x, y := operation(comparison)
	return v != nil && y != nil && (tree.Root(bare(x)) == v || tree.Root(bare(y)) == v)
}
