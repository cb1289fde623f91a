package hazard

import (
	"math"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// FiniteMath returns the build option which promises that no number is NaN or infinite, or "".
func FiniteMath(options string) string {
	for option := range strings.FieldsSeq(options) {
		if option == "-cl-fast-relaxed-math" || option == "-cl-finite-math-only" {
			return option
		}
	}
	return ""
}

// NonFiniteTests finds the tests for NaN or infinity.
func NonFiniteTests(funcs []*tree.Func) (found []Hazard) {
	for _, f := range funcs {
		InspectLive(f.Body, func(n, _ tree.Node) {
			for _, operand := range testedOperands(n) {
				if operand.Type().Scalar().Kind == tree.Float && !isConstant(operand) {
					found = append(found, Hazard{Func: f, Use: n.(tree.Expr), Operand: operand})
				}
			}
		})
	}
	return found
}

func testedOperands(n tree.Node) []tree.Expr {
	switch n := n.(type) {
	case *tree.BuiltinCall:
		switch n.Name {
		case "isnan", "isinf", "isfinite", "isnormal", "isordered", "isunordered":
			return n.Args
		case "isequal", "isnotequal":
			return comparedWithNonFinite(true, n.Args[0], n.Args[1])
		}
	case *tree.Binary:
		if n.Op.IsComparison() {
			return comparedWithNonFinite(n.Op == tree.Eq || n.Op == tree.Ne, n.X, n.Y)
		}
	}
	return nil
}

// comparedWithNonFinite knows the comparisons with an infinity, and of a number with itself, which only NaN fails.
func comparedWithNonFinite(equality bool, x, y tree.Expr) []tree.Expr {
	switch {
	case isInfinity(y), equality && isSameObject(x, y):
		return []tree.Expr{x}
	case isInfinity(x):
		return []tree.Expr{y}
	}
	return nil
}

func isInfinity(e tree.Expr) bool {
	switch e := bare(e).(type) {
	case *tree.Unary:
		return e.Op == tree.Neg && isInfinity(e.X)
	case *tree.FloatLit:
		return math.IsInf(e.Value, 0)
	}
	return false
}

func isSameObject(x, y tree.Expr) bool {
	q, same := tree.Object(x)
	tree.Inspect(x, func(n tree.Node) bool {
		switch n.(type) {
		case *tree.IncDec, *tree.Assign, *tree.Call, *tree.Bad:
			same = false
		}
		return same
	})
	return same && !q.Volatile && x.Type().Scalar().Kind == tree.Float && tree.Format(x) == tree.Format(y)
}
