package model

import (
	"iter"
	"slices"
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

func (p *path) commandIndex(command *Command) int {
	return slices.IndexFunc(p.pending, func(c pendingCommand) bool { return c.Command == command })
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
