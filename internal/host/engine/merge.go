package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A merger decides which of the paths that meet become one, and joins them.
type merger struct {
	*cursor
	budget  *budget
	handles *tracker
	scopes  *scoper
	// imprecise marks the symbols of which a join gave up what it knew.
	imprecise map[*sym.Symbol]bool
}

// How many paths may wait at one place. More are merged by force or, if failing, dropped.
const (
	maxPaths        = 6
	maxFailingPaths = 3
)

// arrive adds a state to those that wait at a place. Paths without failure come first.
func (mg *merger) arrive(waiting *[]*state, s *state) {
	healthy := 0
	for healthy < len(*waiting) && !(*waiting)[healthy].failing {
		healthy++
	}
	if s.failing {
		*waiting = append((*waiting)[:min(len(*waiting), healthy+maxFailingPaths-1)], s)
		return
	}
	for _, other := range (*waiting)[:healthy] {
		mg.budget.steps += 2
		if mg.lossy(other.Facts, s.Facts) || mg.agree(other, s) {
			mg.merge(other, s)
			return
		}
	}
	if healthy >= maxPaths || healthy > 0 && mg.budget.steps > entryBudget/2 {
		closest := slices.MinFunc((*waiting)[:healthy], func(a, b *state) int {
			_, ofA := a.Facts.Parting(s.Facts)
			_, ofB := b.Facts.Parting(s.Facts)
			return ofA - ofB
		})
		mg.merge(closest, s)
		return
	}
	for _, other := range (*waiting)[:healthy] {
		mg.scopes.markFork(other, s)
	}
	*waiting = slices.Insert(*waiting, healthy, s)
}

// lossy reports whether two paths parted on something that the analysis gave
// up. It could not tell later which of them a run is on, so they must not stay apart.
func (mg *merger) lossy(a, b sym.Facts) bool {
	first, own := a.Parting(b)
	_, others := b.Parting(a)
	mg.budget.steps += (own + others) / 2
	if own == 0 {
		return others == 0
	}
	return mg.isImprecise(first)
}

func (mg *merger) isImprecise(condition sym.Expr) bool {
	return condition.Any(func(s *sym.Symbol) bool { return s.Kind == sym.Widened || mg.imprecise[s] })
}

// agree reports whether two states can merge without losing track of OpenCL objects or kernel text.
func (mg *merger) agree(a, b *state) bool {
	matter := func(x, y value.Value) bool {
		return !x.Equal(y.Expr) && (x.Any(mg.mem.IsResource) || y.Any(mg.mem.IsResource))
	}
	for i := range min(len(a.regs), len(b.regs)) {
		if matter(a.regs[i], b.regs[i]) {
			return false
		}
	}
	if !a.opencl.Agrees(b.opencl) {
		return false
	}
	for _, changed := range mg.mem.Differing(&a.Path, &b.Path) {
		x, y := changed.In(&a.Path), changed.In(&b.Path)
		if x == nil || y == nil {
			continue
		}
		for _, c := range memory.DifferingCells(x, y) {
			if c.Filler == nil && c.Value.Any(mg.mem.IsResource) || c.IsText() && c.Filler.Text.Matters() {
				return false
			}
		}
	}
	return true
}
