package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// budget bounds the steps of one machine. A step is one operation in one lane.
const budget = 1_500_000

// The steps that things cost, beside one for each lane that computes something.
const (
	nodeCost = 6 // to visit a node, whatever the number of lanes
	// The rest are for one lane's access to shared memory.
	loadCost   = 2
	storeCost  = 3
	copyCost   = 4
	atomicCost = 6
)

// A machine runs batches of work-items of one launch over the same global memory.
type machine struct {
	kernel  *Kernel
	setup   *Setup
	content *Content
	out     *Outcome
	*scratch

	// What lasts from batch to batch.
	groups  []group
	objects []*object // by id; the first stands for the null pointer
	roots   map[*tree.Var]*object
	sites   []site
	origins []origin
	atomics []pair
	judged  map[meeting]bool // those whose conflict was looked at
	steps   int
	// polls is true once an atomic operation was of a kind that tests a lock or a flag, and
	// synchronised once a loop has waited on one. From then on accesses may be ordered.
	polls, synchronised bool
	// groupsDiffer is true if a decision, or a local address, has depended on the group.
	groupsDiffer bool
	// groupsAlternate is true if a decision has depended on a remainder or a bit of the group's id.
	groupsAlternate bool
	others          [][3]int64 // the groups that were run whole after the first

	// The batch.
	lanes  []item // the end of items
	whole  bool   // the lanes are one whole group, so local memory can be followed
	active []int32
	parked []int32 // by lane: why it is not running
	frames map[*tree.Func]*frame
	frame  *frame
	caller *Caller
	paths  paths
	copies []transfer
	events int64

	scout  *scout  // looks for more work-items that are worth running; may be nil
	wishes *wishes // collects data that would open more branches; may be nil
	probe  *probe  // set when the lanes are not work-items of the launch
}

type item struct {
	Item
	group int32 // in machine.groups
}

// A frame holds the variables of a function. OpenCL C has no recursion, so one is enough.
type frame struct {
	registers []register
	result    register
	running   bool
}

type register struct {
	value
	owners int // how many lanes declared it
}

// halt is the panic that ends a run. It says why.
type halt string

// newMachine returns a machine that has run nothing. The caller releases it.
func newMachine(k *Kernel, setup *Setup, content *Content, out *Outcome) *machine {
	m := &machine{
		kernel: k, setup: setup, content: content, out: out, scratch: scratches.Get().(*scratch),
		objects: []*object{{Memory: Memory{Param: -1, Size: Unbounded}, lost: true}},
		roots:   map[*tree.Var]*object{}, judged: map[meeting]bool{},
		// The first of each stands for none.
		sites: make([]site, 1), origins: make([]origin, 1),
	}
	for i, param := range k.Func.Params {
		if refers(param.Type) {
			m.roots[param] = m.paramObject(i, param)
		}
	}
	return m
}

// run interprets the kernel for a batch of work-items.
func (m *machine) run(batch grid, whole bool) {
	defer func() {
		if reason := recover(); reason != nil {
			stop, ok := reason.(halt)
			if !ok {
				panic(reason)
			}
			m.out.Unfinished = string(stop)
		}
	}()
	m.seat(batch)
	m.whole, m.paths, m.copies, m.caller = whole, paths{}, nil, nil
	m.frames = map[*tree.Func]*frame{}
	for _, o := range m.objects[1:] {
		if o.Space == tree.Local {
			o.reset()
		}
	}
	f := m.kernel.Func
	args := make([]value, len(f.Params))
	for i, param := range f.Params {
		args[i] = m.argument(&m.setup.Args[i], param)
	}
	m.invoke(f, args)
	m.checkCopiesAwaited()
}

// seat gives a lane to each work-item of a batch.
func (m *machine) seat(batch grid) {
	first, count := len(m.items), batch.count()
	m.items = slices.Grow(m.items, count)
	m.active, m.parked = make([]int32, 0, count), make([]int32, count)
	numbers := map[[3]int64]int32{}
	var number int32
	for position := range batch.positions() {
		it, lane := m.setup.item(position), int32(len(m.active))
		if lane == 0 || it.Group != m.items[len(m.items)-1].Group {
			var seen bool
			if number, seen = numbers[it.Group]; !seen {
				number = int32(len(m.groups))
				numbers[it.Group], m.groups = number, append(m.groups, group{})
			}
		}
		m.groups[number].lanes++
		m.items, m.active = append(m.items, item{Item: it, group: number}), append(m.active, lane)
	}
	m.lanes = m.items[first:]
}

// invoke runs a function in the active lanes, and returns its result.
func (m *machine) invoke(f *tree.Func, args []value) value {
	callee := m.frames[f]
	if callee == nil {
		callee = &frame{registers: make([]register, len(f.Vars))}
		m.frames[f] = callee
	}
	if callee.running {
		panic(halt("it is recursive"))
	}
	outer, outerPaths, entered := m.frame, m.paths, m.active
	m.frame, m.paths, callee.running = callee, m.paths.enter(), true
	m.paths.inLoop = outerPaths.inLoop
	for i, param := range f.Params[:min(len(f.Params), len(args))] {
		m.define(param, args[i])
	}
	m.setRegister(&callee.result, m.filled(f.Result, m.constant(0, 0)))
	m.block(f.Body)

	decided := m.paths.function.all
	m.blur(f.Body, decided)
	m.resume(entered, returned)
	m.frame, m.paths, callee.running = outer, outerPaths, false
	result := m.detach(callee.result.value)
	for i := range result {
		result[i].taint |= decided.outcome()
	}
	return result
}

func (m *machine) spend(steps int) {
	if m.steps += steps; m.steps > budget {
		panic(halt("it takes too many steps"))
	}
}

func (m *machine) event(lane int32, node tree.Expr) Event {
	return Event{Item: m.lanes[lane].Item, Node: node, Caller: m.caller}
}

func (m *machine) report(f *Fault) {
	if m.probe == nil && m.content.proves(f) {
		f.Content = m.content
		m.out.add(f)
	}
}
