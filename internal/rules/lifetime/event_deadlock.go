package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
)

var eventDeadlock = &model.Rule{
	Doc: rule.Doc{
		ID:      "event-deadlock",
		Level:   finding.Error,
		Summary: "the host waits for a user event or a callback that nothing can complete meanwhile",
		What: "A blocking call waits, directly or through other commands, for a user event whose status only later code of the same " +
			"thread sets; or the last reference to such an event goes while commands wait on it. An event that another thread or a callback may have is left alone. " +
			"The host also must not wait for the callback of a command on a queue that nothing has flushed, whether on a user event, a semaphore " +
			"or a condition variable that the callback is given, or in a loop on a flag. clFlush, clFinish, a blocking command, a wait for one of " +
			"the queue's events and clReleaseCommandQueue all flush it; a wait for a user event does not. " +
			"A blocking call inside an event callback is a warning.",
		Why:      "The wait never ends. A driver may start commands without a flush, so a missing one hangs only on some.",
		Spec:     "API 5.11.1, 5.16",
		Language: rule.C,
		Bad: `cl_int fetch(cl_context context, cl_command_queue queue, cl_mem sums, float *out, size_t bytes) {
    cl_int err;
    cl_event go = clCreateUserEvent(context, &err);
    if (err != CL_SUCCESS) return err;
    err = clEnqueueReadBuffer(queue, sums, CL_TRUE, 0, bytes, out, 1, &go, NULL);
    err |= clSetUserEventStatus(go, CL_COMPLETE);
    clReleaseEvent(go);
    return err;
}`,
		Good: `cl_int fetch(cl_context context, cl_command_queue queue, cl_mem sums, float *out, size_t bytes) {
    cl_int err;
    cl_event go = clCreateUserEvent(context, &err);
    if (err != CL_SUCCESS) return err;
    err = clEnqueueReadBuffer(queue, sums, CL_FALSE, 0, bytes, out, 1, &go, NULL);
    err |= clSetUserEventStatus(go, CL_COMPLETE);
    clReleaseEvent(go);
    return err | clFinish(queue);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Wait:               checkAwaitedGates,
	Released:           checkReleasedGate,
	Call:               noteCallback,
	Event:              checkSignalWait,
	Finish:             reportBlockingCallbacks,
}

func checkAwaitedGates(c *model.Context, op *model.Op, awaited []*model.Command) {
	noteBlocking(c, op)
	for _, command := range awaited {
		for _, gate := range command.Gates {
			if isShut(c, gate) {
				reportDeadlock(c, gate, command, fmt.Sprintf("%s waits for the user event %s, which nothing can complete until it returns", op.Display(), gate.Event.Name()))
			}
			checkRelayedGate(c, op, gate)
		}
	}
}

func checkReleasedGate(c *model.Context, _ *model.Op, o *model.Object) {
	gate := o.Command
	if gate == nil || !gate.IsUserEvent() || !isShut(c, gate) {
		return
	}
	for command := range c.Pending() {
		if command != gate && slices.Contains(command.Gates, gate) {
			reportDeadlock(c, gate, command, fmt.Sprintf("the user event %s is released before its status is set, so %s never starts", o.Name(), doer(command)))
		}
	}
}

// isShut reports whether a user event is incomplete, and no other thread can have it.
func isShut(c *model.Context, gate *model.Command) bool {
	others := c.State(gate.Event).Shared && (c.RanUnseenCode() || !c.Site().FromMain)
	return c.IsPending(gate) && !others
}

func reportDeadlock(c *model.Context, gate, held *model.Command, message string) {
	c.Report(finding.Finding{
		Message: message,
		Created: gate.Event.Created(),
		Notes:   []finding.Step{c.CreatedNote(gate.Event), model.Note(held.Op.Span(), "this command is held back by it")},
		Help:    "call clSetUserEventStatus first",
	}, gate.Event.Created())
}
