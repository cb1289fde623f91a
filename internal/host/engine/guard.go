package engine

import (
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// A loop's guard is the exit test that counts its rounds.

// An exitTest is a branch out of a loop.
type exitTest struct {
	node     int
	margins  []sym.Expr // by round; positive while the loop goes on
	twoSided bool
	forked   bool       // in the last round
	assumed  []sym.Expr // the conditions under which the loop went on
	step     sym.Expr   // by how much the margin shrinks in a round
	padding  *padding
}

// A padding is a loop such as "while (size % group) size++". Its margin is taken to be
// the distance to the multiple, which shrinks evenly as the remainder does not.
type padding struct {
	start, divisor, distance sym.Expr
	direction                int64
}

func (t *exitTest) record(margin sym.Expr, twoSided bool) {
	if len(t.margins) == 1 && twoSided {
		if t.padding = findPadding(t.margins[0], margin); t.padding != nil {
			t.margins[0] = t.padding.distance
		}
	}
	t.margins, t.twoSided = append(t.margins, t.straighten(margin)), twoSided
}

func findPadding(first, second sym.Expr) *padding {
	start, divisor, ok := first.Remainder()
	next, sameDivisor, alsoOK := second.Remainder()
	if !ok || !alsoOK || !divisor.Equal(sameDivisor) {
		return nil
	}
	switch step := sym.Sub(next, start); {
	case step.Is(1):
		return &padding{start, divisor, arith.DistanceToMultiple(start, divisor), 1}
	case step.Is(-1):
		return &padding{start, divisor, first, -1}
	}
	return nil
}

func (t *exitTest) straighten(margin sym.Expr) sym.Expr {
	if now, divisor, ok := margin.Remainder(); ok && t.padding != nil && divisor.Equal(t.padding.divisor) {
		return sym.Sub(t.padding.distance, sym.Scale(sym.Sub(now, t.padding.start), t.padding.direction))
	}
	return margin
}

// findGuard looks for a test whose margin has shrunk by the same step in every round.
func (l *loop) findGuard() {
	l.guard = nil
	for _, test := range l.tests {
		margins := test.margins
		if len(margins) != l.rounds {
			continue
		}
		first, last, step := margins[0], margins[l.rounds-1], sym.Sub(margins[l.rounds-2], margins[l.rounds-1])
		if !sym.Sub(first, margins[1]).Equal(step) || !sym.Sub(first, last).Equal(sym.Scale(step, int64(l.rounds-1))) {
			continue
		}
		positive := sym.Facts{}.PositiveInputs()
		if test.twoSided && positive.Holds(sym.Less(step, sym.Const(0))) {
			first, last, step = sym.Scale(first, -1), sym.Scale(last, -1), sym.Scale(step, -1)
		}
		if !positive.Holds(sym.Greater(step, sym.Const(0))) || arith.IsNegative(last) {
			continue
		}
		l.guard, test.step = test, step
		// Counted from the first round, so that the dividend is not negative in a loop that ends early.
		if !test.twoSided {
			first = sym.Add(first, sym.Sub(step, sym.Const(1)))
		}
		l.left = sym.Sub(sym.Div(first, step), sym.Const(int64(l.rounds)))
		return
	}
}

// steer records a test that may leave the loop, and says which way it is to go.
func (lp *looper) steer(l *loop, n *node, condition sym.Expr, truth sym.Truth) sym.Truth {
	f := lp.frame
	stays, leaves, staying := sym.True, sym.False, condition
	if f.loopLeftBy(n.Next[0]) != nil {
		stays, leaves, staying = leaves, stays, sym.Not(condition)
	}
	test := l.testAt(f.at)
	margin, twoSided, measured := lp.marginOf(n, stays == sym.True)
	// A loop that goes on while two numbers are equal does not count down their difference.
	measured = measured && (!twoSided || !staying.Equal(sym.Not(margin)))
	if truth == sym.Undecided {
		test.assumed = append(test.assumed, staying)
	}
	switch l.phase {
	case unrolling:
		if measured && len(test.margins) == l.rounds {
			test.record(margin, twoSided)
		}
		// That a count from outside may be zero is no path worth following.
		if truth == sym.Undecided && l.rounds == 0 && measured && lp.holdsForCounts(staying) {
			lp.Facts, test.assumed = lp.Facts.Assume(staying), nil
			return stays
		}
		test.forked = test.forked || truth == sym.Undecided
	case generalising:
		if test != l.guard || truth == leaves {
			break
		}
		if !measured || !l.shrinksEvenly(test.straighten(margin)) {
			l.dropGuard()
			break
		}
		test.assumed = append(test.assumed, sym.Less(l.round.Expr(), l.left))
		lp.Facts = lp.Facts.Assume(staying).Assume(sym.Less(l.round.Expr(), l.left))
		l.general = lp.Facts
		return stays
	case leaving:
		last := test == l.tests[len(l.tests)-1]
		if l.guard == nil && last && truth == sym.Undecided {
			lp.Facts = lp.Facts.Assume(sym.Not(staying))
			return leaves
		}
		if test == l.guard || l.guard == nil && last && len(l.exits) == 0 {
			return leaves
		}
	}
	return truth
}

// holdsForCounts reports whether a condition holds if no count from outside is zero. A count that the analysis gave up may be.
func (lp *looper) holdsForCounts(condition sym.Expr) bool {
	if condition.Has(sym.Widened) {
		return lp.Facts.Holds(condition)
	}
	return lp.Facts.PositiveInputs().Holds(condition)
}

// shrinksEvenly checks the guard's margin in the general round against the first rounds.
func (l *loop) shrinksEvenly(margin sym.Expr) bool {
	margins := l.guard.margins
	last := margins[len(margins)-1]
	change := sym.Sub(last, margins[len(margins)-2])
	return margin.Equal(sym.Add(last, sym.Mul(change, sym.Add(l.round.Expr(), sym.Const(1)))))
}

func (l *loop) testAt(node int) *exitTest {
	for _, test := range l.tests {
		if test.node == node {
			return test
		}
	}
	l.tests = append(l.tests, &exitTest{node: node})
	return l.tests[len(l.tests)-1]
}

// marginOf returns the margin by which a branch takes the side given.
func (lp *looper) marginOf(n *node, side bool) (margin sym.Expr, twoSided, ok bool) {
	f := lp.frame
	operand := n.Last().A
	switch {
	case f.compared != operand.Reg || operand.Reg == 0:
		// As in while (n--), or a comparison made by a called function.
		v := f.get(operand)
		if !side {
			return margin, false, false
		}
		if !v.IsCondition() {
			return v.Expr, true, true
		}
		return v.Margin()
	case side || f.twoSided:
		return f.margin, f.twoSided, true
	}
	return sym.Sub(sym.Const(1), f.margin), false, true
}

// noteMargin keeps how far a comparison is from turning, which tells how many rounds a loop has left.
func (f *frame) noteMargin(instr *ir.Instr, a, b sym.Expr) {
	if len(f.loops) == 0 {
		return
	}
	retest := f.compared != 0 && instr.A.Reg == f.compared && b.Is(0)
	switch {
	case retest && instr.Op == ir.Eq && !f.twoSided:
		f.margin = sym.Sub(sym.Const(1), f.margin)
	case retest:
	case instr.Op == ir.LessEq:
		f.margin, f.twoSided = sym.Add(sym.Sub(b, a), sym.Const(1)), false
	default:
		f.margin, f.twoSided = sym.Sub(b, a), instr.Op != ir.Less
	}
	f.compared = instr.Dst
}
