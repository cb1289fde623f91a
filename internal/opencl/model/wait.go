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
func (c *Context) IsPending(command *Command) bool { return c.path.isPending(command) }

func (p *path) isPending(command *Command) bool {
	i := p.commandIndex(command)
	return i >= 0 && !p.pending[i].unsure
}

func (p *path) commandIndex(command *Command) int {
	i, found := slices.BinarySearchFunc(p.pending, command.id, compareID)
	if !found {
		return -1
	}
	return i
}

func compareID(c pendingCommand, id int) int { return c.id - id }

func (p *path) submit(command *Command) {
	if p.run == nil {
		p.pending = appendBounded(p.pending, pendingCommand{Command: command}, maxPending)
		return
	}
	// No fork shares the list, so it need not be copied.
	unsure := p.hides(HiddenCommands) && !command.IsUserEvent()
	p.pending = append(p.pending[max(0, len(p.pending)+1-maxPending):], pendingCommand{command, unsure})
}

// wait blocks the host until the commands are complete.
func (s step) wait(commands []*Command) {
	for _, command := range commands {
		if !command.IsUserEvent() {
			s.flush(command.Queue)
		}
		if len(command.Gates) > 0 {
			s.callbacks = nil // any of them may be what completes the user event
		}
	}
	for c, r := range s.rules(s.Host) {
		if r.Wait != nil {
			r.Wait(c, s.op, commands)
		}
	}
	s.complete(commands)
}

func (p *path) complete(commands []*Command) {
	p.pending = without(p.pending, func(c pendingCommand) bool { return c.EndsWith(commands...) })
}

// doubt notes that a command, and so all before it, may be complete.
func (p *path) doubt(command *Command) {
	p.doubtWhere(func(c *Command) bool { return c.EndsWith(command) })
}

func (p *path) doubtWhere(match func(*Command) bool) {
	p.pending = edited(p.pending, func(c pendingCommand) bool { return !c.unsure && match(c.Command) }, func(c *pendingCommand) { c.unsure = true })
}

func (s step) finish(queue *Object) {
	var certain, possible []*Command
	for _, c := range s.pending {
		switch {
		case c.IsUserEvent():
		case c.Queue == queue && !c.unsure:
			certain = append(certain, c.Command)
		case mayBeOne(queue, c.Queue):
			possible = append(possible, c.Command)
		}
	}
	s.flush(queue)
	s.wait(certain)
	s.complete(possible)
}

func (s step) waitFor(list *Operand) {
	commands, whole := awaited(list)
	if !whole {
		s.flush(nil)
	}
	s.wait(commands)
	if !whole {
		s.pending = nil
	}
}

func (s step) setUserEvent(event *Object) {
	s.noteStatus(event)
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
	p.doubtWhere(func(*Command) bool { return true })
}
