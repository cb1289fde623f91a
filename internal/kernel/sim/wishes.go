package sim

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// wishes are the numbers that a kernel compares data with. Buffers that hold them open branches that ordinary content does not.
type wishes struct {
	Content
	wanted   bool // a branch on data that matters was not taken
	branched bool // a work-item's own data decided a branch
}

const maxWishes = 6

func (w *wishes) see(e *tree.Binary, x, y column) {
	if y.taint.Has(Data) {
		x, y = y, x
	}
	if !y.uniform() || y.taint.Has(Data|unknown|anyID) || !x.taint.Has(Data) {
		return
	}
	spread := truth(e.Op != tree.Eq && e.Op != tree.Ne)
	for _, delta := range []int64{spread, -spread} {
		if t := e.X.Type().Scalar(); t.Kind == tree.Float {
			w.floats = wish(w.floats, toFloat(y.bits[0])+float64(delta))
		} else if t.IsInteger() {
			w.ints = wish(w.ints, y.bits[0]+delta)
		}
	}
}

func wish[T comparable](list []T, n T) []T {
	if len(list) < maxWishes && !slices.Contains(list, n) {
		return append(list, n)
	}
	return list
}

// content returns what to fill buffers with for another run, or nil if that would show nothing new.
func (w *wishes) content() *Content {
	if !w.wanted || len(w.ints)+len(w.floats) == 0 {
		return nil
	}
	return &Content{ints: wish(w.ints, 1), floats: wish(w.floats, 0.5)}
}

// extremes returns contents that are high or low throughout, which send even the work-items at the edges down each side of a branch.
func (w *wishes) extremes() []*Content {
	if !w.branched {
		return nil
	}
	ints, floats := append([]int64{0, 1}, w.ints...), append([]float64{0, 1}, w.floats...)
	return []*Content{
		{ints: []int64{slices.Max(ints)}, floats: []float64{slices.Max(floats)}},
		{ints: []int64{slices.Min(ints)}, floats: []float64{slices.Min(floats)}},
	}
}
