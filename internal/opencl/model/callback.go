package model

import "github.com/cllint/cllint/internal/host/sym"

// maxCallbacks bounds the callbacks that a path remembers.
const maxCallbacks = 8

// A Callback is one that was set on the event of a command.
type Callback struct {
	Op      *Op
	Command *Command
	Data    *sym.Symbol // the block that its user data points into
	Facts   sym.Facts   // of the path when it was set
}

// Callbacks returns the callbacks with data in sight whose commands nothing has waited for or polled.
func (c *Context) Callbacks() []*Callback {
	return without(c.path.callbacks, func(callback *Callback) bool { return c.path.commandIndex(callback.Command) < 0 })
}

func (s step) setEventCallback(event *Object) {
	s.noteCallback(event)
	data, _, inSight := s.Block(s.op.Value("user_data"))
	if inSight && event != nil && event.Command != nil && s.isPending(event.Command) {
		callback := &Callback{Op: s.op, Command: event.Command, Data: data.Base, Facts: s.Facts()}
		s.callbacks = appendBounded(s.callbacks, callback, maxCallbacks)
	}
	s.observe(event)
	s.escape(event) // the callback gets it, and often releases it
}
