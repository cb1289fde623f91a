package engine

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// The state in which the general round starts is a guess from the first rounds. It is an invariant only if the round
// leads back into it. This file checks that, and weakens the guess until it holds.

// maxAttempts bounds how often the general round is run.
const maxAttempts = 4

// A weakening returns a value that stands for both, which is mine if that does already.
type weakening func(mine, other value.Value) value.Value

func (lp *looper) runGeneralRound(l *loop) {
	f := lp.frame
	for attempt := 1; ; attempt++ {
		var starts []*state
		for _, s := range f.pending[l.header] {
			starts = append(starts, s.fork())
		}
		l.start, l.general = starts[0], starts[0].Facts
		exits, began, rounds := len(l.exits), lp.mem.Now(), l.round.Max
		retract := l.start.opencl.Checkpoint()
		lp.runRound(l)
		ends := slices.DeleteFunc(slices.Clone(f.pending[l.header]), isFailing)
		l.stateful = l.stateful || len(ends) > 1 || len(ends) == 1 && lp.changesObjects(l, l.start, ends[0])

		misled := l.round.Max != rounds
		var changed []*memory.Block
		for _, start := range starts {
			regs, blocks := lp.admit(l, start, ends, attempt > 1)
			changed = append(changed, blocks...)
			misled = misled || regs || slices.ContainsFunc(blocks, func(b *memory.Block) bool { return b.ReadSince(began) })
		}
		if !misled || attempt == maxAttempts || lp.budget.steps-l.steps > unrollBudgetCL {
			if misled {
				lp.allowForLaterRounds(l)
			}
			// The round did not look at what was wrong, as when it fills an array. The paths that left only carry it along.
			for _, e := range l.exits[exits:] {
				lp.follow(e.state)
				lp.coverBlocks(l.start, changed, lp.weakening(l, l.start))
			}
			return
		}
		retract()
		f.pending[l.header], l.exits = starts, l.exits[:exits]
	}
}

// skipGeneralRound is for a loop of which a second round would cost too much. Later rounds may change
// what some path of the first has changed, the other elements of those arrays, and what the loop's code names.
func (lp *looper) skipGeneralRound(l *loop) {
	waiting, first := lp.frame.pending[l.header], l.heads[0]
	for _, s := range waiting {
		lp.follow(s)
		for _, other := range waiting {
			lp.cover(other, lp.weakening(l, other))
		}
		for _, b := range lp.mem.Differing(&s.Path, &first.Path) {
			if old := b.In(&first.Path); old != nil && b.In(&s.Path) != nil {
				lp.mem.ForgetChangedArrays(b, old)
			}
		}
	}
	lp.allowForLaterRounds(l)
}

// admit weakens the start of the general round so that the ends that it led to are cases of it, one round later. It returns
// what had to change. An array that changes a second time may do so an element at a time for ever, and is given up if thorough.
func (lp *looper) admit(l *loop, start *state, ends []*state, thorough bool) (regs bool, changed []*memory.Block) {
	lp.follow(start)
	before, next := start.Fork(), sym.Add(l.round.Expr(), sym.Const(1))
	for _, end := range ends {
		if !end.descendsFrom(start) {
			continue
		}
		widen := lp.weakening(l, end)
		weaken := func(mine, other value.Value) value.Value {
			switch {
			case !mine.Mentions(l.round):
				return widen(mine, other)
			case mine.Substitute(l.round, next).Equal(other.Expr):
				return mine
			}
			return lp.merger.widen(other, mine)
		}
		regs = lp.coverRegisters(end, weaken) || regs
		changed = append(changed, lp.coverBlocks(end, slices.Concat(l.counting, lp.mem.Differing(&start.Path, &end.Path)), weaken)...)
	}
	for _, b := range changed {
		if thorough {
			lp.mem.ForgetChangedArrays(b, b.In(&before))
		}
	}
	return regs, changed
}

