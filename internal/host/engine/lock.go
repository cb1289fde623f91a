package engine

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// synchronise applies a call that takes or gives up a lock in a thread run, and reports whether it was one.
func (m *machine) synchronise(n *node, t *target, args libc.Args) bool {
	result := value.Int(0)
	switch name := args.Call.Func; name {
	case ir.Lock, ir.LockShared:
		result = args.Value(0)
		m.lock(args.Expr(0), name == ir.LockShared)
	case "pthread_mutex_lock", "pthread_spin_lock", "pthread_rwlock_wrlock", "mtx_lock", "omp_set_lock", "omp_set_nest_lock",
		"g_mutex_lock", "EnterCriticalSection", "(*sync.Mutex).Lock", "(*sync.RWMutex).Lock":
		m.lock(args.Expr(0), false)
	case "pthread_rwlock_rdlock", "(*sync.RWMutex).RLock":
		m.lock(args.Expr(0), true)
	case ir.Unlock, "pthread_mutex_unlock", "pthread_spin_unlock", "pthread_rwlock_unlock", "mtx_unlock", "omp_unset_lock", "omp_unset_nest_lock",
		"g_mutex_unlock", "LeaveCriticalSection", "(*sync.Mutex).Unlock", "(*sync.RWMutex).Unlock", "(*sync.RWMutex).RUnlock":
		m.unlock(args.Expr(0))
	default:
		if name == "pthread_barrier_wait" || strings.HasSuffix(name, "::arrive_and_wait") {
			m.changeThreading(func(now *model.Threading) { now.Barriers++ })
			result = m.symbols.Unknown()
			break
		}
		waits := t.native != nil && t.native.waits
		if waits || t.native == nil && t.api == "" && t.function == nil && mayOrderThreads(args.Call) ||
			t.function != nil && !m.mayEnter(t.function) && m.program.mayOrderThreads(t.function, map[*function]bool{}) {
			m.orderUnseen()
		}
		return false
	}
	m.returned(n, result)
	return true
}

func (m *machine) lock(address sym.Expr, shared bool) {
	if address.Is(0) {
		m.orderUnseen()
		return
	}
	m.changeThreading(func(now *model.Threading) {
		// A thread gets a lock again that it has not given up only when another gives it up, which may be one that it started.
		if slices.ContainsFunc(now.Locks, func(l model.Lock) bool { return l.Address.Equal(address) }) {
			m.endOwnThreads(now)
		}
		now.Locks = append(now.Locks, model.Lock{Address: address, Taken: m.frame.place(), Shared: shared})
	})
}

func (m *machine) unlock(address sym.Expr) {
	if i := slices.IndexFunc(m.threading.Locks, func(l model.Lock) bool { return l.Address.Equal(address) }); i >= 0 {
		m.changeThreading(func(now *model.Threading) { now.Locks = slices.Delete(now.Locks, i, i+1) })
	}
}

// orderUnseen stands for code that may take a lock, or wait for the threads that this one has started.
func (m *machine) orderUnseen() {
	const enough = 8 // so that one Unlock(0) does not undo two
	m.changeThreading(func(now *model.Threading) {
		if m.endOwnThreads(now); len(now.Locks) < enough || !now.Unsure() {
			now.Locks = append(now.Locks, model.Lock{})
		}
	})
}

// noteSpinning takes a loop that changes nothing, and so can only be ended by another thread, for a wait.
func (m *machine) noteSpinning(header, end int) {
	f := m.frame
	works := func(instr ir.Instr) bool {
		if name := strings.ToLower(instr.FuncName()); instr.Op == ir.Invoke {
			return !slices.ContainsFunc([]string{"yield", "sleep", "pause", "chrono", "(conversion)"}, func(idle string) bool { return strings.Contains(name, idle) })
		}
		return instr.Op == ir.Store && instr.Name != "" || instr.Op == ir.Copy || instr.Op == ir.Havoc || instr.Op == ir.Add && instr.B == ir.K(1)
	}
	if f.fn.Library || slices.ContainsFunc(f.nodes[header:end], func(n node) bool { return slices.ContainsFunc(n.Instrs, works) }) {
		return
	}
	for _, s := range f.pending[header] {
		m.follow(s)
		m.orderUnseen()
	}
}

// declareInThreadRun takes a variable of a class that is not declared for a guard, if its name says so.
func (m *machine) declareInThreadRun(t *ir.Type) {
	if t != nil && t.Kind == ir.Opaque && soundsLikeLock(t.Name) {
		m.orderUnseen()
	}
}

// havocInThreadRun takes code that is given nothing for a receive from a channel.
func (m *machine) havocInThreadRun(instr *ir.Instr) {
	if len(instr.Args) > 0 || instr.Name != "" {
		m.orderUnseen()
		return
	}
	m.changeThreading(func(now *model.Threading) {
		now.Received = true
		m.endOwnThreads(now)
	})
}

// endOwnThreads takes the current thread to have waited for those that were started after it, which are its own.
func (m *machine) endOwnThreads(now *model.Threading) {
	later := m.threads[slices.Index(m.threads, m.currentThread()):]
	now.Running = slices.DeleteFunc(now.Running, func(running *model.Thread) bool {
		return slices.ContainsFunc(later, func(t *thread) bool { return t.Thread == running })
	})
}

// mayOrderThreads goes by the names of a function without a body and of its arguments' types. It can only silence a finding.
func mayOrderThreads(call *ir.Call) bool {
	for _, signals := range [...]string{
		".Add", ".AddInt32", ".AddInt64", ".Done", "_add", "notify_one", "notify_all", "_init", "_post", "_signal", "_broadcast",
	} {
		if strings.HasSuffix(call.Func, signals) {
			return false
		}
	}
	names := call.Func
	for _, arg := range call.Args {
		if arg.Type != nil {
			names += " " + arg.Type.Name
		}
	}
	return call.Func == "" || soundsLikeLock(names)
}

func soundsLikeLock(names string) bool {
	names = strings.NewReplacer("block", "", "clock", "").Replace(strings.ToLower(names))
	return slices.ContainsFunc([]string{
		"lock", "mutex", "mtx", "critical", "acquire", "wait", "join", "future", "barrier", "latch", "sem", "atomic", "sync", "once", "guard", "queue_pop",
	}, func(word string) bool { return strings.Contains(names, word) })
}

// mayOrderThreads reports whether a function that is not run leads to such a call.
func (pr *program) mayOrderThreads(p *function, seen map[*function]bool) bool {
	if seen[p] {
		return false
	}
	seen[p] = true
	for call := range p.fn.Calls() {
		if callee := pr.definition(p.unit, call.Func); callee == nil && mayOrderThreads(call) || callee != nil && pr.mayOrderThreads(callee, seen) {
			return true
		}
	}
	return false
}
