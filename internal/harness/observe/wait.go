package observe

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

const eventDeadlock = "event-deadlock"

// A Wait is a call that has not returned.
type Wait struct {
	Span     source.Span
	Function string // of OpenCL
	// UserEvent is where the incomplete user event that it waits for was created, if there is one.
	UserEvent source.Span
}

// Waiting returns the calls that are entered and have not returned, the oldest first. It changes nothing.
func (r *Recording) Waiting() []Wait {
	var waits []Wait
	for _, open := range r.open {
		wait := Wait{Span: open.place.site.Span, Function: open.event.Call.Function.Name}
		if gate := r.gateOf(open); gate != nil {
			wait.UserEvent = gate.Span()
		}
		waits = append(waits, wait)
	}
	return waits
}

// gateOf returns the creation of the incomplete user event that a call waits for, or nil.
func (r *Recording) gateOf(open openCall) *model.Op {
	call := open.event.Call
	f := call.Function
	if blocking := f.Index(clapi.Blocking); !f.Waits && (blocking < 0 || call.Args[blocking] == 0) {
		return nil
	}
	object := func(address uint64) *model.Object {
		if h := r.handles[address]; h != nil && h.madeAt < open.entered {
			return r.path.Object(h.Expr)
		}
		return nil
	}
	blocked := model.Blocked{Finishes: f.Name == "clFinish"}
	if f.Enqueues || blocked.Finishes {
		blocked.Queue = object(call.Args[0])
	}
	if list := f.Index(clapi.WaitList); list >= 0 {
		for i := range min(call.Args[f.Params[list].Length], uint64(len(call.Before.From(call.Args[list]))/wordSize)) {
			address, _ := call.Before.Number(call.Args[list]+i*wordSize, wordSize)
			blocked.Events = append(blocked.Events, object(address))
		}
	}
	return r.path.Gate(blocked)
}

// deadlocks returns a finding for each place at which a program that was ended waited for a user event.
func (r *Recording) deadlocks() (found []finding.Finding) {
	if r.ending != Hung && r.ending != Interrupted {
		return nil
	}
	for _, open := range r.open {
		gate, site := r.gateOf(open), open.place.site
		if gate == nil || slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Span == site.Span }) {
			continue
		}
		found = append(found, finding.Finding{
			Rule: eventDeadlock, Severity: finding.Error, Span: site.Span, Function: site.Function, Created: gate.Span(),
			Message: cmp.Or(site.Binding, open.event.Call.Function.Name) + " waits for a user event that nothing completes",
			Notes:   append([]finding.Step{model.Note(gate.Span(), "the event is created here")}, model.Callers(site)...),
		})
	}
	return found
}
