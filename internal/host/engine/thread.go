package engine

import (
	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/value"
)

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
	return func(m *machine, args libc.Args) value.Value {
		b, _ := m.mem.Locate(args.Expr(routine))
		if t := m.variables.targets[b]; t != nil && t.function != nil && m.program.leadsToOpenCL(t.function) && m.mayEnter(t.function) {
			starter, inThread := m.state, m.inThread
			m.follow(starter.fork())
			m.inThread = true
			for _, s := range m.call(t.function, []value.Value{args.Value(routine + 1)}) {
				m.follow(s)
				m.handles.abandon()
			}
			m.follow(starter)
			m.inThread = inThread
		}
		m.unseen.callUnseen(args.Call, args.Values, nil)
		return m.symbols.Unknown()
	}
}

// waitForOthers ends a thread's path, since what the others do meanwhile has not been run.
func (m *machine) waitForOthers(args libc.Args) (result value.Value, returns bool) {
	if m.inThread {
		m.noteWait(args.Call, args.Values)
		m.handles.abandon()
		return result, false
	}
	m.unseen.callUnseen(args.Call, args.Values, nil)
	return m.symbols.Unknown(), true
}
