package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A joiner merges a second state into the current one.
type joiner struct {
	*machine
	first, second sym.Facts
	// isFirst tells the two apart, if they can be.
	isFirst  sym.Expr
	distinct bool
}

func (m *machine) merge(into, other *state) {
	current := m.state
	m.state = into
	m.steps += 10
	j := joiner{machine: m, first: into.facts, second: other.facts}
	joined := sym.Join(into.facts, other.facts)
	into.facts, j.isFirst, j.distinct = joined.Facts, joined.First, joined.Distinct
	for _, condition := range joined.Dropped {
		for _, s := range condition.Symbols() {
			m.blurred[s] = true
		}
	}
	into.progress = max(into.progress, other.progress)
	into.opencl.Merge(m, other.opencl)
	into.unseen = into.unseen || other.unseen
	into.keepCommonLasting(other)
	for _, s := range other.suspects {
		if !slices.ContainsFunc(into.suspects, func(known suspect) bool { return known.Symbol == s.Symbol }) {
			into.suspects = append(into.suspects, s)
		}
	}
	for i := range min(len(into.regs), len(other.regs)) {
		into.regs[i] = j.values(into.regs[i], other.regs[i])
	}
	for _, b := range m.differingBlocks(into, other) {
		x, y := b.in(into), b.in(other)
		m.steps++
		switch {
		case y == nil || y.dead && x != nil:
		case x == nil || x.dead:
			into.memory.Set(b.Base.ID, y)
		default:
			into.memory.Set(b.Base.ID, j.contents(b, x, y))
		}
	}
	m.state = current
}

func (j *joiner) values(a, b value.Value) value.Value {
	if a.Equal(b.Expr) {
		return a
	}
	for _, v := range [2]value.Value{a, b} {
		j.eachTracked(v.Expr, func(s *sym.Symbol) {
			if j.isResource(s) {
				j.opencl.Escaped(j.machine, s)
			}
		})
	}
	// Paths that differ in whether a handle is set merge only by force, and then nothing is sure.
	if a.Has(sym.Undefined) && b.Any(j.isResource) || b.Has(sym.Undefined) && a.Any(j.isResource) {
		return j.giveUp()
	}
	onlyStatuses := func(v value.Value) bool {
		return v.Is(0) || v.Size() > 0 && v.Only(sym.Status)
	}
	if onlyStatuses(a) && onlyStatuses(b) || realOf(a) != nil || realOf(b) != nil {
		return j.giveUp(a.Expr, b.Expr)
	}
	choosable := j.distinct && a.Size()+b.Size()+j.isFirst.Size() <= maxExprSize/2 && !j.isFirst.Has(sym.Widened)
	if !choosable || !j.isFirst.Known() {
		if option, ok := j.option(a.Expr, b.Expr); ok {
			return option
		}
	}
	if choosable {
		return value.Value{Expr: sym.Select(j.isFirst, a.Expr, b.Expr), Origin: sharedOrigin(a, b)}
	}
	if base, _ := a.Base(); base != nil && base == identity(b.Expr) {
		return j.widen(a, b)
	}
	j.lose(a.Expr)
	j.lose(b.Expr)
	v := j.giveUp(a.Expr, b.Expr)
	hull := j.first.Range(a.Expr).Hull(j.second.Range(b.Expr))
	s := v.Symbol()
	s.Min, s.Max, s.NonZero = hull.Min, hull.Max, j.first.Holds(a.Expr) && j.second.Holds(b.Expr)
	return v
}

func sharedOrigin(a, b value.Value) *value.Origin {
	if a.Origin != nil && b.Origin != nil && a.Origin.Sizeof != nil && b.Origin.Sizeof != nil {
		scaled := *a.Origin
		scaled.Scaled = true
		return &scaled
	}
	return nil
}

