package process

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A kernelUse is the setting of an argument, or a launch with the time since the thread's own settings.
type kernelUse struct {
	op     *model.Op
	kernel *model.Object
	locks  []model.Lock // held all that time
	facts  sym.Facts
	route  model.Route
}

func (u kernelUse) launches() bool { return u.op.Func.Enqueues }

func (u kernelUse) thread() *model.Thread { return u.op.Site.Threading.Thread }

// kernelUses holds what each thread has done, on any path.
type kernelUses struct {
	byThread map[*model.Thread][]kernelUse
}

func (all *kernelUses) of(thread *model.Thread) []kernelUse { return all.byThread[thread] }

// add records a call, if it is a use that tells something new.
func (all *kernelUses) add(c *model.Context, op *model.Op) (kernelUse, bool) {
	use := kernelUse{op: op, kernel: op.Object("kernel"), locks: op.Site.Threading.Locks, facts: c.Facts(), route: op.Site.Route()}
	// A value that the analysis gave up may stand for several kernels.
	if use.kernel == nil || use.kernel.Symbol.Kind == sym.Widened || !use.launches() && !strings.HasPrefix(op.Name, "clSetKernelArg") {
		return use, false
	}
	earlier := all.of(use.thread())
	// In a later round a thread may have swapped its kernel for another from a pool, which the next thread is not shown.
	if slices.ContainsFunc(earlier, func(u kernelUse) bool { return u.op.Name == op.Name && u.route == use.route }) {
		return use, false
	}
	if use.launches() {
		if !slices.ContainsFunc(earlier, func(u kernelUse) bool { return u.kernel == use.kernel }) {
			return use, false
		}
		use.locks = slices.DeleteFunc(slices.Clone(use.locks), func(l model.Lock) bool { return !heldSinceSetting(l, use, c.State(use.kernel)) })
	}
	if all.byThread == nil {
		all.byThread = map[*model.Thread][]kernelUse{}
	}
	all.byThread[use.thread()] = append(earlier, use)
	return use, true
}

// heldSinceSetting reports whether a lock that is held at a launch may not have been given up since the thread set an argument.
func heldSinceSetting(lock model.Lock, launch kernelUse, kernel *model.State) bool {
	own := false
	for _, arg := range kernel.Args {
		switch {
		case arg == nil:
		case arg.Op == nil:
			return true
		case arg.Op.Site.Threading != nil && arg.Op.Site.Threading.Thread == launch.thread():
			own = true
			if slices.ContainsFunc(arg.Op.Site.Threading.Locks, func(l model.Lock) bool { return l.Taken == lock.Taken || l.Taken == 0 }) {
				return true
			}
		}
	}
	return !own || lock.Taken == 0
}

// collidesWith reports whether nothing keeps two uses apart, given that their threads run at the same time.
func (u kernelUse) collidesWith(other kernelUse) bool {
	if u.kernel != other.kernel || u.launches() && other.launches() || u.op.Site.Threading.Barriers != other.op.Site.Threading.Barriers {
		return false
	}
	// As with "if (id == owner)", the tests that lead to them may let only one through.
	if slices.ContainsFunc(other.facts.Conditions(), func(e sym.Expr) bool { return u.facts.Holds(sym.Not(e)) }) {
		return false
	}
	// Messages may take turns between two stages, but hardly between the workers of one.
	if (u.op.Site.Threading.Received || other.op.Site.Threading.Received) && u.thread().Started != other.thread().Started {
		return false
	}
	// What a member of a team makes without a lock, it keeps in a private variable.
	if made := u.kernel.Made; made != nil && made.Site.Threading != nil {
		if by := made.Site.Threading; by.Thread == other.thread() && by.Thread.InTeam && len(by.Locks) == 0 {
			return false
		}
	}
	return !slices.ContainsFunc(u.locks, func(l model.Lock) bool { return slices.ContainsFunc(other.locks, l.MayExclude) })
}

// gateBasis returns what it takes for two threads to pass a test, such as "is_gpu(id)", that has an answer for each.
func (u kernelUse) gateBasis(other kernelUse) (assumed evidence.Set) {
	for _, gate := range u.op.Site.Gates {
		if slices.ContainsFunc(other.op.Site.Gates, func(g model.Gate) bool { return g.Span == gate.Span && !g.Condition.Equal(gate.Condition) }) {
			kind := evidence.Independent
			if gate.Returns {
				kind = evidence.Condition
			}
			assumed = assumed.With(evidence.Assume(kind, gate.Span, "this test can go the same way in two threads"))
		}
	}
	return assumed
}
