package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// blur taints what code may change, since it ran, or did not, because of a decision.
func (m *machine) blur(code tree.Node, decision Taint) {
	taint := decision.outcome()
	if taint == 0 {
		return
	}
	e := m.kernel.effects(code)
	if e.opaque && taint.Has(doubts) {
		m.forgetEverything()
	}
	for _, c := range e.changes {
		m.blurChange(c, taint.Has(doubts), func(Taint) Taint { return taint })
	}
}

// blurChange adds to the taints of what is changed. If the change is in doubt, nothing of it counts as unwritten any more.
func (m *machine) blurChange(c change, inDoubt bool, added func(old Taint) Taint) {
	var columns []column
	if !c.memory {
		columns = m.frame.registers[c.root.Index].value
	} else if o := m.roots[c.root]; o != nil {
		columns = o.slots
		if inDoubt {
			o.taint |= added(o.taint)
			o.doubtful = o.doubtful || c.sets && (!o.flag || !o.taint.Has(ownData))
		}
	}
	m.steps += len(columns)
	for i := range columns {
		columns[i].taint |= added(columns[i].taint)
		if inDoubt && c.sets && !c.memory {
			columns[i].undef = withoutUnset(columns[i].undef)
		}
	}
}

func withoutUnset(marks []int32) []int32 {
	if !slices.Contains(marks, unset) {
		return marks
	}
	if slices.Max(marks) <= 0 {
		return nil
	}
	marks = slices.Clone(marks)
	for i := range marks {
		marks[i] = max(marks[i], 0)
	}
	return marks
}

// passOver accounts for code that no lane runs here, but that the user's launch may.
func (m *machine) passOver(code tree.Node, decision Taint) {
	if !decision.Has(doubts) {
		return
	}
	e := m.kernel.effects(code)
	if e.meets {
		m.maybeBarrier()
	}
	m.out.Steered = m.out.Steered || e.meets && decision.Has(Guesses)
	if !decision.Has(Data) {
		return
	}
	for _, c := range e.changes {
		o := m.roots[c.root]
		if !c.memory || o == nil {
			continue
		}
		if m.wishes != nil && o.Space != tree.Private {
			m.wishes.wanted = true
		}
		if c.at != nil && !(m.control() | decision).Has(mode|unknown|unsure) {
			m.noteWrite(o, c.at)
		}
	}
	if m.wishes != nil && e.meets {
		m.wishes.wanted = true
	}
}

// leaveOut accounts for rounds of a loop that are not run. What already came from data
// is taken to hold other data now, and the rest is unknown.
func (m *machine) leaveOut(loop *tree.Loop, exact []*tree.Var) {
	e := m.kernel.effects(loop)
	for _, c := range e.changes {
		if c.memory || !slices.Contains(exact, c.root) {
			m.blurChange(c, true, func(old Taint) Taint {
				if old.Has(Data) {
					return 0
				}
				return unknown
			})
		}
	}
	if e.meets {
		m.maybeBarrier()
	}
}

// unseen accounts for a call of code that is not known, and returns its result.
func (m *machine) unseen(call tree.Expr, operands []tree.Expr, inert bool) value {
	taint := unknown
	for _, operand := range operands {
		if _, isObject := tree.Object(operand); isObject {
			taint |= m.peek(operand)
		} else {
			taint |= m.eval(operand).taint()
		}
	}
	if !inert {
		taint |= anyID // it may ask for an id
		m.blur(call, taint)
		if m.kernel.effects(call).meets {
			m.maybeBarrier()
		}
	}
	return m.filled(call.Type(), m.constant(1, taint))
}

// forgetEverything accounts for a statement that was not understood.
func (m *machine) forgetEverything() {
	for i := range m.frame.registers {
		for j := range m.frame.registers[i].value {
			c := &m.frame.registers[i].value[j]
			c.taint, c.undef = c.taint|unknown|anyID, nil
		}
	}
	for _, o := range m.objects {
		o.lose()
	}
	m.steps += len(m.frame.registers) + len(m.objects)
	m.paths.function.all |= unknown | anyID
	m.maybeBarrier()
}
