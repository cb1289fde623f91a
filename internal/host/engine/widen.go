package engine

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A place is a register, a scalar in memory, or the size of a block.
type place struct {
	block        *block // nil for a register
	offset, size int64  // size is 0 for the block's size
}

// generalise turns the states at a loop's header into those of any later round.
func (m *machine) generalise(l *loop) {
	f := m.frame
	kind := sym.Round
	if l.rough = l.rough && (l.rounds < 2 || m.steps-l.steps > heavyRound); l.rough {
		kind, l.guard = sym.Widened, nil
	} else if l.rounds >= 2 {
		l.findGuard()
	}
	l.phase, l.round = generalising, m.pool.New(kind, "")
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
		m.state = s
		m.rewriteChanges(previous, l.rough, func(p place, now, before value.Value) value.Value {
			step := sym.Sub(now.Expr, before.Expr)
			first, ok := m.valueIn(earlier, p)
			if ok && realOf(now) == nil && sym.Sub(before.Expr, first.Expr).Equal(step) && !step.Has(sym.Address, sym.Handle, sym.Status) {
				return value.Value{Expr: sym.Add(now.Expr, sym.Mul(step, l.round.Expr())), Origin: now.Origin}
			}
			return m.widenIn(l, now, before)
		})
		if l.rough {
			m.blurWrittenArrays(previous)
		}
	}
	l.general = f.pending[l.header][0].facts
	l.heads = []*state{f.pending[l.header][0].fork()}
}

// blurWrittenArrays forgets the elements of each array of numbers that the last round wrote
// to, for a loop whose other rounds are not run.
func (m *machine) blurWrittenArrays(earlier *state) {
	for _, b := range m.differingBlocks(m.state, earlier) {
		now, old := b.in(m.state), b.in(earlier)
		if now == nil || old == nil {
			continue
		}
		for _, c := range differingCells(now, old) {
			if start, end, ok := numbersAround(b, c.offset); ok && c.filler == nil {
				m.edit(b).put(cell{offset: start, size: end - start, filler: &filler{kind: widened}}, m.escapeValue)
			}
		}
	}
}

// numbersAround returns the bytes of the array that an offset lies in, if its elements are numbers.
func numbersAround(b *block, offset int64) (start, end int64, ok bool) {
	t := b.Type
	if t == nil {
		return 0, 0, false
	}
	start, end = arrayAround(t, offset, b.Storage >= value.Heap)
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
		if last := n.last(); last.Op == ir.Abort || last.Op == ir.Invoke && endsProgram(last.Call.Func) {
			return true
		}
		if len(n.next) != 1 {
			break
		}
		at = n.next[0]
	}
	return false
}

// concludeRounds turns the states after the general round into those after the last one.
func (m *machine) concludeRounds(l *loop) {
	f := m.frame
	l.phase = leaving
	waiting := m.afterLastRound(l, slices.DeleteFunc(f.pending[l.header], isFailing))
	f.pending[l.header] = waiting
	last := m.bounded(sym.Widened, 0, math.MaxInt64)
	var assumed []sym.Expr
	if l.guard != nil && len(waiting) > 0 {
		// The last round stands for every count, so the early exits through the guard add nothing.
		last, assumed = l.lastRound(), l.guard.assumed
		l.exits = slices.DeleteFunc(l.exits, func(e exit) bool { return e.from == l.guard.node && !e.state.failing })
	}
	for _, s := range waiting {
		m.state = s
		m.rewriteChanges(l.heads[0], true, func(_ place, now, before value.Value) value.Value {
			if step, _, ok := before.Linear(l.round); ok && sym.Sub(now.Expr, before.Expr).Equal(step) {
				return value.Value{Expr: now.Substitute(l.round, last), Origin: now.Origin}
			}
			return m.widenIn(l, now, before)
		})
		if l.outOfPhase {
			m.abandon()
			m.ranUnseenCode()
		}
		s.facts = s.facts.Forget(l.facts, func(condition sym.Expr) bool {
			return condition.Mentions(l.round) || slices.ContainsFunc(assumed, condition.Equal)
		})
	}
}

// widenIn spares the flags of a loop that makes OpenCL calls: they say what state its objects are in.
func (m *machine) widenIn(l *loop, now, before value.Value) value.Value {
	isFlag := func(v value.Value) bool {
		n, ok := v.Const()
		return ok && -1 <= n && n <= 8 || v.IsCondition()
	}
	if m.calls > l.calls && l.rounds >= 2 && isFlag(now) && isFlag(before) && (len(m.frame.pending[l.header]) > 1 || now.Is(0) || before.Is(0)) {
		return now
	}
	return m.widen(now, before)
}

// widen returns a value for a place that changes from round to round in no known way.
// Objects, statuses and options keep their latest value, which some round really has.
func (m *machine) widen(now, before value.Value) value.Value {
	base, _ := now.Base()
	if earlier, _ := before.Base(); base != nil && base == earlier && m.blockOf(base) != nil {
		return value.Of(sym.Add(base.Expr(), m.fresh(sym.Widened, nil).Expr))
	}
	// Whether a list has been allocated yet goes with its length, which is given up.
	if _, _, _, isChoice := now.Choice(); isChoice && now.Has(sym.Address) && !now.Any(m.isResource) {
		m.lose(now.Expr)
		return m.giveUp()
	}
	if now.Has(sym.Address, sym.Handle, sym.Status) || m.options[now.Symbol()] || now.Is(0) && before.Has(sym.Address, sym.Handle) {
		return now
	}
	v := m.giveUp(now.Expr, before.Expr)
	if step := m.facts.Range(sym.Sub(now.Expr, before.Expr)); step.Min >= 0 && m.facts.Range(before.Expr).Min >= 0 {
		v.Symbol().Min = 0
	}
	return v
}

// rewriteChanges replaces each value of the current state that differs from the one in an earlier state.
// Unless all is set, memory that was first written since then stays as it is.
func (m *machine) rewriteChanges(earlier *state, all bool, rewrite func(p place, now, before value.Value) value.Value) {
	changed := func(p place, now value.Value) value.Value {
		if before, ok := m.valueIn(earlier, p); ok && !before.Equal(now.Expr) {
			return rewrite(p, now, before)
		}
		return now
	}
	for i, v := range m.regs {
		m.regs[i] = changed(place{offset: int64(i)}, v)
	}
	for _, b := range m.differingBlocks(m.state, earlier) {
		old := b.in(earlier)
		if old == nil || b.in(m.state) == nil {
			continue
		}
		c := m.edit(b)
		c.size = changed(place{block: b}, c.size)
		for i := range c.cells {
			cell := &c.cells[i]
			before := old.cellAt(cell.offset)
			switch {
			case cell.filler == nil && (all || before != nil && before.filler == nil):
				cell.value = changed(place{b, cell.offset, cell.size}, cell.value)
			case cell.isText() && before != nil && before.isText() && !cell.same(before):
				*cell = m.commonText(cell, before)
			}
		}
	}
}

func (m *machine) valueIn(s *state, p place) (value.Value, bool) {
	if p.block == nil {
		return s.regs[p.offset], true
	}
	c := p.block.in(s)
	switch {
	case c == nil || c.dead:
		return value.Value{}, false
	case p.size == 0:
		return c.size, true
	}
	return m.read(p.block, c, p.offset, p.size, nil), true
}

func (m *machine) differingBlocks(a, b *state) []*block {
	var blocks []*block
	for id := range pmap.Diff(&a.memory, &b.memory) {
		blocks = append(blocks, m.blocks[id])
	}
	return blocks
}
