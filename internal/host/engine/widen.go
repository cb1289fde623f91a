package engine

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A place is a register, a scalar in memory, or the size of a block.
type place struct {
	in           *memory.Block // nil for a register
	offset, size int64         // size is 0 for the block's size
}

// generalise turns the states at a loop's header into those of any later round.
func (lp *looper) generalise(l *loop) {
	f := lp.frame
	kind := sym.Round
	if l.rough = l.rough && (l.rounds < 2 || lp.budget.steps-l.steps > heavyRound); l.rough {
		kind, l.guard = sym.Widened, nil
	} else if l.rounds >= 2 {
		l.findGuard()
	}
	l.phase, l.round = generalising, lp.symbols.New(kind, "")
	l.round.Min = 0
	if left, known := l.left.Const(); known && l.guard != nil {
		l.round.Max = max(left-1, 0)
	}
	l.cutShort = slices.ContainsFunc(l.exits, func(e exit) bool {
		return !e.state.failing && (l.guard == nil || e.from != l.guard.node) && !f.aborts(e.to)
	})
	f.pending[l.header] = slices.DeleteFunc(f.pending[l.header], isFailing)
	earlier, previous := l.heads[0], l.heads[max(len(l.heads)-2, 0)]
	for _, s := range f.pending[l.header] {
		lp.follow(s)
		lp.rewriteChanges(previous, l.rough, func(p place, now, before value.Value) value.Value {
			step := sym.Sub(now.Expr, before.Expr)
			first, ok := lp.valueIn(earlier, p)
			if ok && arith.RealOf(now) == nil && sym.Sub(before.Expr, first.Expr).Equal(step) && !step.Has(sym.Address, sym.Handle, sym.Status) {
				return value.Value{Expr: sym.Add(now.Expr, sym.Mul(step, l.round.Expr())), Origin: now.Origin, Assumed: now.Assumed}
			}
			return lp.widenIn(l, now, before)
		})
		if l.rough {
			lp.havocWrittenArrays(previous)
		}
	}
	l.general = f.pending[l.header][0].Facts
	l.heads = []*state{f.pending[l.header][0].fork()}
}

// havocWrittenArrays forgets the elements of each array of numbers that the last round wrote
// to, for a loop whose other rounds are not run.
func (lp *looper) havocWrittenArrays(earlier *state) {
	for _, b := range lp.mem.Differing(&lp.Path, &earlier.Path) {
		now, old := b.In(&lp.Path), b.In(&earlier.Path)
		if now == nil || old == nil {
			continue
		}
		for _, c := range memory.DifferingCells(now, old) {
			if start, end, ok := numbersAround(b, c.Offset); ok && c.Filler == nil {
				lp.mem.Edit(b).Put(memory.Cell{Offset: start, Size: end - start, Filler: &memory.Filler{Kind: memory.Widened}}, lp.handles.untrack)
			}
		}
	}
}

// numbersAround returns the bytes of the array that an offset lies in, if its elements are numbers.
func numbersAround(b *memory.Block, offset int64) (start, end int64, ok bool) {
	t := b.Type
	if t == nil {
		return 0, 0, false
	}
	start, end = memory.ArrayAround(t, offset, b.Storage >= value.Heap)
	for inArray := b.Storage >= value.Heap; t != nil; {
		switch t.Kind {
		case ir.Array:
			t, inArray = t.Elem, true
		case ir.Struct:
			field := t.FieldAt(offset)
			if field == nil || inArray {
				return 0, 0, false
			}
			t, offset = field.Type, offset-field.Offset
		default:
			return start, end, inArray && (t.Kind == ir.Int || t.Kind == ir.Float)
		}
	}
	return 0, 0, false
}

// aborts reports whether the path from a node ends without a further decision.
func (f *frame) aborts(at int) bool {
	for range 32 {
		n := &f.nodes[at]
		if last := n.Last(); last.Op == ir.Abort || last.Op == ir.Invoke && libc.EndsProgram(last.Call.Func) {
			return true
		}
		if len(n.Next) != 1 {
			break
		}
		at = n.Next[0]
	}
	return false
}

