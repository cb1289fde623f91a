package observe

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A driver that starts commands without a flush lets a wait for their callbacks end. The run still shows that it hung on that.
type relays struct {
	relayed map[*model.Command]*model.Unflushed // user events, by the unflushed callback that has completed them
	waits   []finding.Finding
	setter  uint64 // the thread that sets callbacks
}

// noteRelay takes a call that completes a user event from inside a callback.
func (r *Recording) noteRelay(_ *model.Context, op *model.Op) {
	callbacks := r.path.Unflushed()
	if op.Name == "clSetEventCallback" {
		r.setter = r.event.Thread
	}
	if len(callbacks) == 0 {
		clear(r.relayed)
		return
	}
	// In a program without threads of its own, only a callback runs on another thread, or during another call.
	inCallback := r.event.Thread != r.setter || len(r.open) > 0
	if event := op.Object("event"); op.Name == "clSetUserEventStatus" && inCallback && event != nil && event.Command != nil && callbacks[0].IsFirstWith(event.Command) {
		if r.relayed == nil || len(r.relayed) >= mostRetired {
			r.relayed = map[*model.Command]*model.Unflushed{}
		}
		r.relayed[event.Command] = callbacks[len(callbacks)-1]
	}
}

func (r *Recording) checkRelays(_ *model.Context, op *model.Op, awaited []*model.Command) {
	for _, gate := range awaited {
		callback, site := r.relayed[gate], op.Site
		if !slices.Contains(r.path.Unflushed(), callback) || slices.ContainsFunc(r.waits, func(f finding.Finding) bool { return f.Span == site.Span }) {
			continue
		}
		r.waits = append(r.waits, finding.Finding{
			Rule: eventDeadlock, Severity: finding.Error, Span: site.Span, Function: site.Function,
			Message: op.Display() + " waits for a callback to complete a user event, but nothing has flushed the queue, so on another driver the callback need never run",
			Notes: append([]finding.Step{
				model.Note(callback.Command.Op.Span(), "its command is enqueued here"), model.Note(callback.Op.Span(), "the callback is set here"),
			}, model.Callers(site)...),
			Help: "call clFlush on the queue before the wait",
		})
	}
}

// unflushedWaits returns nothing for a program with threads, one of which might have flushed later.
func (r *Recording) unflushedWaits() []finding.Finding {
	if r.Concurrent {
		return nil
	}
	return r.waits
}
