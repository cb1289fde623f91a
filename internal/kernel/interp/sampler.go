package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// An itemSampler chooses the work-items to run. It starts with the middle and the edges of the launch and of its
// groups. Indices and guards are mostly linear in the ids, so interpolating between these
// items finds those where a guard turns, a buffer ends, or another item's element is hit.
type itemSampler struct {
	setup  *Setup
	axes   grid // its positions are sorted
	room   int  // the most positions of one axis
	groups bool // whole groups are run as well
	found  [3][]int64
	seen   map[tree.Expr]bool
	ended  map[tree.Expr]bool // the loop conditions that were looked at
	traces []trace
}

// A trace is where the lanes went in one access to a buffer that is written.
type trace struct {
	object  *object
	write   bool
	lanes   []int32
	address column
}

const (
	// maxTraces bounds the accesses that are compared with each other.
	maxTraces = 16
	// maxCrossings are noted of one function along one axis.
	maxCrossings = 2
)

// axisRoom bounds the positions of one axis, by the number of dimensions in which the launch is wide.
var axisRoom = [...]int{1, 32, 12, 6}

func newItemSampler(k *Kernel, s *Setup, groups bool) *itemSampler {
	wide := 0
	for _, size := range s.Global {
		wide += int(truth(size > 1))
	}
	sc := &itemSampler{setup: s, groups: groups, room: axisRoom[wide], seen: map[tree.Expr]bool{}, ended: map[tree.Expr]bool{}}
	for dim, size := range s.Global {
		local := s.Local[dim]
		wanted := []int64{0, 1, size - 1}
		if k.Cooperates || k.LocalID[dim] != nil || k.GroupID[dim] != nil {
			wanted = append(wanted, local)
			if wide < 3 {
				wanted = append(wanted, local-1, (size-1)/local*local)
			}
		}
		switch wide {
		case 1:
			wanted = append(wanted, 2, 3, 4, size/2, size-3, size-2)
		case 2:
			wanted = append(wanted, 2, size/2, size-2)
		}
		sc.add(dim, wanted)
	}
	return sc
}

// add reports whether any of the positions is new.
func (sc *itemSampler) add(dim int, positions []int64) (added bool) {
	for _, n := range positions {
		at, present := slices.BinarySearch(sc.axes[dim], n)
		if !present && 0 <= n && n < sc.setup.Global[dim] && len(sc.axes[dim]) < sc.room {
			sc.axes[dim], added = slices.Insert(sc.axes[dim], at, n), true
		}
	}
	return added
}

// widen adds the positions that the latest run points to, and reports whether there are any.
func (sc *itemSampler) widen() (widened bool) {
	for _, written := range sc.traces {
		for _, other := range sc.traces {
			if written.write && written.object == other.object {
				sc.findConflicts(written, other)
			}
		}
	}
	for dim := range sc.axes {
		widened = sc.add(dim, sc.found[dim]) || widened
	}
	sc.found, sc.traces = [3][]int64{}, nil
	clear(sc.seen)
	return widened
}

// findConflicts looks for the work-items that write what a few others touch.
func (sc *itemSampler) findConflicts(written, other trace) {
	row := len(sc.axes[0])
	for _, i := range []int{0, row, row * len(sc.axes[1]), len(other.lanes) - 1} {
		if i < len(other.lanes) {
			target := other.address.at(other.lanes[i])
			sc.crossings(written.lanes, false, func(lane int32) int64 { return written.address.at(lane) - target })
		}
	}
}

func (sc *itemSampler) see(a *access, write bool) {
	if len(sc.traces) == maxTraces || len(a.lanes) == 0 || a.address.taint.Has(Data|unknown) || !write && sc.seen[a.node] {
		return
	}
	sc.seen[a.node] = true
	address := column{bits: slices.Clone(a.address.bits)}
	sc.traces = append(sc.traces, trace{object: a.object, write: write, lanes: a.lanes, address: address})
}

// crossings notes where a function of some lanes passes zero: just there, or on both sides as well.
func (sc *itemSampler) crossings(lanes []int32, around bool, f func(lane int32) int64) {
	stride := 1
	for dim, axis := range sc.axes {
		hits := 0
		for _, lane := range lanes {
			i := int(lane) / stride % len(axis)
			next := lane + int32(stride)
			if hits == maxCrossings || i+1 == len(axis) || axis[i+1] == axis[i]+1 {
				continue
			}
			if _, active := slices.BinarySearch(lanes, next); active && sc.interpolate(dim, axis[i], axis[i+1], f(lane), f(next), around) {
				hits++
			}
		}
		stride *= len(axis)
	}
}

func (sc *itemSampler) interpolate(dim int, from, to, atFrom, atTo int64, around bool) bool {
	if atFrom == atTo || min(atFrom, atTo) > 0 || max(atFrom, atTo) < 0 {
		return false
	}
	exact := float64(from) + float64(to-from)*float64(atFrom)/float64(atFrom-atTo)
	const slack = 0.001 // for rounding
	n := int64(exact + slack)
	if around {
		sc.found[dim] = append(sc.found[dim], n, n-1, n+1)
	} else if exact-float64(n) < slack {
		sc.found[dim] = append(sc.found[dim], n)
	}
	return true
}
