package hazard

import (
	"github.com/cllint/cllint/internal/kernel/tree"
)

// Divisors finds the integer divisors that are not constant. It leaves out those in the arms of a choice that
// evaluates both, since the result of a division by zero may be the one that is not chosen.
func Divisors(funcs []*tree.Func) (found []Hazard) {
	for _, f := range funcs {
		tree.Inspect(f.Body, func(n tree.Node) bool {
			if op, x, y := operation(n); (op == tree.Div || op == tree.Rem) && x.Type().Scalar().IsInteger() && y.Type().Scalar().IsInteger() && sign(y) == 0 {
				found = append(found, Hazard{Func: f, Use: n.(tree.Expr), Operand: y})
			}
			call, isCall := n.(*tree.BuiltinCall)
			choice, isChoice := n.(*tree.Cond)
			return (!isCall || call.Name != "select") && (!isChoice || selector(choice) == nil)
		})
	}
	return found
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
				if t := n.T; !unused[n] && (t.Scalar().IsArithmetic() || t.IsRecord()) && n.Func.Body != nil && !returns(n.Func.Body) {
					found = append(found, Hazard{Func: f, Use: n, Operand: n})
				}
			}
			return true
		})
	}
	return found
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
