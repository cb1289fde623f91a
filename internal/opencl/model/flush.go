package model

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// The events by which the engine tells that the host waits for a signal from other code.
const (
	// BlockEvent has the address of what the host waits on without a time limit, such as a semaphore or a promise's future.
	BlockEvent = "block"
	// SpinEvent has the only test that ends a loop, which nothing in the loop changes.
	SpinEvent = "spin"
)

// An Unflushed callback is set on a command whose queue nothing has flushed, so it need never run.
// Only the call that sets it changes it.
type Unflushed struct {
	Op      *Op
	Command *Command
	// AfterUnseen is true if code that is not seen, which may have started a thread, ran before it was set.
	AfterUnseen bool

	since  int           // the serial of the last callback that was set and may have run
	events []*Command    // the user events that only it can complete
	blocks []*sym.Symbol // the memory that it may write
}

// IsFirstWith reports whether a user event is newer than all callbacks that were free to run when this one was set.
func (u *Unflushed) IsFirstWith(gate *Command) bool { return gate.id > u.since }

// A poll is the host's latest read of memory that an unflushed callback may write.
type poll struct {
	address sym.Expr
	size    int64
	name    string
}

// flush notes that a queue is flushed, or any if it is nil.
func (s step) flush(queue *Object) {
	s.flushedAt = s.op.serial
	s.dropUnflushed(func(u *Unflushed) bool { return mayBeOne(queue, u.Command.Queue) })
}

// dropUnflushed forgets all callbacks if one may run, since that one may give any signal.
func (p *path) dropUnflushed(mayRun func(*Unflushed) bool) {
	if slices.ContainsFunc(p.unflushed, mayRun) {
		p.unflushed = nil
	}
}

// noteCallback starts the record of a callback that is being set, if its command is certainly not flushed.
func (s step) noteCallback(event *Object) {
	since := s.calledBackAt
	if s.calledBackAt = s.op.serial; event == nil || event.Command == nil || !s.isUnflushed(event.Command) {
		s.unflushed = nil
		return
	}
	s.lending = &Unflushed{Op: s.op, Command: event.Command, AfterUnseen: s.unseen, since: since}
	if len(s.unflushed) > 0 {
		s.lending.AfterUnseen, s.lending.since = s.unflushed[0].AfterUnseen, s.unflushed[0].since
	}
	s.unflushed = appendBounded(s.unflushed, s.lending, maxCallbacks)
}

func (p *path) isUnflushed(command *Command) bool {
	if command.Queue == nil || command.id < p.flushedAt || command.Blocking || p.hides(HiddenCommands) {
		return false
	}
	// An earlier callback may have been given the queue, but has not run.
	return slices.ContainsFunc(p.unflushed, func(u *Unflushed) bool { return u.Command.Queue == command.Queue }) ||
		p.isPending(command) && !p.state(command.Queue).Escaped
}

// lend gives a callback its data. The host still finds the user events in there that only the callback has got.
func (s step) lend(data sym.Expr) {
	if s.lending == nil || s.run != nil {
		s.Escape(data)
		return
	}
	words := make([]value.Value, s.room(data, s.word(), maxItems))
	for i := range words {
		words[i] = s.Load(s.item(data, int64(i)), s.word())
	}
	s.Escape(data)
	for i, v := range words {
		if s.Relays(v.Symbol()) {
			s.Store(s.item(data, int64(i)), s.word(), v)
		}
	}
}

// noteEscape tells that an object goes to the callback that is being set, or else to other code, which may be a thread.
func (p *path) noteEscape(o *Object) {
	switch {
	case o == nil:
	case p.lending == nil:
		p.dropUnflushed(func(u *Unflushed) bool { return u.Command.Queue == o || slices.Contains(u.events, o.Command) })
	case o.Command != nil && o.Command.IsUserEvent() && p.isPending(o.Command):
		p.lending.events = append(p.lending.events, o.Command)
	}
}

// Relays implements Path.
func (p *path) Relays(event *sym.Symbol) bool {
	o := p.handles[event]
	return o != nil && p.lending != nil && slices.Contains(p.lending.events, o.Command)
}

// Lent implements Path.
func (p *path) Lent(block *sym.Symbol) (watched bool) {
	if p.lending != nil {
		p.lending.blocks = append(p.lending.blocks, block)
	}
	return p.lending != nil
}

func (p *path) notePoll(access *Access) {
	if len(p.unflushed) == 0 || access.Write || access.HandedOn || p.writerOf(access.Block.Base) == nil {
		return
	}
	size := p.session.options.PointerSize // as the engine loads a type that it does not know
	if access.Type != nil && access.Type.Size > 0 {
		size = access.Type.Size
	}
	p.polled = poll{address: sym.Add(access.Block.Base.Expr(), access.Offset), size: size, name: access.Name}
}

func (p *path) writerOf(block *sym.Symbol) *Unflushed {
	return p.findUnflushed(func(u *Unflushed) bool { return slices.Contains(u.blocks, block) })
}

func (p *path) findUnflushed(match func(*Unflushed) bool) *Unflushed {
	if i := slices.IndexFunc(p.unflushed, match); i >= 0 {
		return p.unflushed[i]
	}
	return nil
}

// UnflushedSetter returns the unflushed callback that alone can complete a user event, or nil.
func (c *Context) UnflushedSetter(gate *Command) *Unflushed {
	if c.path.commandIndex(gate) < 0 {
		return nil
	}
	return c.path.findUnflushed(func(u *Unflushed) bool { return slices.Contains(u.events, gate) })
}

// UnflushedWriter returns an unflushed callback that may write the memory at an address, or nil.
func (c *Context) UnflushedWriter(address sym.Expr) *Unflushed {
	block, _ := address.Base()
	return c.path.writerOf(block)
}

// Polled returns the memory, of that which an unflushed callback may write, whose value a condition tests.
func (c *Context) Polled(condition sym.Expr) (address sym.Expr, name string, ok bool) {
	last := c.path.polled
	if len(c.path.unflushed) == 0 || last.size < 1 || last.size > c.PointerSize() {
		return address, "", false
	}
	return last.address, last.name, c.Host.Load(last.address, last.size).Any(condition.Mentions)
}

// Unflushed returns the callbacks of a Run that nothing has flushed, the oldest first. The list must not be changed.
func (r Run) Unflushed() []*Unflushed { return r.unflushed }
