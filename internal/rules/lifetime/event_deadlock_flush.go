package lifetime

import (
	"cmp"
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

func checkRelayedGate(c *model.Context, op *model.Op, gate *model.Command) {
	if callback := c.UnflushedSetter(gate); callback != nil {
		wait := fmt.Sprintf("%s waits for a callback to complete the user event %s", op.Display(), gate.Event.Name())
		reportUnflushed(c, callback, wait, c.Basis(gate.Event))
	}
}

func checkSignalWait(c *model.Context, event string, args []model.Arg) {
	if event != model.BlockEvent && event != model.SpinEvent {
		return
	}
	address, name, format := args[0].Expr, args[0].Text, "the host waits for a callback to signal %s"
	if event == model.SpinEvent {
		var tested bool
		if address, name, tested = c.Polled(args[0].Expr); !tested {
			return
		}
		format = "the loop waits for a callback to change %s"
	}
	callback := c.UnflushedWriter(address)
	if callback == nil {
		return
	}
	block, _ := address.Base()
	name = wording.Named(cmp.Or(name, block.Name), "its data")
	var assumed evidence.Set
	if callback.AfterUnseen || !c.Site().FromMain {
		assumed = evidence.Assume(evidence.Unchanged, c.Site().Span, "no other thread ends the wait")
	}
	reportUnflushed(c, callback, fmt.Sprintf(format, name), assumed)
}

func reportUnflushed(c *model.Context, callback *model.Unflushed, wait string, assumed evidence.Set) {
	command, queue := callback.Command, callback.Command.Queue
	if queue.Made == nil || c.State(queue).Shared && (callback.AfterUnseen || !c.Site().FromMain) {
		assumed = assumed.With(evidence.Assume(evidence.Caller, command.Op.Span(), "no other thread flushes %s", queue.Name()))
	}
	c.Report(finding.Finding{
		Message:     fmt.Sprintf("%s, but nothing has flushed %s, so the callback need never run", wait, described(queue)),
		Notes:       append(story(c, command.Op, "its command is enqueued here"), story(c, callback.Op, "the callback is set here")...),
		Assumptions: assumed,
		Help:        "call clFlush on the queue before the wait",
	}, callback.Op.Span())
}
