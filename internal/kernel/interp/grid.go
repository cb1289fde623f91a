package interp

import "iter"

// A grid is the work-items at all combinations of some positions along each dimension.
type grid [3][]int64

func (g grid) count() int { return len(g[0]) * len(g[1]) * len(g[2]) }

// positions yields those of the work-items, with the first dimension changing fastest.
func (g grid) positions() iter.Seq[[3]int64] {
	return func(yield func([3]int64) bool) {
		for _, z := range g[2] {
			for _, y := range g[1] {
				for _, x := range g[0] {
					if !yield([3]int64{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// item returns the work-item at a position, counted from the launch's offset.
func (s *Setup) item(position [3]int64) (it Item) {
	for dim, n := range position {
		it.Global[dim], it.Local[dim], it.Group[dim] = s.Offset[dim]+n, n%s.Local[dim], n/s.Local[dim]
	}
	return it
}

// group returns the work-items of one group.
func (s *Setup) group(id [3]int64) (g grid) {
	for dim := range g {
		first := id[dim] * s.Local[dim]
		g[dim] = make([]int64, min(s.Local[dim], s.Global[dim]-first))
		for i := range g[dim] {
			g[dim][i] = first + int64(i)
		}
	}
	return g
}

func (s *Setup) lastGroup() [3]int64 {
	return [3]int64{s.groups(0) - 1, s.groups(1) - 1, s.groups(2) - 1}
}
