package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// candidateData holds the numbers that a kernel compares data with. Buffers that hold them open branches that ordinary content does not.
type candidateData struct {
	Content
	wanted   bool    // a branch on data that matters was not taken
	branched bool    // a work-item's own data decided a branch
	uneven   bool    // the group may have stayed together at a barrier by chance
	clamped  bool    // data was cut off at a bound
	top      int64   // the most that the latest reduction of data can give
	exceeded bool    // that was too much for memory that data then indexed
	edges    []int64 // the bounds that tests such as x <= n allow data to reach
}

const (
	maxCandidates = 6
	// extremeInt is what extreme content holds: all its low bits are set.
	extremeInt = 1<<20 - 1
)

func (w *candidateData) see(e *tree.Binary, x, y column) {
	if y.taint.Has(Data) {
		x, y = y, x
	}
	if !y.uniform() || y.taint.Has(Data|unknown|anyID) || !x.taint.Has(Data) {
		return
	}
	spread := truth(e.Op != tree.Eq && e.Op != tree.Ne)
	for _, delta := range []int64{spread, -spread} {
		if t := e.X.Type().Scalar(); t.Kind == tree.Float {
			w.floats = addCandidate(w.floats, toFloat(y.bits[0])+float64(delta))
		} else if t.IsInteger() {
			w.ints = addCandidate(w.ints, y.bits[0]+delta)
		}
	}
}

func addCandidate[T comparable](list []T, n T) []T {
	if len(list) < maxCandidates && !slices.Contains(list, n) {
		return append(list, n)
	}
	return list
}

// content returns what to fill buffers with for another run, or nil if that would show nothing new.
func (w *candidateData) content() *Content {
	switch {
	case w.wanted && len(w.ints)+len(w.floats) > 0:
		return &Content{ints: addCandidate(w.ints, 1), floats: addCandidate(w.floats, 0.5), compared: true}
	case w.uneven:
		return &Content{ints: []int64{0, 1, 2, 3, 4, 5, 6}, floats: []float64{0, 0.01, 0.1, 1, 10, 100, -1}}
	}
	return nil
}

// extremes returns contents that are high or low throughout. They send even the work-items
// at the edges down each side of a branch, and to the bound of a clamp.
func (w *candidateData) extremes(s *Setup) []*Content {
	var list []*Content
	if w.exceeded || w.clamped && s.SizeGuesses == 0 {
		list = append(list, &Content{ints: []int64{extremeInt}, floats: []float64{1e4}, extreme: true})
	}
	if s.SizeGuesses != 0 {
		return list
	}
	if w.branched {
		ints, floats := append([]int64{0, 1}, w.ints...), append([]float64{0, 1}, w.floats...)
		list = append(list,
			&Content{ints: []int64{slices.Max(ints)}, floats: []float64{slices.Max(floats)}},
			&Content{ints: []int64{slices.Min(ints)}, floats: []float64{slices.Min(floats)}})
	}
	for _, bound := range w.edges {
		// A fraction of 1 that is scaled by the bound reaches it too.
		list = append(list, &Content{ints: []int64{bound}, floats: []float64{1}, extreme: true, edge: true})
	}
	return list
}
