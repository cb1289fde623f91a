package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// pollKind is what an access does for a work-item that waits.
type pollKind uint8

const (
	looks    pollKind = iota // it leaves memory as it is
	acquires                 // it takes a lock if that is free
	passes                   // it hands a turn on, once the turn has come
	changes                  // it changes memory whatever others do
)

// A visit is an access to shared memory by one work-item.
type visit struct {
	Event
	memory           Memory
	address          int64
	group, barriers  int32
	operand, control Taint
	kind             pollKind
	inputs           Taint // of a poll: those of its loop
}

// maxPolls are kept of one machine.
const maxPolls = 2048

// A waitChecker finds the work-items that wait in a loop for one that need not get to run.
type waitChecker struct {
	kernel    *Kernel
	setup     *Setup
	out       *Outcome
	batch     *batch
	objects   *objectTable
	registers *registerFile
	faults    *reporter

	loop   *activeWait // the innermost that is under way, or nil
	polls  []visit
	writes map[int64][]visit // by address
}

// An activeWait is a waitLoop that is under way.
type activeWait struct {
	*waitLoop
	inputs, control Taint
	polls           []visit
	seen            []tree.Expr
	advances        bool
}

// enter starts a loop, and returns what leave needs.
func (wc *waitChecker) enter(loop *tree.Loop) (outer *activeWait) {
	outer = wc.loop
	if w := wc.kernel.waits[loop]; w != nil {
		wc.loop = &activeWait{waitLoop: w, control: wc.batch.control()}
		for _, v := range w.inputs {
			if o := wc.objects.roots[v]; o != nil && inMemory(v) {
				wc.loop.inputs |= o.taint
			} else if own := wc.registers.frame.registers; !inMemory(v) && v.Index < len(own) {
				wc.loop.inputs |= own[v.Index].taint()
			}
		}
	}
	return outer
}

func (wc *waitChecker) leave(outer *activeWait) {
	if w := wc.loop; w != outer && !w.advances && len(wc.polls) < maxPolls {
		wc.polls = append(wc.polls, w.polls...)
	}
	wc.loop = outer
}

// seePlain notes an access, unless it is atomic.
func (wc *waitChecker) seePlain(a *access, write bool) {
	switch {
	case len(wc.kernel.waits) == 0 || a.atomic != plain:
	case write:
		wc.see(a.node, a.address, changes)
	case wc.loop != nil:
		wc.see(a.node, a.address, looks)
	}
}

// seeAtomic notes an atomic operation. The operands are those after the pointer.
func (wc *waitChecker) seeAtomic(call *tree.BuiltinCall, op string, address column, operands [2]column) {
	if len(wc.kernel.waits) == 0 {
		return
	}
	lane := wc.batch.active[0]
	x, y, kind := operands[0].at(lane), operands[1].at(lane), changes
	switch op {
	case "load":
		kind = looks
	case "xchg", "exchange", "flag_test_and_set", "compare_exchange_strong", "compare_exchange_weak":
		kind = acquires
	case "cmpxchg":
		if kind = acquires; operands[0].taint.Has(anyID | atomicResult) {
			kind = passes
		} else if x == y && !operands[1].taint.Has(anyID) {
			kind = looks
		}
	case "or", "add", "sub", "xor", "max":
		if x == 0 && !operands[0].taint.Has(anyID|uncertain) {
			kind = looks
		} else if op == "or" {
			kind = acquires
		}
	}
	wc.see(call, address, kind)
}

