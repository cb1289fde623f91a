package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A loop is run in full if that costs no more than its allowance. One that fills
// an array gets more, since skipping rounds leaves the array unknown.
const (
	plainAllowance   = 3_000
	fillingAllowance = 60_000
	// escapeAllowance is for a loop whose count of rounds may choose an entry of a table.
	escapeAllowance = budget / 3
	// minRounds are run of any loop: the second shows what the first leaves behind.
	minRounds = 2
	// treeRounds are run of a loop that does not count and is not steered by data, so that reductions and scans finish.
	treeRounds = 12
	maxSkips   = 3
	// maxRounds are run of a costly loop that counts, if skipping never pays.
	maxRounds = minRounds + 2*treeRounds*maxSkips
)

// A looping is a loop that is under way.
type looping struct {
	*tree.Loop
	why       cause
	allowance int
	start     int // steps at the first round
	roundAt   int // steps at the latest round
	rounds    int // since the start or the latest skip
	skips     int
	before    []column // the counters and margins one round ago
}

func (m *machine) loop(s *tree.Loop) {
	for _, init := range s.Init {
		m.exec(init)
	}
	m.synchronised = m.synchronised || m.kernel.spins(s)
	entered, outer, groupsDiffered := m.active, m.paths, m.groupsDiffer
	m.paths = paths{branch: outer.branch.or(outer.round).or(outer.loop), function: outer.function, inLoop: true}
	l := &looping{Loop: s, allowance: m.allowance(s), start: m.steps}
	for first := true; m.round(l, first); first = false {
		if l.rounds++; !m.hasten(l) {
			m.leaveOut(s, nil)
			m.paths.leave(m.kernel.effects(s), cause{all: unsure})
			break
		}
	}
	why := l.why.or(m.paths.loop)
	m.synchronised = m.synchronised || m.polls && (why.all|m.paths.function.all).Has(ticket)
	if m.kernel.effects(s).onlyComputes() {
		m.groupsDiffer = groupsDiffered // the difference is in the taints of the results
	}
	outer.function = m.paths.function
	m.paths = outer
	m.resume(entered, broken)
	m.rejoin(entered, s, why)
}

func (m *machine) allowance(s *tree.Loop) int {
	if m.steps < budget/3 {
		if m.countsToLength(s) {
			if m.scout != nil {
				m.scout.addCentre()
			}
			return escapeAllowance
		}
		for _, c := range m.kernel.effects(s).changes {
			if o := m.roots[c.root]; c.memory && c.sets && o != nil && !o.doubtful && m.follows(o) && o.Space != tree.Global {
				return fillingAllowance
			}
		}
	}
	return plainAllowance
}

// countsToLength reports whether a loop iterates a formula until that escapes, or
// until it has counted as far as a table has entries, which are of up to four numbers.
func (m *machine) countsToLength(s *tree.Loop) bool {
	limit := m.kernel.escapeLimit(s)
	if limit == nil || len(m.active) == 0 {
		return false
	}
	most := m.eval(limit)[0]
	n := most.at(m.active[0])
	return !most.taint.Has(doubts|anyID) && (m.hasLength(n) || m.hasLength(3*n) || m.hasLength(4*n))
}

// round runs the test, the body and the step, and reports whether lanes remain.
func (m *machine) round(l *looping, first bool) bool {
	defer m.rewind(m.mark())
	l.roundAt = m.steps
	if l.Cond != nil && (!first || !l.TestLast) {
		test := m.test(l.Cond)
		m.use(test, l.Cond)
		yes, _, why := m.split(test, l.Cond)
		why.all = why.all.limiting()
		l.why, m.paths.branch, m.active = l.why.or(why), m.paths.branch.or(why), yes
		m.out.strided |= test.taint & anyDim
		if len(yes) == 0 {
			if first {
				m.passOver(l.Body, why.all)
			}
			return false
		}
	}
	inRound := m.active
	m.exec(l.Body)
	m.resume(inRound, continued)
	l.why, m.paths.round = l.why.or(cause{all: m.paths.round.all}), cause{}
	m.out.strided |= m.paths.loop.all & anyDim
	if len(m.active) > 0 && l.Post != nil {
		m.eval(l.Post)
	}
	return len(m.active) > 0
}

