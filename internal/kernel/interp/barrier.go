package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A group is a work-group of which some items are being run.
type group struct {
	lanes    int32
	barriers int32       // how many it has passed
	fenced   [2]int32    // that number at the latest fence of local and of global memory
	latest   source.Span // the latest barrier
	arrived  int32       // scratch
}

func (m *machine) groupOf(lane int32) *group { return &m.groups[m.lanes[lane].group] }

// fenceOf returns the index of a space in group.fenced.
func fenceOf(space tree.Space) int {
	if space == tree.Local {
		return 0
	}
	return 1
}

func (m *machine) barrier(call *tree.BuiltinCall) {
	flags := m.eval(call.Args[0])[0]
	fences := flags.at(m.active[0])
	if !m.converge(call) || flags.taint.Has(doubts) {
		fences = tree.LocalFence | tree.GlobalFence
	}
	m.pass(m.active, fences, call.At)
}

// maybeBarrier orders all accesses so far, since code that was not run may have.
func (m *machine) maybeBarrier() {
	m.pass(m.active, tree.LocalFence|tree.GlobalFence, source.Span{})
	if len(m.active) == 0 {
		for i := range m.groups {
			m.groups[i].pass(tree.LocalFence|tree.GlobalFence, source.Span{})
		}
	}
	m.copies = nil
}

// pass takes each group of the lanes through a barrier, once.
func (m *machine) pass(lanes []int32, fences int64, at source.Span) {
	if m.whole {
		lanes = lanes[:min(len(lanes), 1)]
	}
	for _, lane := range lanes {
		m.groupOf(lane).arrived = 1
	}
	for _, lane := range lanes {
		if g := m.groupOf(lane); g.arrived != 0 {
			g.arrived = 0
			g.pass(fences, at)
		}
	}
}

func (g *group) pass(fences int64, at source.Span) {
	g.barriers++
	g.latest = at
	for i, flag := range [2]int64{tree.LocalFence, tree.GlobalFence} {
		if fences&flag != 0 {
			g.fenced[i] = g.barriers
		}
	}
}

// converge reports whether all work-items of each group that makes a call make it together.
func (m *machine) converge(call *tree.BuiltinCall) bool {
	m.out.reached[call] = true
	if m.wishes != nil && m.control().Has(ownData) {
		m.wishes.uneven = true
	}
	if len(m.active) == len(m.lanes) {
		return true
	}
	for _, lane := range m.active {
		m.groupOf(lane).arrived++
	}
	present := slices.IndexFunc(m.active, func(lane int32) bool {
		g := m.groupOf(lane)
		return g.arrived < g.lanes
	})
	for _, lane := range m.active {
		m.groupOf(lane).arrived = 0
	}
	if present < 0 {
		return true
	}
	why := m.paths.control()
	if !why.parting.Has(unknown | ticket) {
		lane := m.active[present]
		f := &Fault{
			Kind: Divergence, At: m.event(lane, call), Other: Event{Item: m.absentee(lane)},
			Taint: why.all, Likely: why.parting.Has(Data) || why.all.Has(unknown|unsure),
		}
		if why.fork != nil {
			f.Related = why.fork.Span()
		}
		m.report(f)
	}
	return false
}

// absentee returns a work-item of a lane's group that is not active.
func (m *machine) absentee(lane int32) Item {
	for other, it := range m.lanes {
		if _, active := slices.BinarySearch(m.active, int32(other)); !active && it.group == m.lanes[lane].group {
			return it.Item
		}
	}
	return m.lanes[lane].Item
}

// agree reports whether the whole group gives a work-group function the same argument.
func (m *machine) agree(call *tree.BuiltinCall, arg column) bool {
	first := m.active[0]
	index := slices.IndexFunc(m.active, func(lane int32) bool { return arg.at(lane) != arg.at(first) })
	if index >= 0 && m.whole && !arg.taint.Has(unknown) {
		m.report(&Fault{
			Kind: Disagreement, At: m.event(first, call), Other: Event{Item: m.lanes[m.active[index]].Item},
			Taint: arg.taint | m.control(), Likely: arg.taint.Has(Data),
		})
	}
	return index < 0
}

// collective evaluates a work-group or sub-group function, whose result is not followed.
func (m *machine) collective(call *tree.BuiltinCall) value {
	if call.Family == tree.GroupCall {
		m.converge(call)
	}
	result := m.unseen(call, call.Args, false)
	for i := range result {
		result[i].taint |= ownData
	}
	return result
}
