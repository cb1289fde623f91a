package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/sym"
)

// Limits on running a loop round by round.
const (
	maxCountedRounds = 33
	maxRounds        = 64
	unrollBudget     = 2500
	unrollBudgetCL   = 30000 // for a loop that makes OpenCL calls
	heavyRound       = 400
	cheapRound       = 150
)

// A loop is one execution of a loop. It is unrolled while that is cheap. Then
// one general round stands for all the rest, and a last pass takes the exits.
type loop struct {
	header, end int
	phase       phase
	rounds      int
	steps       int // the machine's, at the start
	calls       int
	touches     int
	facts       sym.Facts
	heads       []*state // the state at the start of the last rounds, oldest first
	tests       []*exitTest
	exits       []exit
	// rough is true if the loop has cost too much for a general round: what changes is just widened.
	rough bool

	// Set for the general round, which is the one after `round` more rounds.
	round   *sym.Symbol
	guard   *exitTest
	left    sym.Expr // how many rounds there were to go, if there is a guard
	general sym.Facts
	// cutShort is true if the loop may end before its guard says so.
	cutShort bool
	// outOfPhase is true if a periodic test goes another way in the last round than in the general one.
	outOfPhase bool
	// rare is true if the general round took a side of a periodic test that no earlier one did.
	rare bool
}

type phase uint8

const (
	unrolling phase = iota
	generalising
	following // the round after one that the program singles out
	leaving
)

// An exitTest is a branch out of a loop.
type exitTest struct {
	node     int
	margins  []sym.Expr // by round; positive while the loop goes on
	twoSided bool
	forked   bool       // in the last round
	assumed  []sym.Expr // the conditions under which the loop went on
	step     sym.Expr   // by how much the margin shrinks in a round
}

// An exit is a state that left the loop, held back until the loop is done.
type exit struct {
	from, to int
	state    *state
}

func (f *frame) loopLeftBy(to int) *loop {
	if n := len(f.loops); n > 0 && (to < f.loops[n-1].header || to >= f.loops[n-1].end) {
		return f.loops[n-1]
	}
	return nil
}

func (f *frame) loopLeftAt(n *node) *loop {
	if a, b := f.loopLeftBy(n.next[0]), f.loopLeftBy(n.next[1]); a != b {
		return cmp.Or(a, b)
	}
	return nil
}

func (m *machine) runLoop(header int) {
	f := m.frame
	l := &loop{header: header, end: f.nodes[header].loopEnd, steps: m.steps, calls: m.calls, touches: m.touches}
	if !slices.ContainsFunc(f.pending[header:l.end], func(states []*state) bool { return len(states) > 0 }) {
		return
	}
	l.rough = m.spentOn[&f.nodes[header]] > unrollBudgetCL
	f.loops = append(f.loops, l)
	m.unroll(l)
	if slices.ContainsFunc(f.pending[header], isHealthy) {
		m.cutLoops++
		m.generalise(l)
		if !l.rough {
			m.runRound(l)
			m.followSingledOut(l)
			m.concludeRounds(l)
		}
		l.phase = leaving
		m.runRound(l)
	}
	m.spentOn[&f.nodes[header]] += m.steps - l.steps
	f.pending[header] = nil
	f.loops = f.loops[:len(f.loops)-1]
	m.releaseExits(l)
}

func isHealthy(s *state) bool { return !s.failing }

func (m *machine) runRound(l *loop) {
	m.runNode(l.header)
	m.runNodes(l.header+1, l.end)
}

func (m *machine) unroll(l *loop) {
	f := m.frame
	for {
		waiting := f.pending[l.header]
		if len(waiting) > 0 {
			if l.rounds == 0 {
				l.facts = waiting[0].facts
			}
			if len(l.heads) == 3 {
				l.heads = l.heads[1:]
			}
			l.heads = append(l.heads, waiting[0].fork())
		}
		if l.rounds > 0 && (len(waiting) == 0 || !m.worthAnotherRound(l)) {
			return
		}
		for _, test := range l.tests {
			test.forked = false
		}
		m.runRound(l)
		l.rounds++
	}
}

