package engine

import "github.com/cllint/cllint/internal/host/value"

func threadFunction(name string) *native {
	switch name {
	case "pthread_create":
		return &native{run: starting(2), needsText: true}
	case "thrd_create":
		return &native{run: starting(1), needsText: true}
	case "pthread_cond_wait", "pthread_cond_timedwait", "pthread_barrier_wait", "sem_wait", "cnd_wait":
		return &native{waits: true}
	}
	return nil
}

// starting returns the model of a function that starts a thread. The routine is run
// at once on a path of its own; for the starter, it is code that is not seen.
func starting(routine int) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		b, _ := m.locate(args.expr(routine))
		if b != nil && b.target != nil && b.target.plan != nil && m.leadsToOpenCL(b.target.plan) && m.mayEnter(b.target.plan) {
			starter, inThread := m.state, m.inThread
			m.state, m.inThread = starter.fork(), true
			for _, s := range m.call(b.target.plan, []value.Value{args.value(routine + 1)}) {
				m.state = s
				m.abandon()
			}
			m.state, m.inThread = starter, inThread
		}
		m.callUnseen(args.call, args.values, nil)
		return m.unknown()
	}
}

// waitForOthers ends a thread's path, since what the others do meanwhile has not been run.
func (m *machine) waitForOthers(args arguments) (result value.Value, returns bool) {
	if m.inThread {
		m.abandon()
		return result, false
	}
	m.callUnseen(args.call, args.values, nil)
	return m.unknown(), true
}
