package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// In a thread run, two members stand for the team of an OpenMP region. They take turns to run it.

func (m *machine) startTeam() {
	first := m.newThread(true)
	first.outer = m.threading
	m.threading = &model.Threading{Thread: first.Thread, Running: first.outer.Running}
}

// nextMember ends a member's turn, and reports whether another follows.
func (m *machine) nextMember() bool {
	t := m.currentThread()
	if !t.InTeam {
		return false
	}
	if t.number > 0 || m.failing {
		m.threading = t.outer
		return false
	}
	if t.next == nil {
		t.next = m.newThread(true)
		t.next.Started, t.next.number, t.next.outer = t.Started, 1, t.outer
	}
	m.meetAtWork(t)
	m.threading = &model.Threading{Thread: t.next.Thread, Running: append(slices.Clip(t.outer.Running), t.Thread)}
	return true
}

// takesShare reports whether a section, or for -1 this round of the innermost loop, falls to the current thread.
func (m *machine) takesShare(section sym.Expr) bool {
	t, loops := m.currentThread(), m.frame.loops
	if n, _ := section.Const(); !t.InTeam || n >= 0 || len(loops) == 0 {
		return !t.InTeam || max(int(n), 0)%2 == t.number
	}
	l := loops[len(loops)-1]
	return l.phase == unrolling && l.rounds == t.number
}
