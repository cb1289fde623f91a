package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A loop is run in full if that costs no more than its allowance. One that fills
// an array gets more, since skipping rounds leaves the array unknown.
const (
	plainAllowance   = 3_000
	fillingAllowance = 60_000
	// minRounds are run of any loop: the second shows what the first leaves behind.
	minRounds = 2
	// treeRounds are run of a loop that does not count and is not steered by data, so that reductions and scans finish.
	treeRounds = 12
	maxSkips   = 3
	// maxRounds are run of a costly loop that counts, if skipping never pays.
	maxRounds = minRounds + 2*treeRounds*maxSkips
)

// An activeLoop is a loop that is under way.
type activeLoop struct {
	*tree.Loop
	why       dependence
	allowance int
	start     int // steps at the first round
	roundAt   int // steps at the latest round
	rounds    int // since the start or the latest skip
	skips     int
	before    []column // the counters and margins one round ago
}

// loopBody runs the parts of a loop.
type loopBody interface {
	exec(tree.Stmt)
	eval(tree.Expr) value
	test(tree.Expr) column
}

// A loopRunner runs loops, and skips the middle rounds of long ones.
type loopRunner struct {
	kernel     *Kernel
	out        *Outcome
	scratch    *scratch
	budget     *budget
	batch      *batch
	alu        *alu
	objects    *objectTable
	races      *raceDetector
	undef      *undefTracker
	boundaries *boundaryFinder
	registers  *registerFile
	havoc      *havocker
	branches   *brancher
	variance   *groupVariance
	waits      *waitChecker
	code       loopBody

	everyRound bool // no loop is cut short
}

func (lr *loopRunner) run(s *tree.Loop) {
	for _, init := range s.Init {
		lr.code.exec(init)
	}
	lr.races.synchronised = lr.races.synchronised || lr.kernel.spins(s)
	defer lr.waits.leave(lr.waits.enter(s))
	entered, outer, groupsDiffered := lr.batch.active, lr.batch.deps, lr.variance.differ
	lr.batch.deps = controlDeps{branch: outer.branch.or(outer.round).or(outer.loop), function: outer.function, inLoop: outer.inLoop || mayRepeat(s)}
	l := &activeLoop{Loop: s, allowance: lr.allowance(s), start: lr.budget.steps}
	for first := true; lr.round(l, first); first = false {
		if l.rounds++; !lr.everyRound && !lr.accelerate(l) {
			lr.havoc.skippedRounds(s, nil)
			lr.batch.deps.leave(lr.kernel.effects(s), dependence{all: unknownChoice | approximate})
			break
		}
	}
	why := l.why.or(lr.batch.deps.loop)
	lr.races.synchronised = lr.races.synchronised || lr.races.polls && (why.all|lr.batch.deps.function.all).Has(atomicResult)
	if lr.kernel.effects(s).onlyComputes() {
		lr.variance.differ = groupsDiffered // the difference is in the taints of the results
	}
	outer.function = lr.batch.deps.function
	lr.batch.deps = outer
	lr.batch.resume(entered, broken)
	lr.branches.rejoin(entered, s, why)
}

// mayRepeat is false for the "do { ... } while (0)" of a macro.
func mayRepeat(s *tree.Loop) bool {
	if !s.TestLast {
		return true
	}
	n, known := tree.IntValue(s.Cond)
	return !known || n != 0
}

func (lr *loopRunner) allowance(s *tree.Loop) int {
	if lr.budget.steps < maxSteps/3 {
		for _, c := range lr.kernel.effects(s).changes {
			if o := lr.objects.roots[c.root]; c.memory && c.sets && o != nil && !o.maybeWritten && lr.objects.tracks(o) && o.Space != tree.Global {
				return fillingAllowance
			}
		}
	}
	return plainAllowance
}

// round runs the test, the body and the step, and reports whether lanes remain.
func (lr *loopRunner) round(l *activeLoop, first bool) bool {
	defer lr.scratch.rewind(lr.scratch.mark())
	l.roundAt = lr.budget.steps
	if l.Cond != nil && (!first || !l.TestLast) {
		test := lr.code.test(l.Cond)
		lr.undef.use(test, l.Cond)
		yes, _, why := lr.branches.split(test, l.Cond)
		why.all = why.all.limiting()
		l.why, lr.batch.deps.branch, lr.batch.active = l.why.or(why), lr.batch.deps.branch.or(why), yes
		lr.out.strided |= test.taint & anyDim
		if len(yes) == 0 {
			if first {
				lr.havoc.notTaken(l.Body, why.all)
			}
			return false
		}
	}
	inRound := lr.batch.active
	lr.code.exec(l.Body)
	lr.batch.resume(inRound, continued)
	l.why, lr.batch.deps.round = l.why.or(dependence{all: lr.batch.deps.round.all}), dependence{}
	lr.out.strided |= lr.batch.deps.loop.all & anyDim
	if len(lr.batch.active) > 0 && l.Post != nil {
		lr.code.eval(l.Post)
	}
	return len(lr.batch.active) > 0
}