// concludeRounds turns the states after the general round into those after the last one.
func (lp *looper) concludeRounds(l *loop) {
	f := lp.frame
	l.phase = leaving
	waiting := lp.afterLastRound(l, slices.DeleteFunc(f.pending[l.header], isFailing))
	f.pending[l.header] = waiting
	last := lp.symbols.Bounded(sym.Widened, 0, math.MaxInt64)
	var assumed []sym.Expr
	if l.guard != nil && len(waiting) > 0 {
		// The last round stands for every count, so the early exits through the guard add nothing.
		last, assumed = l.lastRound(), l.guard.assumed
		l.exits = slices.DeleteFunc(l.exits, func(e exit) bool { return e.from == l.guard.node && !e.state.failing })
	}
	for _, s := range waiting {
		lp.follow(s)
		lp.rewriteChanges(l.heads[0], true, func(_ place, now, before value.Value) value.Value {
			if step, _, ok := before.Linear(l.round); ok && sym.Sub(now.Expr, before.Expr).Equal(step) {
				return value.Value{Expr: now.Substitute(l.round, last), Origin: now.Origin, Assumed: now.Assumed}
			}
			return lp.widenIn(l, now, before)
		})
		if l.outOfPhase {
			lp.handles.abandon()
			lp.ranUnseenCode()
		}
		s.Facts = s.Facts.Forget(l.facts, func(condition sym.Expr) bool {
			return condition.Mentions(l.round) || slices.ContainsFunc(assumed, condition.Equal)
		})
	}
}

// widenIn spares the flags of a loop that makes OpenCL calls: they say what state its objects are in.
func (lp *looper) widenIn(l *loop, now, before value.Value) value.Value {
	isFlag := func(v value.Value) bool {
		n, ok := v.Const()
		return ok && -1 <= n && n <= 8 || v.IsCondition()
	}
	if lp.budget.calls > l.calls && l.rounds >= 2 && isFlag(now) && isFlag(before) && (len(lp.frame.pending[l.header]) > 1 || now.Is(0) || before.Is(0)) {
		return now
	}
	return lp.merger.widen(now, before)
}

// widen returns a value for a place that changes from round to round in no known way.
// Objects, statuses and options keep their latest value, which some round really has.
func (mg *merger) widen(now, before value.Value) value.Value {
	base, _ := now.Base()
	if earlier, _ := before.Base(); base != nil && base == earlier && mg.mem.BlockOf(base) != nil {
		return value.Of(sym.Add(base.Expr(), mg.symbols.Fresh(sym.Widened, nil).Expr))
	}
	// Whether a list has been allocated yet goes with its length, which is given up.
	if _, _, _, isChoice := now.Choice(); isChoice && now.Has(sym.Address) && !now.Any(mg.mem.IsResource) {
		mg.mem.Alias(now.Expr)
		return mg.handles.giveUp()
	}
	if now.Has(sym.Address, sym.Handle, sym.Status) || isOption(now.Expr) || now.Is(0) && before.Has(sym.Address, sym.Handle) {
		return now
	}
	v := mg.handles.giveUp(now.Expr, before.Expr)
	if step := mg.Facts.Range(sym.Sub(now.Expr, before.Expr)); step.Min >= 0 && mg.Facts.Range(before.Expr).Min >= 0 {
		v.Symbol().Min = 0
	}
	return v
}

// rewriteChanges replaces each value of the current state that differs from the one in an earlier state.
// Unless all is set, memory that was first written since then stays as it is.
func (lp *looper) rewriteChanges(earlier *state, all bool, rewrite func(p place, now, before value.Value) value.Value) {
	changed := func(p place, now value.Value) value.Value {
		if before, ok := lp.valueIn(earlier, p); ok && !before.Equal(now.Expr) {
			return rewrite(p, now, before)
		}
		return now
	}
	for i, v := range lp.regs {
		lp.regs[i] = changed(place{offset: int64(i)}, v)
	}
	for _, b := range lp.mem.Differing(&lp.Path, &earlier.Path) {
		old := b.In(&earlier.Path)
		if old == nil || b.In(&lp.Path) == nil {
			continue
		}
		c := lp.mem.Edit(b)
		c.Size = changed(place{in: b}, c.Size)
		for i := range c.Cells {
			inside := &c.Cells[i]
			before := old.CellAt(inside.Offset)
			switch {
			case inside.Filler == nil && (all || before != nil && before.Filler == nil):
				inside.Value = changed(place{b, inside.Offset, inside.Size}, inside.Value)
			case inside.IsText() && before != nil && before.IsText() && !inside.Same(before):
				*inside = lp.mem.CommonText(inside, before)
			}
		}
	}
}

func (lp *looper) valueIn(s *state, p place) (value.Value, bool) {
	if p.in == nil {
		return s.regs[p.offset], true
	}
	c := p.in.In(&s.Path)
	switch {
	case c == nil || c.Dead:
		return value.Value{}, false
	case p.size == 0:
		return c.Size, true
	}
	return lp.mem.Read(p.in, c, p.offset, p.size, nil), true
}