// hasten skips ahead in a long loop that counts. It returns false if a loop is to be given up.
func (m *machine) hasten(l *looping) bool {
	steering := l.why.all | m.paths.loop.all
	if steering.Has(unsure|unknown) && l.rounds >= minRounds {
		return false
	}
	cost, spent := m.steps-l.roundAt, m.steps-l.start
	if c := m.kernel.counting(l.Loop); c != nil && l.skips < maxSkips {
		if l.rounds > minRounds && spent < l.allowance {
			return true
		}
		if m.skipAhead(l, c, cost) {
			return true
		}
	}
	least := treeRounds
	if steering.Has(Data) || l.skips > 0 || m.steps > budget/2 {
		least = minRounds + 1
	}
	if steering.Has(Data) && steering.Has(ItemID) && m.steps < budget/4 && m.kernel.effects(l.Loop).meets {
		least = treeRounds // the work-items may yet leave it at different times
	}
	return l.rounds < least || spent < l.allowance
}

// skipAhead moves the counters to the last rounds if the rest is costly. It returns false if the loop seems to have no end.
func (m *machine) skipAhead(l *looping, c *counting, cost int) bool {
	now := m.progress(c)
	before, spent := l.before, m.steps-l.start
	l.before = now
	if before == nil || l.rounds > minRounds && l.rounds%2 == 1 {
		return true // it takes two rounds in a row to see the step
	}
	l.before = nil
	if l.rounds > maxRounds && spent > 4*l.allowance {
		return false
	}
	m.noticeLoopEnd(c, before, now)
	kept := int64(1) // the rounds that are run after the skip
	if cost < plainAllowance/2 {
		kept = 2
	}
	skipped := m.varying(0)
	least, most := int64(endless), int64(0)
	for _, lane := range m.active {
		left := c.roundsLeft(before, now, lane)
		if left == endless {
			return false
		}
		skipped.bits[lane] = max(left-kept, 0)
		least, most = min(least, skipped.bits[lane]), max(most, skipped.bits[lane])
	}
	if m.kernel.effects(l.Loop).meets {
		// Lanes keep their distance, so that a barrier which some miss is still missed.
		skipped, most = m.constant(least, 0), least
	}
	if float64(most)*float64(cost) <= float64(l.allowance-(m.steps-l.start)) || most == 0 {
		return true
	}
	m.advance(c, before, now, m.compact(skipped))
	m.leaveOut(l.Loop, c.counters)
	if body := m.kernel.effects(l.Body); body.breaks || body.returns || c.inexact {
		// A round that was skipped may have left the loop.
		m.paths.leave(&effects{breaks: true, returns: body.returns}, cause{all: unsure})
	}
	l.rounds, l.skips = 0, l.skips+1
	return true
}

// progress returns copies of the counters, followed by how far each limit is from being reached.
func (m *machine) progress(c *counting) []column {
	columns := m.columns.take(len(c.counters) + len(c.limits))
	for i, v := range c.counters {
		columns[i] = m.detach(m.register(v).value)[0]
	}
	for i, test := range c.limits {
		columns[len(c.counters)+i] = m.map2(m.eval(test.X)[0], m.eval(test.Y)[0], func(x, y int64) int64 { return y - x })
	}
	return columns
}

func (m *machine) advance(c *counting, before, now []column, rounds column) {
	for i, v := range c.counters {
		step := m.map2(now[i], before[i], func(x, y int64) int64 { return x - y })
		distance := m.map2(step, rounds, func(x, y int64) int64 { return x * y })
		r := m.register(v)
		m.assign(&r.value[0], m.map2(now[i], distance, func(x, y int64) int64 {
			if v.Type.Kind == tree.Pointer {
				return displace(x, y)
			}
			return v.Type.Wrap(x + y)
		}), m.active, r.owners)
	}
}