// accelerate skips ahead in a long loop that counts. It returns false if a loop is to be given up.
func (lr *loopRunner) accelerate(l *activeLoop) bool {
	steering := l.why.all | lr.batch.deps.loop.all
	if steering.Has(unknownChoice|unknown) && l.rounds >= minRounds {
		return false
	}
	cost, spent := lr.budget.steps-l.roundAt, lr.budget.steps-l.start
	if c := lr.kernel.induction(l.Loop); c != nil && l.skips < maxSkips {
		if l.rounds > minRounds && spent < l.allowance {
			return true
		}
		if lr.skipAhead(l, c, cost) {
			return true
		}
	}
	least := treeRounds
	if steering.Has(Data) || l.skips > 0 || lr.budget.steps > maxSteps/2 {
		least = minRounds + 1
	}
	if steering.Has(Data) && steering.Has(ItemID) && lr.budget.steps < maxSteps/4 && lr.kernel.effects(l.Loop).synchronises {
		least = treeRounds // the work-items may yet leave it at different times
	}
	return l.rounds < least || spent < l.allowance
}

// skipAhead moves the counters to the last rounds if the rest is costly. It returns false if the loop seems to have no end.
func (lr *loopRunner) skipAhead(l *activeLoop, c *induction, cost int) bool {
	now := lr.progress(c)
	before, spent := l.before, lr.budget.steps-l.start
	l.before = now
	if before == nil || l.rounds > minRounds && l.rounds%2 == 1 {
		return true // it takes two rounds in a row to see the step
	}
	l.before = nil
	if l.rounds > maxRounds && spent > 4*l.allowance {
		return false
	}
	lr.boundaries.noticeLoopEnd(c, before, now)
	kept := int64(1) // the rounds that are run after the skip
	if cost < plainAllowance/2 {
		kept = 2
	}
	skipped := lr.alu.varying(0)
	least, most := int64(endless), int64(0)
	for _, lane := range lr.batch.active {
		left := c.roundsLeft(before, now, lane)
		if left == endless {
			return false
		}
		skipped.bits[lane] = max(left-kept, 0)
		least, most = min(least, skipped.bits[lane]), max(most, skipped.bits[lane])
	}
	if lr.kernel.effects(l.Loop).synchronises {
		// Lanes keep their distance, so that a barrier which some miss is still missed.
		skipped, most = lr.alu.constant(least, 0), least
	}
	if float64(most)*float64(cost) <= float64(l.allowance-(lr.budget.steps-l.start)) || most == 0 {
		return true
	}
	lr.advance(c, before, now, lr.alu.compact(skipped))
	lr.havoc.skippedRounds(l.Loop, c.counters)
	if body := lr.kernel.effects(l.Body); body.breaks || body.returns || c.inexact {
		// A round that was skipped may have left the loop.
		lr.batch.deps.leave(&effects{breaks: true, returns: body.returns}, dependence{all: unknownChoice | approximate})
	}
	l.rounds, l.skips = 0, l.skips+1
	return true
}

// progress returns copies of the counters, followed by how far each limit is from being reached.
func (lr *loopRunner) progress(c *induction) []column {
	columns := lr.alu.newValue(len(c.counters) + len(c.limits))
	for i, v := range c.counters {
		columns[i] = lr.alu.detach(lr.registers.of(v).value)[0]
	}
	for i, test := range c.limits {
		columns[len(c.counters)+i] = lr.alu.map2(lr.code.eval(test.X)[0], lr.code.eval(test.Y)[0], func(x, y int64) int64 { return y - x })
	}
	return columns
}

func (lr *loopRunner) advance(c *induction, before, now []column, rounds column) {
	for i, v := range c.counters {
		step := lr.alu.map2(now[i], before[i], func(x, y int64) int64 { return x - y })
		distance := lr.alu.map2(step, rounds, func(x, y int64) int64 { return x * y })
		r := lr.registers.of(v)
		lr.alu.assign(&r.value[0], lr.alu.map2(now[i], distance, func(x, y int64) int64 {
			if v.Type.Kind == tree.Pointer {
				return displace(x, y)
			}
			return v.Type.Wrap(x + y)
		}), lr.batch.active, r.owners)
	}
}
