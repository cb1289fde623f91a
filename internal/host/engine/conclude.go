package engine

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// concludeRounds turns the states after the general round into those after the last one.
func (lp *looper) concludeRounds(l *loop) {
	f := lp.frame
	l.phase = leaving
	waiting := lp.afterLastRound(l, slices.DeleteFunc(f.pending[l.header], isFailing))
	f.pending[l.header] = waiting
	if len(waiting) == 0 && l.guard != nil {
		lp.endBeforeGeneralRound(l)
		return
	}
	last := lp.symbols.Bounded(sym.Widened, 0, math.MaxInt64)
	var assumed []sym.Expr
	var fewer []int
	if l.guard != nil {
		fewer = l.absorbGuardExits()
		last, assumed = lp.lastRoundOfAnyCount(l, fewer), l.guard.assumed
	}
	for _, s := range waiting {
		lp.follow(s)
		formulas := map[uint64]sym.Expr{}
		lp.rewriteChanges(l.start, true, func(_ place, now, before value.Value) value.Value {
			if step, _, ok := before.Linear(l.round); ok && sym.Sub(now.Expr, before.Expr).Equal(step) {
				final := now.Substitute(l.round, last)
				formulas[final.Hash()] = now.Expr
				return value.Value{Expr: final, Origin: now.Origin, Assumed: now.Assumed}
			}
			return lp.widenIn(l, now, before)
		})
		for _, rounds := range slices.Backward(fewer) {
			if head := l.heads[rounds]; s.descendsFrom(head) {
				lp.admitFewerRounds(l, rounds, formulas)
				s.Facts = s.Facts.Forget(head.Facts, func(condition sym.Expr) bool {
					return !l.stateful && condition.Has(sym.Input, sym.Round, sym.Widened, sym.Opaque)
				})
			}
		}
		if l.outOfPhase {
			lp.handles.abandon()
			lp.ranUnseenCode()
		}
		s.Facts = s.Facts.Forget(l.heads[0].Facts, func(condition sym.Expr) bool {
			return condition.Mentions(l.round) || slices.ContainsFunc(assumed, condition.Equal)
		})
	}
}

// endBeforeGeneralRound is for a general round that never comes back. It took the guard to let it in, which it may not have.
func (lp *looper) endBeforeGeneralRound(l *loop) {
	head, none := l.heads[len(l.heads)-1], sym.Not(l.left)
	if head.Facts.Decide(none) == sym.Undecided {
		head.Facts = head.Facts.Assume(none)
		lp.frame.pending[l.header] = []*state{head}
	}
}

// absorbGuardExits lets the state after the last round stand for every count, so that a loop adds no paths.
// It returns the numbers of rounds, in order, after which the loop may have ended before the general one.
func (l *loop) absorbGuardExits() []int {
	var fewer []int
	if !l.start.Facts.Holds(sym.Less(sym.Const(0), l.left)) {
		fewer = append(fewer, l.rounds)
	}
	l.exits = slices.DeleteFunc(l.exits, func(e exit) bool {
		absorbed := e.from == l.guard.node && !e.state.failing
		if absorbed {
			fewer = append(fewer, e.rounds)
		}
		return absorbed
	})
	slices.Sort(fewer)
	if len(l.heads) <= l.rounds {
		return nil // it was entered in the middle, so its heads are not by round
	}
	return slices.Compact(fewer)
}

// lastRoundOfAnyCount is lastRound, also for a loop whose counter starts beyond its end.
func (lp *looper) lastRoundOfAnyCount(l *loop, fewer []int) sym.Expr {
	first := l.guard.margins[0]
	lp.follow(l.heads[0])
	if !slices.Contains(fewer, 0) || l.guard.twoSided || lp.holdsForCounts(sym.Greater(sym.Add(first, l.guard.step), sym.Const(0))) {
		return l.lastRound()
	}
	return sym.Select(sym.Greater(first, sym.Const(0)), l.lastRound(), sym.Const(int64(-l.rounds-1)))
}
