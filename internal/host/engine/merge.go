package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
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
		m.steps += 2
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
	own, others := a.Since(b), b.Since(a)
	m.steps += (len(own) + len(others)) / 2
	if len(own) == 0 {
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
