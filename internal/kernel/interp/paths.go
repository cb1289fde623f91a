package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A cause is the taint of some decisions, and of those of them that parted the lanes.
type cause struct {
	all, parting Taint
	fork         tree.Expr // the first condition that parted them
}

func (c cause) or(d cause) cause {
	if c.fork == nil {
		c.fork = d.fork
	}
	return cause{all: c.all | d.all, parting: c.parting | d.parting, fork: c.fork}
}

// paths holds the decisions that led here, by how long they last. One that guards a
// continue, break or return bears on the rest of the round, loop or function.
type paths struct {
	branch, round, loop, function cause
	inLoop                        bool
}

func (p *paths) control() cause { return p.branch.or(p.round).or(p.loop).or(p.function) }

// enter returns the paths inside a function that is called from here.
func (p *paths) enter() paths { return paths{branch: p.control()} }

// leave makes a decision outlast the code that it guarded, if that can jump.
func (p *paths) leave(e *effects, c cause) {
	if e.continues {
		p.round = p.round.or(c)
	}
	if p.inLoop {
		c.all = c.all.limiting()
	}
	if e.breaks {
		p.loop = p.loop.or(c)
	}
	if e.returns {
		p.function = p.function.or(c)
	}
}

func (m *machine) control() Taint { return m.paths.control().all }

// split divides the active lanes by a condition.
func (m *machine) split(test column, condition tree.Expr) (yes, no []int32, why cause) {
	why.all = test.taint.decision()
	m.groupsDiffer = m.groupsDiffer || why.all.Has(GroupID) && !why.all.Has(Data)
	if m.whole && !m.groupsAlternate && test.taint&(anyID|Data) == GroupID {
		m.groupsAlternate = isPeriodic(condition)
	}
	if test = m.compact(test); test.uniform() {
		if test.bits[0] != 0 {
			return m.active, nil, why
		}
		return nil, m.active, why
	}
	lanes := make([]int32, len(m.active))
	count, rest := 0, len(lanes)
	for _, lane := range m.active {
		if test.bits[lane] != 0 {
			lanes[count] = lane
			count++
		} else {
			rest--
			lanes[rest] = lane
		}
	}
	slices.Reverse(lanes[count:])
	m.steps += len(lanes)
	why.parting, why.fork = test.taint, condition
	return lanes[:count], lanes[count:], why
}

// selecting marks a decision that all work-items take alike, on something made up.
func selecting(why cause) cause {
	if why.all.Has(doubts) && !why.all.Has(anyID|ownData) {
		why.all |= mode
	}
	return why
}

// under runs code in some lanes because of a decision.
func (m *machine) under(lanes []int32, why cause, code tree.Node, run func()) {
	if code == nil {
		return
	}
	if len(lanes) == 0 {
		m.passOver(code, why.all)
		return
	}
	outer := m.paths.branch
	m.active, m.paths.branch = lanes, outer.or(why)
	run()
	m.paths.branch = outer
}

// rejoin ends a construct whose parts ran, or did not, because of a decision.
func (m *machine) rejoin(entered []int32, construct tree.Node, why cause) {
	m.resume(entered, running)
	if why.all != 0 {
		m.paths.leave(m.kernel.effects(construct), why)
		m.blur(construct, why.all)
	}
}

func isPeriodic(condition tree.Expr) (found bool) {
	tree.Inspect(condition, func(n tree.Node) bool {
		e, ok := n.(*tree.Binary)
		found = found || ok && (e.Op == tree.Rem || e.Op == tree.And)
		return !found
	})
	return found
}
