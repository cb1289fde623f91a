package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// How many paths may wait at one place. More are merged by force or, if failing, dropped.
const (
	maxPaths        = 6
	maxFailingPaths = 3
)

// arrive adds a state to those that wait at a place. Paths without failure come first.
func (m *machine) arrive(waiting *[]*state, s *state) {
	healthy := 0
	for healthy < len(*waiting) && !(*waiting)[healthy].failing {
		healthy++
	}
	if s.failing {
		*waiting = append((*waiting)[:min(len(*waiting), healthy+maxFailingPaths-1)], s)
		return
	}
	for _, other := range (*waiting)[:healthy] {
		if m.lossy(other.facts, s.facts) || m.agree(other, s) {
			m.merge(other, s)
			return
		}
	}
	if healthy >= maxPaths || healthy > 0 && m.steps > entryBudget/2 {
		closest := slices.MinFunc((*waiting)[:healthy], func(a, b *state) int {
			return len(a.facts.Since(s.facts)) - len(b.facts.Since(s.facts))
		})
		m.merge(closest, s)
		return
	}
	*waiting = slices.Insert(*waiting, healthy, s)
}

// lossy reports whether two paths parted on something that the analysis gave
// up. It could not tell later which of them a run is on, so they must not stay apart.
func (m *machine) lossy(a, b sym.Facts) bool {
	own := a.Since(b)
	others := b.Since(a)
	if m.steps += (len(own) + len(others)) / 4; len(own) == 0 {
		return len(others) == 0
	}
	return own[len(own)-1].Any(func(s *sym.Symbol) bool { return s.Kind == sym.Widened || m.blurred[s] })
}

// agree reports whether two states can merge without losing track of OpenCL objects or kernel text.
func (m *machine) agree(a, b *state) bool {
	matter := func(x, y value.Value) bool { return !x.Equal(y.Expr) && (x.Any(m.isResource) || y.Any(m.isResource)) }
	for i := range min(len(a.regs), len(b.regs)) {
		if matter(a.regs[i], b.regs[i]) {
			return false
		}
	}
	if !a.opencl.Agrees(b.opencl) {
		return false
	}
	for _, block := range m.differingBlocks(a, b) {
		x, y := block.in(a), block.in(b)
		if x == nil || y == nil {
			continue
		}
		for _, c := range differingCells(x, y) {
			if c.filler == nil && c.value.Any(m.isResource) || c.isText() && c.filler.text.matters() {
				return false
			}
		}
	}
	return true
}

// differingCells returns the cells of each side that the other does not have.
func differingCells(a, b *contents) []cell {
	var cells []cell
	for _, pair := range [2][2]*contents{{a, b}, {b, a}} {
		for i := range pair[0].cells {
			if c := &pair[0].cells[i]; !c.same(pair[1].cellAt(c.offset)) {
				cells = append(cells, *c)
			}
		}
	}
	return cells
}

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
	onlyStatuses := func(v value.Value) bool {
		return v.Is(0) || v.Size() > 0 && v.Only(sym.Status)
	}
	if onlyStatuses(a) && onlyStatuses(b) || realOf(a) != nil || realOf(b) != nil {
		return j.giveUp(a.Expr, b.Expr)
	}
	if option, ok := j.option(a, b); ok {
		return option
	}
	if j.distinct && a.Size()+b.Size()+j.isFirst.Size() <= maxExprSize/2 && !j.isFirst.Has(sym.Widened) {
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

// option joins a number that the user gave with its default, as a parser of
// command lines does. Under tests that are not understood, the result is simply the user's choice.
func (j *joiner) option(a, b value.Value) (value.Value, bool) {
	if j.distinct && j.isFirst.Known() {
		return value.Value{}, false
	}
	typical := []int64{1000, 100, 37, 1024, 64}
	for _, side := range [2]struct {
		value.Value
		facts sym.Facts
	}{{a, j.first}, {b, j.second}} {
		if n, ok := side.Const(); ok && realOf(side.Value) == nil {
			typical = slices.Insert(typical, 0, n)
		} else if s := side.Symbol(); !j.options[s] || !side.facts.OnlyBounds(s) {
			return value.Value{}, false
		} else if len(s.Typical) > 0 {
			typical = slices.Insert(typical, 0, s.Typical[0])
		}
	}
	if a.Size()+b.Size() == 0 {
		return value.Value{}, false
	}
	hull := j.first.Range(a.Expr).Hull(j.second.Range(b.Expr))
	s := j.bounded(sym.Input, hull.Min, hull.Max).Symbol()
	s.Name, s.Typical, j.options[s] = cmp.Or(a.Symbol(), b.Symbol()).Name, typical, true
	return value.Of(s.Expr()), true
}

// lose notes that a pointer now hides in a widened value, through which its block may change unseen.
func (j *joiner) lose(e sym.Expr) {
	if !e.Has(sym.Address) {
		return
	}
	for _, s := range e.Symbols() {
		if b := j.blockOf(s); b != nil && s.Kind == sym.Address {
			b.aliased = true
		}
	}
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
	}
	return cell{offset: c.offset, size: c.size, filler: &filler{kind: widened}}
}

func (j *joiner) fillers(a, b *filler) *filler {
	switch {
	case a == b || b.kind == undefined:
		return a
	case a.kind == undefined:
		return b
	}
	return &filler{kind: widened}
}
