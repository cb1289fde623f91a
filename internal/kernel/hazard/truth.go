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
	// differences holds the text of the operands of the function's subtractions.
	differences map[[2]string]bool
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
		t.differences = nil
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
