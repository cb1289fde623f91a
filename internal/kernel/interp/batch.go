package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A batch is the work-items that run in lock-step, and how they got to where they are.
type batch struct {
	setup *Setup

	// items and groups are those of this batch and all earlier ones.
	items  []item
	groups []group

	lanes  []item // the end of items
	whole  bool   // the lanes are one whole group, so local memory can be followed
	active []int32
	parked []int32 // by lane: why it is not running
	caller *Caller
	deps   controlDeps
}

type item struct {
	Item
	group int32 // in machine.groups
}

// start gives a lane to each work-item of a grid.
func (b *batch) start(items grid, whole bool) {
	b.whole, b.deps, b.caller = whole, controlDeps{}, nil
	first, count := len(b.items), items.count()
	b.items = slices.Grow(b.items, count)
	b.active, b.parked = make([]int32, 0, count), make([]int32, count)
	numbers := map[[3]int64]int32{}
	var number int32
	for position := range items.positions() {
		it, lane := b.setup.item(position), int32(len(b.active))
		if lane == 0 || it.Group != b.items[len(b.items)-1].Group {
			var seen bool
			if number, seen = numbers[it.Group]; !seen {
				number = int32(len(b.groups))
				numbers[it.Group], b.groups = number, append(b.groups, group{})
			}
		}
		b.groups[number].lanes++
		b.items, b.active = append(b.items, item{Item: it, group: number}), append(b.active, lane)
	}
	b.lanes = b.items[first:]
}

func (b *batch) event(lane int32, node tree.Expr) Event {
	return Event{Item: b.lanes[lane].Item, Node: node, Caller: b.caller}
}

func (b *batch) control() Taint { return b.deps.control().all }

func (b *batch) record(op, lane int32) record {
	return record{op: op, item: int32(len(b.items)-len(b.lanes)) + lane, barriers: b.groupOf(lane).barriers}
}

// Why a lane is parked. Each label has a number of its own.
const (
	running int32 = iota
	broken
	continued
	returned
	firstLabel
)

func (b *batch) park(reason int32) {
	for _, lane := range b.active {
		b.parked[lane] = reason
	}
	b.active = nil
}

// resume makes active those of the lanes that are running, or were parked for the reason.
func (b *batch) resume(lanes []int32, reason int32) {
	b.active = lanes
	if reason == running && !slices.ContainsFunc(lanes, func(lane int32) bool { return b.parked[lane] != running }) {
		return
	}
	stillParked := false
	for _, lane := range lanes {
		if b.parked[lane] == reason {
			b.parked[lane] = running
		}
		stillParked = stillParked || b.parked[lane] != running
	}
	if stillParked {
		b.active = slices.DeleteFunc(slices.Clone(lanes), func(lane int32) bool { return b.parked[lane] != running })
	}
}

// A group is a work-group of which some items are being run.
type group struct {
	lanes    int32
	barriers int32       // how many it has passed
	fenced   [2]int32    // that number at the latest fence of local and of global memory
	latest   source.Span // the latest barrier
	arrived  int32       // scratch
}

func (b *batch) groupOf(lane int32) *group { return &b.groups[b.lanes[lane].group] }

// fenceOf returns the index of a space in group.fenced.
func fenceOf(space tree.Space) int {
	if space == tree.Local {
		return 0
	}
	return 1
}

// pass takes each group of the lanes through a barrier, once.
func (b *batch) pass(lanes []int32, fences int64, at source.Span) {
	if b.whole {
		lanes = lanes[:min(len(lanes), 1)]
	}
	for _, lane := range lanes {
		b.groupOf(lane).arrived = 1
	}
	for _, lane := range lanes {
		if g := b.groupOf(lane); g.arrived != 0 {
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

// absentee returns a work-item of a lane's group that is not active.
func (b *batch) absentee(lane int32) Item {
	for other, it := range b.lanes {
		if _, active := slices.BinarySearch(b.active, int32(other)); !active && it.group == b.lanes[lane].group {
			return it.Item
		}
	}
	return b.lanes[lane].Item
}
