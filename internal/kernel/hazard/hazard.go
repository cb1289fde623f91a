// Package hazard finds, without running a kernel, the operands that do not mean what they seem to.
// Rules put them into words, and twins test whether they do harm in a run.
package hazard

import "github.com/cllint/cllint/internal/kernel/tree"

// A Hazard is an operand that its use will misread.
type Hazard struct {
	Func         *tree.Func
	Use, Operand tree.Expr
	// Origin is where the operand gets its value, if that is known.
	Origin tree.Expr
}

// bare returns an expression without the conversions around it.
func bare(e tree.Expr) tree.Expr {
	for {
		switch x := e.(type) {
		case *tree.Convert:
			e = x.X
		case *tree.BuiltinCall:
			if x.Family != tree.Conversion {
				return e
			}
			e = x.Args[0]
		default:
			return e
		}
	}
}
