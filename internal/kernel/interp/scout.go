package interp

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A scout chooses the work-items to run. It starts with the edges of the launch and of its
// groups. Indices and guards are mostly linear in the ids, so interpolating between these
// items finds those where a guard turns, a buffer ends, or another item's element is hit.
type scout struct {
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

func newScout(k *Kernel, s *Setup, groups bool) *scout {
	wide := 0
	for _, size := range s.Global {
		wide += int(truth(size > 1))
	}
	sc := &scout{setup: s, groups: groups, room: axisRoom[wide], seen: map[tree.Expr]bool{}, ended: map[tree.Expr]bool{}}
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
			wanted = append(wanted, 2, size-2)
		}
		sc.add(dim, wanted)
	}
	return sc
}

// add reports whether any of the positions is new.
func (sc *scout) add(dim int, positions []int64) (added bool) {
	for _, n := range positions {
		at, present := slices.BinarySearch(sc.axes[dim], n)
		if !present && 0 <= n && n < sc.setup.Global[dim] && len(sc.axes[dim]) < sc.room {
			sc.axes[dim], added = slices.Insert(sc.axes[dim], at, n), true
		}
	}
	return added
}

// addCentre asks for the work-item in the middle, where a formula that escapes at the edges of a picture is most likely to stay.
func (sc *scout) addCentre() {
	for dim, size := range sc.setup.Global {
		sc.found[dim] = append(sc.found[dim], size/2)
	}
}

// widen adds the positions that the latest run points to, and reports whether there are any.
func (sc *scout) widen(m *machine) (widened bool) {
	for _, written := range sc.traces {
		for _, other := range sc.traces {
			if written.write && written.object == other.object {
				sc.findPartners(m, written, other)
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

// findPartners looks for the work-items that write what a few others touch.
func (sc *scout) findPartners(m *machine, written, other trace) {
	row := len(sc.axes[0])
	m.active = written.lanes
	for _, i := range []int{0, row, row * len(sc.axes[1]), len(other.lanes) - 1} {
		if i < len(other.lanes) {
			target := other.address.at(other.lanes[i])
			sc.crossings(m, false, func(lane int32) int64 { return written.address.at(lane) - target })
		}
	}
}

func (sc *scout) see(m *machine, a *access, write bool) {
	if len(sc.traces) == maxTraces || len(a.lanes) == 0 || a.address.taint.Has(Data|unknown) || !write && sc.seen[a.node] {
		return
	}
	sc.seen[a.node] = true
	t := trace{object: a.object, write: write, lanes: a.lanes}
	m.overwrite(&t.address, a.address)
	sc.traces = append(sc.traces, t)
}

// crossings notes where a function of the active lanes passes zero: just there, or on both sides as well.
func (sc *scout) crossings(m *machine, around bool, f func(lane int32) int64) {
	stride := 1
	for dim, axis := range sc.axes {
		hits := 0
		for _, lane := range m.active {
			i := int(lane) / stride % len(axis)
			next := lane + int32(stride)
			if hits == maxCrossings || i+1 == len(axis) || axis[i+1] == axis[i]+1 {
				continue
			}
			if _, active := slices.BinarySearch(m.active, next); active && sc.interpolate(dim, axis[i], axis[i+1], f(lane), f(next), around) {
				hits++
			}
		}
		stride *= len(axis)
	}
}

func (sc *scout) interpolate(dim int, from, to, atFrom, atTo int64, around bool) bool {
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

// notice learns from the operands of a comparison or a remainder.
func (m *machine) notice(e *tree.Binary, x, y column) {
	if !e.Op.IsComparison() && e.Op != tree.Rem && e.Op != tree.And {
		return
	}
	taint := x.taint | y.taint
	if taint.Has(Data) && e.Op.IsComparison() {
		if m.wishes != nil {
			m.wishes.see(e, x, y)
		}
		m.noticeEdge(e, x, y)
	}
	sc := m.scout
	ofIDs := taint.Has(anyID) && !taint.Has(Data|unknown) && e.X.Type().IsInteger()
	// Whole groups have every local id already.
	if sc == nil || !ofIDs || sc.groups && !taint.Has(GroupID) || sc.seen[e] {
		return
	}
	sc.seen[e] = true
	wrapsAt := truth(e.Op == tree.And)
	sc.crossings(m, true, func(lane int32) int64 { return x.at(lane) - y.at(lane) - wrapsAt })
	m.noticeGuard(e, x, y)
}

// noticeNarrowing looks for the first work-item whose id does not fit a char or a short.
func (m *machine) noticeNarrowing(e *tree.Convert, x column) {
	sc := m.scout
	if e.T.Size > 2 || sc == nil || e.T.Kind != tree.Int || !e.X.Type().IsInteger() || m.setup.SizeGuesses != 0 {
		return
	}
	if x.taint.Has(anyID) && !x.taint.Has(Data|unknown) && !sc.seen[e] {
		sc.seen[e] = true
		most := saturate(e.T, math.MaxInt64)
		sc.crossings(m, true, func(lane int32) int64 { return x.at(lane) - most })
	}
}

// noticeLoopEnd looks for the work-items whose last round of a loop is the last of all, as in a loop that strides through data.
func (m *machine) noticeLoopEnd(c *counting, before, now []column) {
	test := c.limits[0]
	if m.scout == nil || m.scout.ended[test] {
		return
	}
	m.scout.ended[test] = true
	var most int64
	for _, lane := range m.active {
		most = max(most, c.roundsLeft(before, now, lane))
	}
	was, is := before[len(c.counters)], now[len(c.counters)]
	if most != endless && is.taint.Has(anyID) && !is.taint.Has(Data|unknown) {
		m.scout.crossings(m, true, func(lane int32) int64 { return is.at(lane) - (most-1)*(was.at(lane)-is.at(lane)) })
	}
}