// see notes an access by the active lanes.
func (wc *waitChecker) see(node tree.Expr, address column, kind pollKind) {
	o, w := wc.objects.at(address), wc.loop
	if o == nil || !o.shared() {
		return
	}
	polls := w != nil && slices.Contains(w.waitLoop.polls, node) && !slices.Contains(w.seen, node)
	if polls {
		w.seen, w.advances, wc.out.reached[node] = append(w.seen, node), w.advances || kind == changes, true
	}
	control := wc.batch.control()
	if w != nil {
		control = w.control // what it has read so far only says that the wait goes on
	}
	for _, lane := range wc.batch.active {
		v := visit{
			Event: wc.batch.event(lane, node), memory: o.Memory, address: address.at(lane), kind: kind, operand: address.taint,
			group: wc.batch.lanes[lane].group, barriers: wc.batch.groupOf(lane).barriers, control: control,
		}
		if known := wc.writes[v.address]; kind != looks && len(known) < maxPolls {
			wc.writes[v.address] = append(known, v)
		}
		if polls {
			v.inputs = w.inputs
			w.polls = append(w.polls, v)
		}
	}
}

// finish judges the polls so far, now that all the writes which they may wait for are known.
func (wc *waitChecker) finish() {
	reported := map[tree.Expr]bool{}
	for _, poll := range wc.polls {
		if reported[poll.Node] || poll.operand.Has(unknown|atomicResult) {
			continue
		}
		if f := wc.judge(poll); f != nil {
			reported[poll.Node] = true
			f.At, f.Memory, f.Offset, f.Operand = poll.Event, poll.memory, offsetOf(poll.address), poll.operand
			f.Taint |= poll.operand | poll.control | poll.inputs&Guesses
			f.Likely = f.Taint.Has(Data | unknownChoice)
			wc.faults.report(f)
		}
	}
}

func (wc *waitChecker) judge(poll visit) *Fault {
	if poll.control.Has(unknown) {
		return wc.awaitsLastGroup(poll)
	}
	writes := wc.writes[poll.address]
	// A barrier puts a write before the loop, or after it. A lock keeps out only those that try to take it.
	own := slices.IndexFunc(writes, func(w visit) bool {
		beside := w.group == poll.group && w.Item != poll.Item && w.barriers == poll.barriers
		return beside && !w.control.Has(unknown) && (poll.kind != acquires || wc.takesLock(w))
	})
	if own >= 0 && (poll.kind == acquires || !poll.operand.Has(Data)) {
		return &Fault{Kind: WaitsInGroup, Other: writes[own].Event, Lock: poll.kind == acquires, Taint: writes[own].control & (Guesses | GroupSize)}
	}
	// A group that holds a lock, or an earlier ticket, has started.
	if poll.memory.Space == tree.Local || poll.operand.Has(Data) || poll.inputs.Has(unknown|atomicResult) || slices.ContainsFunc(writes, wc.takesLock) {
		return wc.awaitsLastGroup(poll)
	}
	if other := slices.IndexFunc(writes, func(w visit) bool { return w.group != poll.group && !w.operand.Has(Data|unknown) }); other >= 0 {
		return &Fault{Kind: WaitsForGroup, Other: writes[other].Event, Taint: writes[other].operand & Guesses}
	}
	return wc.awaitsLastGroup(poll)
}

// takesLock reports whether a write is that of a loop which waits for a lock.
func (wc *waitChecker) takesLock(w visit) bool {
	for _, loop := range wc.kernel.waits {
		if w.kind == acquires && slices.Contains(loop.polls, w.Node) {
			return true
		}
	}
	return false
}

// awaitsLastGroup finds a wait that follows from holding a count of arrivals against the size of the launch. The last to arrive is in no sample.
func (wc *waitChecker) awaitsLastGroup(poll visit) *Fault {
	taint, last := poll.control|poll.inputs, wc.setup.lastGroup()
	if !taint.Has(atomicResult) || !taint.Has(groupCount) || poll.kind != looks || poll.memory.Space != tree.Global || poll.Item.Group == last {
		return nil
	}
	first := wc.setup.item([3]int64{last[0] * wc.setup.Local[0], last[1] * wc.setup.Local[1], last[2] * wc.setup.Local[2]})
	return &Fault{Kind: WaitsForGroup, Other: Event{Item: first}}
}
