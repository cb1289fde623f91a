package observe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/opencl/model"
)

// manyLeft is more objects from one place than a program is likely to keep on purpose until it ends.
const manyLeft = 16

// loseHandles tells of the objects that were never released. Several from one place and caller
// are a leak that grows, unless the program leaves all its tidying to the end of the process.
func (r *Recording) loseHandles() {
	var left []*handle
	counts := map[*model.Site]int{}
	for _, h := range r.handles {
		// The bindings of Go and Python release objects when they are collected.
		if h.references > 0 && h.made != nil && h.Symbol() != nil && !isCollected(h.made) {
			left = append(left, h)
			counts[h.made]++
		}
	}
	slices.SortFunc(left, func(a, b *handle) int {
		return cmp.Or(cmp.Compare(a.madeAt, b.madeAt), cmp.Compare(a.Symbol().ID, b.Symbol().ID))
	})
	for _, h := range left {
		site := *h.made
		site.InLoop = counts[h.made] > 1 && r.releasedContext || counts[h.made] >= manyLeft
		r.site = &site
		r.path.Lost(r, model.Loss{Symbol: h.Symbol(), Cause: model.OutOfScope, Ending: !site.InLoop})
	}
}

func isCollected(site *model.Site) bool {
	return site.Binding != "" && strings.HasSuffix(site.Span.File, ".go") || strings.HasSuffix(site.Span.File, ".py")
}
