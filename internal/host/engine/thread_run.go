package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A thread run is a side run in which each thread is followed to its end where it is started. Its starter then goes on
// with memory as it was when the thread first set a kernel's argument. So the next thread meets it at
// work: what it has put in a cache is there, and what it has taken from a pool is not.

// threadBudget is for all the thread runs of a program.
const threadBudget = 4 * entryBudget

// A thread is what the engine keeps of one, beside what the model sees.
type thread struct {
	*model.Thread
	atWork *state // when it first set an argument; nil until then
	// Of a member of a team: its number, what its starter knew, and the member that follows it.
	number int
	outer  *model.Threading
	next   *thread
}

// runThreads gives a thread run to the outermost functions that lead both to a new thread and to the setting of an argument.
func (r *runner) runThreads(functions []*function) {
	limit := r.cost.spent + threadBudget
	// A main may come to the setting through a virtual call, which no summary shows.
	anySets := slices.ContainsFunc(functions, func(p *function) bool { return p.summary.sets })
	callersFirst(functions, func(p *function) {
		if s := p.summary; !s.spawns || !s.sets && (!p.fn.Main || !anySets) || p.seenAside || p.fn.Library || !r.listed[p.unit] {
			return
		}
		if r.cost.spent > limit {
			r.gap(finding.TooLarge, p.fn.Span, fmt.Sprintf("the project is too large to follow the threads that '%s' starts", p.fn.Display))
			return
		}
		m := r.newMachine()
		m.fromMain, m.threading = p.fn.Main, &model.Threading{}
		m.threading.Thread = m.newThread(false).Thread
		r.aside(m, p, func() { m.call(p, m.unknownArguments(p)) })
	})
}

func startsThread(name string) bool {
	return name == ir.Spawn || name == ir.TeamStarts || name == "pthread_create" || name == "thrd_create" ||
		name == "CreateThread" || name == "_beginthreadex"
}

func (m *machine) newThread(inTeam bool) *thread {
	t := &thread{Thread: &model.Thread{InTeam: inTeam, Loops: m.frame.openLoops()}}
	if m.frame != nil {
		t.Started = m.frame.user().instr.Span
	}
	m.threads = append(m.threads, t)
	return t
}

func (m *machine) currentThread() *thread {
	return m.threads[slices.IndexFunc(m.threads, func(t *thread) bool { return t.Thread == m.threading.Thread })]
}

// changeThreading replaces what the path knows of threads with an edited copy.
func (cu *cursor) changeThreading(edit func(*model.Threading)) {
	t := *cu.threading
	t.Locks, t.Running = slices.Clone(t.Locks), slices.Clone(t.Running)
	edit(&t)
	cu.threading = &t
}

// callInThreadRun applies a call that starts threads or orders them, and reports whether it was one.
func (m *machine) callInThreadRun(n *node, t *target, args libc.Args) bool {
	result, name := value.Int(0), args.Call.Func
	switch name {
	case ir.Spawn:
		result = m.spawn(args.Expr(0), args.From(1))
	case "pthread_create":
		m.mem.Store(args.Expr(0), m.mem.PointerSize, m.spawn(args.Expr(2), args.From(3)), "")
	case "thrd_create":
		m.mem.Store(args.Expr(0), m.mem.PointerSize, m.spawn(args.Expr(1), args.From(2)), "")
	case "CreateThread", "_beginthreadex":
		result = m.spawn(args.Expr(2), []value.Value{args.Value(3)})
	case ir.Join, "pthread_join", "thrd_join":
		m.join(args.Expr(0))
	case ir.TeamStarts:
		m.startTeam()
	case ir.NextMember:
		result = value.Of(sym.Bool(m.nextMember()))
	case ir.TakesShare:
		result = value.Of(sym.Bool(m.takesShare(args.Expr(0))))
	case "omp_get_thread_num":
		result = value.Int(int64(m.currentThread().number))
	case "this_thread::get_id", "pthread_self", "GetCurrentThreadId":
		result = value.Int(int64(slices.Index(m.threads, m.currentThread()) + 1))
	default:
		return m.synchronise(n, t, args)
	}
	m.returned(n, result)
	return true
}

// spawn follows a thread, and returns its id.
func (m *machine) spawn(routine sym.Expr, args []value.Value) value.Value {
	t, starter, splits := m.newThread(false), m.state, m.splits
	id := value.Int(int64(len(m.threads)))
	b, _ := m.mem.Locate(routine)
	// In a general round, what is each thread's own may look like that of the round before.
	if callee := m.variables.targets[b]; callee != nil && callee.function != nil && m.mayEnter(callee.function) && !m.frame.inGeneralRound() {
		m.follow(starter.fork())
		m.threading, m.splits = &model.Threading{Thread: t.Thread, Running: starter.threading.Running}, 0
		ends := m.call(callee.function, args)
		if i := slices.IndexFunc(ends, isHealthy); t.atWork == nil && i >= 0 {
			t.atWork = ends[i]
		}
		m.follow(starter)
		m.splits = splits
		m.meetAtWork(t)
	}
	m.changeThreading(func(now *model.Threading) { now.Running = append(now.Running, t.Thread) })
	return id
}

// meetAtWork gives the current path the memory and objects that a thread had at its work, but not what its tests showed.
func (m *machine) meetAtWork(t *thread) {
	if t.atWork != nil {
		facts, then := m.Facts, t.atWork.fork()
		m.Path, m.opencl, m.alive = then.Path, then.opencl, then.alive
		m.Facts = facts
	}
}

func (m *machine) noteWork(api string) {
	if t := m.currentThread(); t.atWork == nil && !m.failing && strings.HasPrefix(api, "clSetKernelArg") {
		t.atWork = m.fork()
	}
}

// join waits for the thread of an id, which is 0 for none. One that is not known may be any.
func (m *machine) join(id sym.Expr) {
	n, known := id.Const()
	known = known && 0 <= n && n <= int64(len(m.threads))
	m.changeThreading(func(now *model.Threading) {
		now.Running = slices.DeleteFunc(now.Running, func(t *model.Thread) bool { return !known || n > 0 && t == m.threads[n-1].Thread })
	})
}

func (f *frame) inGeneralRound() bool {
	return f != nil && (slices.ContainsFunc(f.loops, func(l *loop) bool { return l.phase != unrolling }) || f.caller.inGeneralRound())
}

// openLoops counts the loops that a call and its callers are in. The frame may be nil.
func (f *frame) openLoops() int {
	if f == nil {
		return 0
	}
	return len(f.loops) + f.caller.openLoops()
}
