package model

import (
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Blocked call waits for some events and, unless Queue is nil, for commands on that.
type Blocked struct {
	Events []*Object
	Queue  *Object
	// Finishes is true if it waits for the whole queue, even one that is out of order.
	Finishes bool
}

// Gate returns the creation of a user event that has no status yet and that a call waits for, or nil. It changes nothing.
func (r Run) Gate(call Blocked) *Op {
	var commands []*Command
	for _, event := range call.Events {
		if event != nil && event.Command != nil {
			commands = append(commands, event.Command)
		}
	}
	if queue := call.Queue; queue != nil {
		all := call.Finishes || queue.FlagsKnown && !queue.Has(clapi.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) && !r.state(queue).Unsure
		for _, c := range r.pending {
			if c.Queue == queue && (all || c.isBarrier()) {
				commands = append(commands, c.Command)
			}
		}
	}
	for _, command := range commands {
		if i := slices.IndexFunc(command.Gates, func(gate *Command) bool { return gate.setBy == nil && gate.id > r.run.setUpTo }); i >= 0 {
			return command.Gates[i].Op
		}
	}
	return nil
}

// noteStatus marks a user event as complete for good. That it is not pending says less, since old commands drop out of that list.
func (s step) noteStatus(event *Object) {
	switch {
	case s.run == nil:
	case event == nil || event.Command == nil:
		s.run.setUpTo = s.op.serial
	case event.Command.setBy == nil:
		event.Command.setBy = s.op
	}
}
