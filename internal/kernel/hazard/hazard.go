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

// Used returns the functions that a program's kernels may run.
func Used(unit *tree.TranslationUnit) (funcs []*tree.Func) {
	calls := &tree.Block{}
	for _, f := range unit.Funcs {
		if f.Kernel {
			calls.List = append(calls.List, &tree.ExprStmt{X: &tree.Call{Func: f}})
		}
	}
	for _, f := range tree.Reachable(&tree.Func{Body: calls})[1:] {
		if f.Body != nil {
			funcs = append(funcs, f)
		}
	}
	return funcs
}

// inspectLive visits the nodes that no constant condition rules out, each with the innermost arm of a choice around it.
func inspectLive(root tree.Node, visit func(n, arm tree.Node)) {
	var walk func(from, arm tree.Node)
	choose := func(test tree.Expr, then, otherwise, arm tree.Node) {
		walk(test, arm)
		switch n, constant := tree.IntValue(test); {
		case !constant:
			walk(then, then)
			walk(otherwise, otherwise)
		case n != 0:
			walk(then, arm)
		default:
			walk(otherwise, arm)
		}
	}
	walk = func(from, arm tree.Node) {
		tree.Inspect(from, func(n tree.Node) bool {
			visit(n, arm)
			switch n := n.(type) {
			case *tree.If:
				choose(n.Cond, n.Then, n.Else, arm)
				return false
			case *tree.Cond:
				choose(n.Test, n.Then, n.Else, arm)
				return false
			case *tree.Case:
				arm = n
			}
			return true
		})
	}
	walk(root, nil)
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