func (m *machine) worthAnotherRound(l *loop) bool {
	spent, budget := m.steps-l.steps, unrollBudget
	if m.calls > l.calls {
		budget = unrollBudgetCL
	}
	switch {
	case m.exact:
		return !m.spent()
	case l.rough && (spent > heavyRound || l.rounds >= maxCountedRounds):
		return false
	case l.rounds < 2:
		// Number crunching that OpenCL has no part in is only run to see what it changes.
		l.rough = l.rough || spent > heavyRound && m.calls == l.calls && m.touches == l.touches || spent > unrollBudgetCL
		return spent <= heavyRound || !l.rough
	case l.rounds >= maxRounds || spent > budget:
		return false
	case !slices.ContainsFunc(m.frame.pending[l.header], isHealthy):
		return l.rounds < maxCountedRounds // clean-up after a failure
	}
	if l.findGuard(); l.guard == nil {
		return len(l.tests) > 0 && !slices.ContainsFunc(l.tests, func(t *exitTest) bool { return t.forked })
	}
	left, known := l.left.Const()
	if !known {
		return false
	}
	// Two rounds cannot tell i += 1 from i *= 2.
	unsure := l.rounds == 2 && (spent < 2*cheapRound || budget == unrollBudgetCL)
	return unsure || left <= int64(maxCountedRounds-l.rounds) && spent+int(left)*spent/l.rounds <= budget
}

// findGuard looks for a test whose margin has shrunk by the same step in every round.
func (l *loop) findGuard() {
	l.guard = nil
	for _, test := range l.tests {
		margins := test.margins
		if len(margins) != l.rounds {
			continue
		}
		last, step := margins[l.rounds-1], sym.Sub(margins[l.rounds-2], margins[l.rounds-1])
		if !sym.Sub(margins[0], margins[1]).Equal(step) {
			continue
		}
		positive := sym.Facts{}.PositiveInputs()
		if test.twoSided && positive.Holds(sym.Less(step, sym.Const(0))) {
			last, step = sym.Scale(last, -1), sym.Scale(step, -1)
		}
		if !positive.Holds(sym.Greater(step, sym.Const(0))) || isNegative(last) {
			continue
		}
		l.guard, test.step = test, step
		if l.left = sym.Div(sym.Sub(last, sym.Const(1)), step); test.twoSided {
			l.left = sym.Sub(sym.Div(last, step), sym.Const(1))
		}
		return
	}
}

// steer records a test that may leave the loop, and says which way it is to go.
func (m *machine) steer(l *loop, n *node, condition sym.Expr, truth sym.Truth) sym.Truth {
	f := m.frame
	stays, leaves, staying := sym.True, sym.False, condition
	if f.loopLeftBy(n.next[0]) != nil {
		stays, leaves, staying = leaves, stays, sym.Not(condition)
	}
	test := l.testAt(f.at)
	margin, twoSided, measured := m.marginOf(n, stays == sym.True)
	if truth == sym.Undecided {
		test.assumed = append(test.assumed, staying)
	}
	switch l.phase {
	case unrolling:
		if measured && len(test.margins) == l.rounds {
			test.margins, test.twoSided = append(test.margins, margin), twoSided
		}
		// That a count from outside may be zero is no path worth following.
		if truth == sym.Undecided && l.rounds == 0 && measured && m.facts.PositiveInputs().Holds(staying) {
			m.facts, test.assumed = m.facts.Assume(staying), nil
			return stays
		}
		test.forked = test.forked || truth == sym.Undecided
	case generalising:
		if test != l.guard || truth == leaves {
			break
		}
		if !measured || !l.shrinksEvenly(margin) {
			l.guard = nil
			break
		}
		test.assumed = append(test.assumed, sym.Less(l.round.Expr(), l.left))
		m.facts = m.facts.Assume(staying).Assume(sym.Less(l.round.Expr(), l.left))
		l.general = m.facts
		return stays
	case leaving:
		last := test == l.tests[len(l.tests)-1]
		if l.guard == nil && last && truth == sym.Undecided {
			m.facts = m.facts.Assume(sym.Not(staying))
			return leaves
		}
		if test == l.guard || l.guard == nil && last && len(l.exits) == 0 {
			return leaves
		}
	}
	return truth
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
func (m *machine) marginOf(n *node, side bool) (margin sym.Expr, twoSided, ok bool) {
	f := m.frame
	operand := n.last().A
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

// releaseExits sends on the states that left the loop.
func (m *machine) releaseExits(l *loop) {
	f := m.frame
	for _, e := range l.exits {
		m.state = e.state
		if outer := f.loopLeftBy(e.to); outer != nil {
			outer.exits = append(outer.exits, e)
		} else {
			m.arrive(&f.pending[e.to], e.state)
		}
	}
}
