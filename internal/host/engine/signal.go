package engine

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// The host waits for other code by sleeping on an object, or by spinning on a flag. The model is told of both.

// awaitsSignal reports whether a function waits on its first argument, with no time limit.
func awaitsSignal(name string) bool {
	switch name {
	case "pthread_cond_wait", "pthread_barrier_wait", "cnd_wait", "sem_wait", "g_cond_wait", "(*sync.Cond).Wait":
		return true
	}
	class, isWait := strings.CutSuffix(name, "::wait")
	if !isWait {
		class, isWait = strings.CutSuffix(name, "::acquire")
	}
	return isWait && slices.ContainsFunc([]string{"condition_variable", "_semaphore", "latch", "atomic"}, func(part string) bool { return strings.Contains(class, part) })
}

func loadsAtomically(name string) bool {
	return strings.HasSuffix(name, "::load") && strings.HasPrefix(name, "atomic") ||
		name == "atomic_load" || name == "atomic_load_explicit" || name == "__atomic_load_n"
}

// noteWait tells the model of a call without a body that waits for a signal.
func (cu *cursor) noteWait(call *ir.Call, args []value.Value) {
	f := cu.frame
	waits := awaitsSignal(call.Func)
	if loadsAtomically(call.Func) && len(f.loops) > 0 {
		l, test := f.loops[len(f.loops)-1], f.nodes[f.at].Next[0]
		waits = l.phase == leaving && l.idle && f.isOnlyExit(l, test)
	}
	if waits && len(args) > 0 && !cu.failing {
		cu.opencl.Event(cu.host, model.BlockEvent, []model.Arg{{Value: args[0], Text: strings.TrimPrefix(call.Args[0].Text, "&")}})
	}
}

// noteSpin tells the model of a loop whose only test is, after all rounds, still what it was in the first.
func (lp *looper) noteSpin(l *loop, condition sym.Expr) {
	l.idle = lp.budget.calls == l.calls
	if l.rounds == 0 {
		l.firstTest = condition
	} else if l.phase == leaving && l.idle && condition.Size() > 0 && condition.Equal(l.firstTest) && lp.frame.isOnlyExit(l, lp.frame.at) {
		lp.opencl.Event(lp.host, model.SpinEvent, []model.Arg{{Value: value.Of(condition)}})
	}
}

func (f *frame) isOnlyExit(l *loop, at int) bool {
	for i := l.header; i < l.end; i++ {
		if leaves := slices.ContainsFunc(f.nodes[i].Next, func(to int) bool { return to < l.header || to >= l.end }); leaves != (i == at) {
			return false
		}
	}
	return true
}