// admitFewerRounds weakens the current state, which is that after the last round, to stand for a loop
// that ended after some rounds too. The formulas say what its values were before the count was put in.
func (lp *looper) admitFewerRounds(l *loop, rounds int, formulas map[uint64]sym.Expr) {
	head := l.heads[rounds]
	widen := lp.weakening(l, head)
	weaken := func(mine, other value.Value) value.Value {
		if formula, ok := formulas[mine.Hash()]; ok && formula.Substitute(l.round, sym.Const(int64(rounds-l.rounds-1))).Equal(other.Expr) {
			return mine
		}
		return widen(mine, other)
	}
	lp.cover(head, weaken)
}

// cover weakens the current state until it stands for another too.
func (lp *looper) cover(other *state, weaken weakening) {
	lp.coverRegisters(other, weaken)
	lp.coverBlocks(other, lp.mem.Differing(&lp.Path, &other.Path), weaken)
}

func (s *state) descendsFrom(earlier *state) bool {
	_, own := earlier.Facts.Parting(s.Facts)
	return own == 0
}

func (lp *looper) coverRegisters(other *state, weaken weakening) (changed bool) {
	for i, mine := range lp.regs {
		lp.regs[i] = weaken(mine, other.regs[i])
		changed = changed || !lp.regs[i].Equal(mine.Expr)
	}
	return changed
}

func (lp *looper) coverBlocks(other *state, blocks []*memory.Block, weaken weakening) (changed []*memory.Block) {
	for _, b := range blocks {
		mine, theirs := b.In(&lp.Path), b.In(&other.Path)
		if mine != nil && theirs != nil && !mine.Dead && !theirs.Dead && lp.mem.Cover(b, theirs, weaken) {
			changed = append(changed, b)
		}
	}
	return changed
}

// weakening returns how a value of the current state takes in one of another state of the loop.
func (lp *looper) weakening(l *loop, of *state) weakening {
	isObject := func(v value.Value) bool { return v.Has(sym.Handle, sym.Status) || v.Any(lp.mem.IsResource) }
	return func(mine, other value.Value) value.Value {
		if mine.Equal(other.Expr) || other.Has(sym.Undefined) && other.Size() == 1 || isObject(mine) || isObject(other) {
			return mine
		}
		known, allowed := mine.Expr, other.Expr
		if base, offset := mine.Base(); base != nil && lp.mem.BlockOf(base) != nil && other.Mentions(base) {
			known, allowed = offset, sym.Sub(other.Expr, base.Expr())
		}
		if s := known.Symbol(); s != nil && s.ID > l.round.ID && s.Kind == sym.Widened {
			if r := of.Facts.Range(allowed); s.Min <= r.Min && r.Max <= s.Max {
				lp.mem.Alias(allowed)
				return mine
			}
			return lp.handles.giveUp(mine.Expr, other.Expr)
		}
		if mine.Has(sym.Address) != other.Has(sym.Address) && !l.stateful && !lp.pointsToText(mine) {
			lp.mem.Alias(mine.Expr)
			lp.mem.Alias(other.Expr)
			return lp.handles.giveUp()
		}
		return lp.widenIn(l, mine, other)
	}
}

// pointsToText picks the pointers that are kept even if the loop may not have set them, since they may lead to a kernel's source.
func (lp *looper) pointsToText(v value.Value) bool {
	base, _ := v.Base()
	if base == nil || lp.mem.BlockOf(base) == nil {
		return false
	}
	return slices.ContainsFunc(lp.mem.ContentsOf(lp.mem.BlockOf(base)).Cells, func(c memory.Cell) bool { return c.IsText() })
}

// changesObjects reports whether a loop makes OpenCL calls that leave objects otherwise in one state than in another.
func (lp *looper) changesObjects(l *loop, a, b *state) bool {
	return lp.budget.calls > l.calls && !lp.merger.agree(a, b)
}

// dropGuard is for a guard that the general round shows not to count evenly.
func (l *loop) dropGuard() { l.guard, l.round.Max = nil, math.MaxInt64 }
