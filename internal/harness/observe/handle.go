package observe

import (
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// mostRetired bounds the objects that stay known although the program holds no reference to them.
const mostRetired = 4096

// A handle is the object that an address last stood for.
type handle struct {
	sym.Expr
	address uint64 // 0 if it has none
	// references is the program's count, by which a driver's reuse of the address is told from a stale handle.
	references int
	made       *model.Site // nil if the program does not own it
	// When, by the clock, it was made and its last reference went; 0 if that was not seen.
	madeAt, releasedAt uint64

	asked    bool      // a context that has been queried
	settings []setting // of a kernel, by index
}

// handle returns the object at an address. One that no watched call made is unknown.
func (r *Recording) handle(address uint64) sym.Expr {
	h := r.handles[address]
	switch {
	case h != nil && max(h.madeAt, h.releasedAt) > r.now.entered:
		// Another thread has released what the call was given, which was alive at its entry.
		return r.unnamed()
	case h == nil || h.references <= 0 && h.releasedAt != 0 && r.extended():
		h = &handle{Expr: r.opaque(), address: address}
		r.put(h)
		r.retire(h)
	}
	return h.Expr
}

// unnamed returns an unknown value, which the model may take for an object.
func (r *Recording) unnamed() sym.Expr {
	h := &handle{Expr: r.opaque()}
	r.retire(h)
	return h.Expr
}

// put gives an address to a new object, which ends the old one.
func (r *Recording) put(h *handle) {
	if old := r.handles[h.address]; old != nil {
		r.forget(old)
	}
	r.handles[h.address] = h
}

// retire notes that the program holds no reference to an object, and forgets the oldest such.
func (r *Recording) retire(h *handle) {
	switch oldest, full := r.retired.push(h, mostRetired); {
	case !full || oldest.references > 0:
	case oldest.address == 0:
		r.path.Forget(oldest.Expr)
	case r.handles[oldest.address] == oldest:
		r.forget(oldest)
		delete(r.handles, oldest.address)
	}
}

func (r *Recording) forget(h *handle) {
	r.path.Forget(h.Expr)
	r.forgetFailures(h.address)
	h.settings = nil
}

// A countChange is a retain or release, which counts from its entry on.
type countChange struct {
	handle     *handle // nil for other calls
	by         int
	releasedAt uint64 // before it
}

func (r *Recording) countReference(call *trace.Call) {
	f := call.Function
	if f.Ownership != clapi.Retains && f.Ownership != clapi.Releases || r.handles[call.Args[0]] == nil {
		return
	}
	h := r.handles[call.Args[0]]
	change := countChange{handle: h, releasedAt: h.releasedAt}
	if f.Ownership == clapi.Retains {
		change.by = 1
	} else if h.made != nil || h.references > 0 {
		change.by = -1
	}
	h.references += change.by
	r.now.counted = change
	if object := r.now.op.Operands[0].Object; f.Ownership == clapi.Releases && h.references <= 0 && object != nil && object.Counted() {
		h.releasedAt = r.clock
		r.retire(h)
	}
}

func (c countChange) undo() {
	if c.handle != nil {
		c.handle.references, c.handle.releasedAt = c.handle.references-c.by, c.releasedAt
	}
}

// holdsHandles reports whether an address lies in one of the current call's lists of handles.
func (r *Recording) holdsHandles(address uint64) bool {
	call := r.event.Call
	for i, param := range call.Function.Params {
		if (param.Role == clapi.HandleList || param.Role == clapi.WaitList) && (address-call.Args[i])/wordSize < call.Args[param.Length] {
			return true
		}
	}
	return false
}
