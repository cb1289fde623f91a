package model

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/sym"
)

// maxPending bounds the unfinished commands of a path. Older ones count as complete.
const maxPending = 48

// A pendingCommand is one that the host has not waited for.
type pendingCommand struct {
	*Command
	unsure bool // it may be complete, or not have been enqueued
}

// Pending yields the commands and user events that nothing has waited for or completed, the oldest first.
func (c *Context) Pending() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		for _, command := range c.path.pending {
			if !command.unsure && !yield(command.Command) {
				return
			}
		}
	}
}

// IsPending reports whether it is certain that nothing has waited for a command, or completed a user event.
func (c *Context) IsPending(command *Command) bool {
	i := c.path.commandIndex(command)
	return i >= 0 && !c.path.pending[i].unsure
}

// IsUserEvent reports whether c stands for a user event.
func (c *Command) IsUserEvent() bool { return c.Op.Name == "clCreateUserEvent" }

// Follows reports whether c may be held back until a command that was pending when c was enqueued has ended.
func (c *Command) Follows(earlier *Command) bool {
	_, found := slices.BinarySearch(c.after, earlier.id)
	return found
}

func (c *Command) usesBlock(block *sym.Symbol) bool {
	for i := range c.Host {
		if c.Host[i].Block == block {
			return true
		}
	}
	return false
}

func (p *path) commandIndex(command *Command) int {
	return slices.IndexFunc(p.pending, func(c pendingCommand) bool { return c.Command == command })
}

func (s step) newCommand() *Command {
	return &Command{Op: s.op, id: s.op.serial}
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
	command.after = slices.DeleteFunc(command.after, func(id int) bool {
		_, pending := slices.BinarySearchFunc(s.pending, id, func(c pendingCommand, id int) int { return c.id - id })
		return !pending
	})
}

func (c *Command) follow(earlier *Command) {
	if !c.Follows(earlier) {
		c.after = slices.Concat(c.after, earlier.after, []int{earlier.id})
		slices.Sort(c.after)
		c.after = slices.Compact(c.after)
	}
}

func (c *Command) gate(earlier *Command) {
	for _, gate := range earlier.Gates {
		if !slices.Contains(c.Gates, gate) && len(c.Gates) < maxPending {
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

func (p *path) submit(command *Command) {
	p.pending = appendBounded(p.pending, pendingCommand{Command: command}, maxPending)
}

// wait blocks the host until the commands are complete.
func (s step) wait(commands []*Command) {
	for c, r := range s.rules(s.Host) {
		if r.Wait != nil {
			r.Wait(c, s.op, commands)
		}
	}
	for _, command := range commands {
		s.complete(command)
	}
}

func (p *path) complete(command *Command) {
	p.pending = without(p.pending, func(c pendingCommand) bool { return c.Command == command || command.Follows(c.Command) })
}

// doubt notes that a command, and so all before it, may be complete.
func (p *path) doubt(command *Command) {
	p.pending = edited(p.pending, func(c pendingCommand) bool {
		return !c.unsure && (c.Command == command || command.Follows(c.Command))
	}, func(c *pendingCommand) { c.unsure = true })
}

func (s step) finish(queue *Object) {
	var certain []*Command
	for _, c := range s.pending {
		if !c.IsUserEvent() && c.Queue == queue && !c.unsure {
			certain = append(certain, c.Command)
		}
	}
	s.wait(certain)
	for _, c := range s.pending {
		if !c.IsUserEvent() && mayBeOne(queue, c.Queue) {
			s.complete(c.Command)
		}
	}
}

func (s step) waitFor(list *Operand) {
	commands, whole := awaited(list)
	if s.wait(commands); !whole {
		s.pending = nil
	}
}

func (s step) setUserEvent(event *Object) {
	s.pending = without(s.pending, func(c pendingCommand) bool {
		return c.IsUserEvent() && (event == nil || event.Command == nil || event.Command == c.Command)
	})
}

// observe notes that the program can learn of an event's end without waiting: by a callback, or by polling.
func (p *path) observe(event *Object) {
	if event != nil && event.Command != nil {
		p.doubt(event.Command)
		return
	}
	p.pending = edited(p.pending, func(c pendingCommand) bool { return !c.unsure }, func(c *pendingCommand) { c.unsure = true })
}