func (j *joiner) contents(b *block, x, y *contents) *contents {
	merged := x.clone(j.owner)
	merged.size, merged.escaped = j.values(x.size, y.size), x.escaped || y.escaped
	merged.rest = j.fillers(x.rest, y.rest)
	merged.far = slices.DeleteFunc(merged.far, func(far farCell) bool {
		kept := slices.ContainsFunc(y.far, func(other farCell) bool { return other.offset.Equal(far.offset) && other.value.Equal(far.value.Expr) })
		if !kept {
			j.escapeValue(far.value.Expr)
		}
		return !kept
	})
	cells := differingCells(x, y)
	j.steps += 2 * len(cells)
	for _, c := range cells {
		if c.filler != nil {
			merged.put(j.ranges(c, x, y), nil)
		}
	}
	for _, c := range cells {
		inX, inY := x.cellAt(c.offset), y.cellAt(c.offset)
		if c.filler != nil || c.size == 1 && (inX != nil && inX.isText() || inY != nil && inY.isText()) {
			continue
		}
		if done := merged.cellAt(c.offset); done != nil && done.filler == nil && !done.same(inX) {
			continue // both sides have this cell, and it was joined for the first
		}
		c.value = j.values(j.read(b, x, c.offset, c.size, nil), j.read(b, y, c.offset, c.size, nil))
		j.noteHome(b, c.value.Expr)
		merged.put(c, nil)
	}
	return merged
}

// ranges joins a stretch of bytes that only one side has as it is.
func (j *joiner) ranges(c cell, x, y *contents) cell {
	other := y
	if c.same(y.cellAt(c.offset)) {
		other = x
	}
	rival := other.cellAt(c.offset)
	switch {
	case rival == nil && other.rest.kind == undefined:
		return c
	case c.isText() && rival != nil && rival.isText() && rival.offset == c.offset:
		return j.commonText(&c, rival)
	case c.isText():
		return j.textCell(c.offset, j.unknownText())
	case c.filler.kind == opaque && (rival == nil && other.rest.kind == opaque || rival != nil && rival.filler != nil && rival.filler.kind == opaque):
		return cell{offset: c.offset, size: c.size, filler: &filler{}}
	}
	return cell{offset: c.offset, size: c.size, filler: &filler{kind: widened}}
}

func (j *joiner) fillers(a, b *filler) *filler {
	switch {
	case a == b || b.kind == undefined:
		return a
	case a.kind == undefined:
		return b
	case a.kind == opaque && b.kind == opaque:
		return &filler{} // as if the unseen code that ran on one path had run on both
	}
	return &filler{kind: widened}
}

// option joins a number that the user gave with its default, as a parser of command
// lines does. Under tests that are not understood, the result is simply the user's choice.
func (j *joiner) option(a, b sym.Expr) (value.Value, bool) {
	if !a.Has(sym.Input) && !b.Has(sym.Input) {
		return value.Value{}, false
	}
	var defaults []int64
	var given *sym.Symbol
	var gather func(e sym.Expr, facts sym.Facts) bool
	gather = func(e sym.Expr, facts sym.Facts) bool {
		if _, yes, no, ok := e.Choice(); ok {
			return gather(yes, facts) && gather(no, facts)
		}
		if n, ok := e.Const(); ok {
			defaults = append(defaults, n)
			return true
		}
		if given = e.Symbol(); !j.options[given] {
			return false
		}
		defaults = append(defaults, given.Typical[:min(len(given.Typical), 1)]...)
		return facts.OnlyBounds(given)
	}
	if !gather(a, j.first) || !gather(b, j.second) || given == nil {
		return value.Value{}, false
	}
	hull := j.first.Range(a).Hull(j.second.Range(b))
	s := j.bounded(sym.Input, hull.Min, hull.Max).Symbol()
	// A default of 0 or less stands for "not given", and is no example.
	defaults = slices.DeleteFunc(defaults, func(n int64) bool { return n <= 0 })
	s.Name, s.Typical, j.options[s] = given.Name, append(defaults, 1000, 100, 37, 1024, 64), true
	return value.Of(s.Expr()), true
}
