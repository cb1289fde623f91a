package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// maxCopied bounds the granules that an asynchronous copy moves one by one.
const maxCopied = 8192

// The arguments of a copy that are its sides.
const (
	copyTarget = 0
	copySource = 1
)

// A transfer is an asynchronous copy that has not been waited for.
type transfer struct {
	event    int64
	start    Event
	to, from stretch
	taint    Taint
}

// A stretch is count elements of an object, stride bytes apart.
type stretch struct {
	object                      *object
	offset, size, stride, count int64
}

func (s *stretch) covers(o *object, first, end int64) bool {
	if o != s.object || end <= s.offset || first >= s.offset+(s.count-1)*s.stride+s.size {
		return false
	}
	within := max(first-s.offset, 0) % max(s.stride, 1)
	return within < s.size || within+end-first > s.stride
}

func (m *machine) asyncCopy(call *tree.BuiltinCall) value {
	args := m.evalAll(call.Args)
	together := m.converge(call)
	var taint Taint
	for _, arg := range args {
		together = m.agree(call, arg[0]) && together
		taint |= arg[0].taint
	}
	event := args[len(args)-1][0].at(m.active[0])
	if event == 0 {
		m.events++
		event = m.events
	}
	to, from := m.copyEnds(call, args, copyTarget), m.copyEnds(call, args, copySource)
	if together && m.whole && to.object != nil && from.object != nil && !taint.Has(unknown) {
		m.copyElements(call, to, from, taint)
		m.copies = append(m.copies, transfer{event: event, start: m.event(m.active[0], call), to: to, from: from, taint: taint | m.control()})
	} else if to.object != nil && (m.whole || to.object.Space != tree.Local) {
		to.object.lose()
	}
	return m.scalar(m.constant(event, 0))
}

// copyEnds checks the first and last element on one side of a copy, and returns what the first lane names there.
func (m *machine) copyEnds(call *tree.BuiltinCall, args []value, side int) stretch {
	t, pointer, count := call.Args[side].Type(), args[side][0], args[2][0]
	stride := m.constant(t.Elem.Size, 0)
	if call.Name == "async_work_group_strided_copy" && t.Target.Space != tree.Local {
		stride = m.integerOp(tree.Mul, tree.LongType, stride, args[3][0])
	}
	entered, lane := m.active, m.active[0]
	s := stretch{object: m.objectOf(pointer), offset: offsetOf(pointer.at(lane)), size: t.Elem.Size, stride: stride.at(lane), count: count.at(lane)}
	if m.active, _, _ = m.split(count, call); len(m.active) > 0 && s.object != nil {
		distance := m.map2(count, stride, func(n, step int64) int64 { return (n - 1) * step })
		for _, address := range []column{pointer, m.map2(pointer, distance, displace)} {
			a := access{place: place{node: call, t: t.Elem, address: address}, object: s.object, leaves: m.kernel.leaves(t.Elem)}
			a.lanes = m.inBounds(&a, side == copyTarget)
			m.observe(&a, side == copyTarget)
		}
	}
	m.active = entered
	if side == copyTarget && s.object != nil && count.taint.Has(doubts) {
		s.object.doubtful = true // even if this count is 0
	}
	if s.count <= 0 || s.stride <= 0 || s.size == 0 {
		s.object = nil
	}
	return s
}

// copyElements moves the data at once. Whatever else touched it since the last barrier races with the copy.
func (m *machine) copyElements(call *tree.BuiltinCall, to, from stretch, taint Taint) {
	target, source := to.object, from.object
	target.taint, target.written = target.taint|source.taint|Data, true
	target.doubtful = target.doubtful || taint.Has(doubts)
	step := int64(1) << target.shift
	wholeGranules := source.shift == target.shift && (to.offset|from.offset|to.size)&(step-1) == 0
	if !m.follows(target) || !wholeGranules || to.count > maxCopied*step/to.size {
		target.lose()
		return
	}
	m.spend(int(copyCost * to.count * to.size / step))
	reading, writing := m.copier(call, source, false, taint), m.copier(call, target, true, taint)
	for i := range to.count {
		for within := int64(0); within < to.size; within += step {
			fromOffset, toOffset := from.offset+i*from.stride+within, to.offset+i*to.stride+within
			bits := m.content.read(source.Param, source.Elem, max(fromOffset, 0), step)
			if !source.readOnly {
				if c := m.cell(source, fromOffset>>source.shift); c.set {
					bits = c.bits
					m.checkCopier(source, reading, fromOffset, c.write)
				}
			}
			c := m.cell(target, toOffset>>target.shift)
			m.checkCopier(target, writing, toOffset, c.write, c.reads.latest)
			*c = cell{bits: bits, set: true}
		}
	}
}

// copier returns the site of one side of a copy.
func (m *machine) copier(call *tree.BuiltinCall, o *object, write bool, taint Taint) int32 {
	m.sites = append(m.sites, site{node: call, caller: m.caller, write: write, address: taint, control: m.control(), stored: o.taint & Data})
	return int32(len(m.sites) - 1)
}

// checkCopier checks earlier accesses against a copy, which any other work-item of the group may carry out.
func (m *machine) checkCopier(o *object, site int32, offset int64, earlier ...record) {
	for _, old := range earlier {
		now := m.record(site, 0)
		if now.item == old.item && len(m.lanes) > 1 {
			now.item++
		}
		if m.unordered(o, old, now) {
			m.conflict(o, old, now, offset)
		}
	}
}

func (m *machine) waitEvents(call *tree.BuiltinCall) {
	count, list := m.eval(call.Args[0])[0], m.eval(call.Args[1])[0]
	t := call.Args[1].Type().Elem
	n := count.at(m.active[0])
	if !m.converge(call) || !m.agree(call, count) || count.taint.Has(doubts) || t == nil || n > maxLeaves {
		m.copies = nil
		return
	}
	for i := range n {
		event := m.load(place{node: call, t: t, address: m.map1(list, func(x int64) int64 { return x + i*t.Size })})[0]
		followed := m.agree(call, event) && !event.taint.Has(unknown)
		m.copies = slices.DeleteFunc(m.copies, func(c transfer) bool { return !followed || c.event == event.at(m.active[0]) })
	}
}

// checkCopies reports an access to what a copy is still writing, or a write to what it is still reading.
func (m *machine) checkCopies(a *access, write bool) {
	if len(m.copies) == 0 || (a.address.taint | m.control()).Has(unknown) {
		return
	}
	first, end := a.span()
	m.spend(len(m.copies) * len(a.lanes))
	for _, c := range m.copies {
		for _, lane := range a.lanes {
			offset := offsetOf(a.address.at(lane))
			target := c.to.covers(a.object, offset+first, offset+end)
			if target || write && c.from.covers(a.object, offset+first, offset+end) {
				f := &Fault{Kind: EarlyUse, At: m.event(lane, a.node), Other: c.start, Memory: a.object.Memory, Offset: offset}
				f.Taint = c.taint | a.address.taint | m.control()
				f.At.Write, f.Other.Write, f.Likely = write, target, f.Taint.Has(Data|unsure)
				m.report(f)
				break
			}
		}
	}
}

func (m *machine) checkCopiesAwaited() {
	for _, c := range m.copies {
		used := slices.ContainsFunc(m.out.Faults, func(f *Fault) bool { return f.Kind == EarlyUse && f.Other.Node == c.start.Node })
		if !used {
			m.report(&Fault{Kind: NeverAwaited, At: c.start, Memory: c.to.object.Memory, Taint: c.taint, Likely: c.taint.Has(Data | unsure)})
		}
	}
}
