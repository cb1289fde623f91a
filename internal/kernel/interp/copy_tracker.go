package interp

import "slices"

// A pendingCopy is an asynchronous copy that has not been waited for.
type pendingCopy struct {
	event    int64
	start    Event
	to, from stridedRange
	taint    Taint
}

// A stridedRange is count elements of an object, stride bytes apart.
type stridedRange struct {
	object                      *object
	offset, size, stride, count int64
}

func (s *stridedRange) covers(o *object, first, end int64) bool {
	if o != s.object || end <= s.offset || first >= s.offset+(s.count-1)*s.stride+s.size {
		return false
	}
	within := max(first-s.offset, 0) % max(s.stride, 1)
	return within < s.size || within+end-first > s.stride
}

// A copyTracker knows the asynchronous copies that are under way.
type copyTracker struct {
	out    *Outcome
	budget *budget
	batch  *batch
	faults *reporter

	pending []pendingCopy
	events  int64 // how many were handed out
}

// check reports an access to what a copy is still writing, or a write to what it is still reading.
func (ct *copyTracker) check(a *access, write bool) {
	if len(ct.pending) == 0 || (a.address.taint | ct.batch.control()).Has(unknown) {
		return
	}
	first, end := a.span()
	ct.budget.spend(len(ct.pending) * len(a.lanes))
	for _, c := range ct.pending {
		for _, lane := range a.lanes {
			offset := offsetOf(a.address.at(lane))
			target := c.to.covers(a.object, offset+first, offset+end)
			if target || write && c.from.covers(a.object, offset+first, offset+end) {
				f := &Fault{Kind: EarlyUse, At: ct.batch.event(lane, a.node), Other: c.start, Memory: a.object.Memory, Offset: offset}
				f.Taint = c.taint | a.address.taint | ct.batch.control()
				f.At.Write, f.Other.Write, f.Likely = write, target, f.Taint.Has(Data|unknownChoice)
				ct.faults.report(f)
				break
			}
		}
	}
}

func (ct *copyTracker) checkAwaited() {
	for _, c := range ct.pending {
		used := slices.ContainsFunc(ct.out.Faults, func(f *Fault) bool { return f.Kind == EarlyUse && f.Other.Node == c.start.Node })
		if !used {
			ct.faults.report(&Fault{Kind: NeverAwaited, At: c.start, Memory: c.to.object.Memory, Taint: c.taint, Likely: c.taint.Has(Data | unknownChoice)})
		}
	}
}

// drop stops following the copies that are under way.
func (ct *copyTracker) drop() { ct.pending = nil }
