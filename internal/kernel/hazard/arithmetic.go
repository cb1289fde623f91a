package hazard

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// Divisors finds the integer divisors that are not constant. It leaves out those whose quotient may be computed and then dropped:
// a divisor that its function also tests, and the arms of a choice that evaluates both.
func Divisors(funcs []*tree.Func) (found []Hazard) {
	for _, f := range funcs {
		var divisors []Hazard
		tree.Inspect(f.Body, func(n tree.Node) bool {
			if op, x, y := operation(n); (op == tree.Div || op == tree.Rem) && x.Type().Scalar().IsInteger() && y.Type().Scalar().IsInteger() && !isConstant(y) {
				divisors = append(divisors, Hazard{Func: f, Use: n.(tree.Expr), Operand: y})
			}
			call, isCall := n.(*tree.BuiltinCall)
			choice, isChoice := n.(*tree.Cond)
			return (!isCall || call.Name != "select") && (!isChoice || selector(choice) == nil)
		})
		if divisors != nil {
			tested := testedForZero(f)
			found = append(found, slices.DeleteFunc(divisors, func(h Hazard) bool { return tested[tree.Format(bare(h.Operand))] })...)
		}
	}
	return found
}

// testedForZero returns the text of the expressions that a function takes as conditions, or compares with 0.
func testedForZero(f *tree.Func) map[string]bool {
	tested := map[string]bool{}
	add := func(e tree.Expr) { tested[tree.Format(bare(e))] = true }
	tree.Inspect(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.If:
			add(n.Cond)
		case *tree.Cond:
			add(n.Test)
		case *tree.Unary:
			if n.Op == tree.Not {
				add(n.X)
			}
		case *tree.Binary:
			if zero, ok := tree.IntValue(bare(n.Y)); ok && zero == 0 && n.Op.IsComparison() {
				add(n.X)
			}
		}
		return true
	})
	return tested
}

// NarrowFactors finds the factors of mul24 and mad24.
func NarrowFactors(funcs []*tree.Func) (found []Hazard) {
	for _, f := range funcs {
		tree.Inspect(f.Body, func(n tree.Node) bool {
			if call, ok := n.(*tree.BuiltinCall); ok && (call.Name == "mul24" || call.Name == "mad24") {
				for _, factor := range call.Args[:2] {
					if n, constant := tree.IntValue(factor); !constant || n != int64(int32(n)<<8>>8) {
						found = append(found, Hazard{Func: f, Use: call, Operand: factor})
					}
				}
			}
			return true
		})
	}
	return found
}

// DoubtfulResults finds the uses of the results of functions that may end without a return.
func DoubtfulResults(funcs []*tree.Func) (found []Hazard) {
	for _, f := range funcs {
		unused := map[tree.Expr]bool{}
		tree.Inspect(f.Body, func(n tree.Node) bool {
			switch n := n.(type) {
			case *tree.ExprStmt:
				unused[bare(n.X)] = true
			case *tree.Call:
				if t := n.T; !unused[n] && (t.Scalar().IsArithmetic() || t.IsRecord()) && MayLackResult(n.Func) {
					found = append(found, Hazard{Func: f, Use: n, Operand: n})
				}
			}
			return true
		})
	}
	return found
}

// MayLackResult reports whether a function has a result, and does not plainly end in a return.
func MayLackResult(f *tree.Func) bool {
	return f.Result.Kind != tree.Void && f.Body != nil && !returns(f.Body)
}

// returns reports whether a statement plainly ends in a return.
func returns(s tree.Stmt) bool {
	switch s := s.(type) {
	case *tree.Return:
		return true
	case *tree.Block:
		return len(s.List) > 0 && returns(s.List[len(s.List)-1])
	case *tree.If:
		return returns(s.Then) && returns(s.Else)
	}
	return false
}
