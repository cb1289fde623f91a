package model

import (
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Follows reports whether c may be held back until a command that was pending when c was enqueued has ended.
func (c *Command) Follows(earlier *Command) bool {
	_, found := slices.BinarySearch(c.after, earlier.id)
	return found
}

// EndsWith reports whether c is taken to be complete once the commands are.
func (c *Command) EndsWith(commands ...*Command) bool {
	for _, later := range slices.Backward(commands) {
		if later == c || later.Follows(c) {
			return true
		}
	}
	return false
}

// mayBeOne reports whether two queue handles may be the same queue.
func mayBeOne(a, b *Object) bool {
	return a == b || a == nil || b == nil || a.Made == nil || b.Made == nil
}

// awaited returns the commands behind a list of events, and whether that is all of them.
func awaited(list *Operand) (commands []*Command, whole bool) {
	if list == nil {
		return nil, true
	}
	whole = list.Whole
	for _, item := range list.Items {
		if item.Object != nil && item.Object.Command != nil {
			commands = append(commands, item.Object.Command)
		} else {
			whole = false
		}
	}
	return commands, whole
}

// order works out what a new command runs after. In doubt it takes there to be
// an order, so that no rule reports the lack of one. Gates are certain.
func (s step) order(command *Command) {
	events, whole := awaited(s.op.Role(clapi.WaitList))
	for _, event := range events {
		command.follow(event)
		command.gate(event)
	}
	queue := command.Queue
	known := queue != nil && queue.FlagsKnown && !s.state(queue).Unsure
	afterAll := !known || !queue.Has(clapi.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) || command.isFence() && len(events) == 0
	// Newest first, since following that one mostly covers the rest.
	for _, earlier := range slices.Backward(s.pending) {
		queued := !earlier.IsUserEvent() && mayBeOne(queue, earlier.Queue) && (afterAll || earlier.isBarrier() || earlier.Queue != queue)
		if queued || !whole {
			command.follow(earlier.Command)
		}
		if queued && known && !earlier.unsure && earlier.Queue == queue {
			command.gate(earlier.Command)
		}
	}
	pending := s.pending
	command.after = slices.DeleteFunc(command.after, func(id int) bool {
		for len(pending) > 0 && pending[0].id < id {
			pending = pending[1:]
		}
		return len(pending) == 0 || pending[0].id != id
	})
}

func (c *Command) follow(earlier *Command) {
	if c.Follows(earlier) {
		return
	}
	sorted := len(c.after) == 0 // a command follows only older ones
	if c.after = slices.Concat(c.after, earlier.after, []int{earlier.id}); !sorted {
		slices.Sort(c.after)
		c.after = slices.Compact(c.after)
	}
}

func (c *Command) gate(earlier *Command) {
	for _, gate := range earlier.Gates {
		if gate.setBy == nil && !slices.Contains(c.Gates, gate) && len(c.Gates) < maxPending {
			c.Gates = append(c.Gates, gate)
		}
	}
}

func (c *Command) isBarrier() bool {
	name := c.Op.Name
	return name == "clEnqueueBarrier" || name == "clEnqueueBarrierWithWaitList" || name == "clEnqueueWaitForEvents"
}

// isFence reports whether the command, given no events, waits for all before it on its queue.
func (c *Command) isFence() bool {
	return c.isBarrier() || c.Op.Name == "clEnqueueMarker" || c.Op.Name == "clEnqueueMarkerWithWaitList"
}
