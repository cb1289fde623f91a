package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// moveData applies a command's reads and writes.
func (s step) moveData(command *Command) {
	conditional := s.mayWriteNothing(command)
	for _, use := range command.Memory {
		if conditional && use.MayWrite {
			s.change(use.Object.Root(), func(state *State) { state.SkippedBy = s.op })
		} else {
			s.useContent(command, use)
		}
	}
	for _, use := range command.Host {
		if use.Block == nil {
			continue
		}
		s.touch(use.Block, use.Write)
		if use.Write {
			s.Clobber(use.Address, use.Size)
		}
	}
}

func (s step) useContent(command *Command, use MemoryUse) {
	root := use.Object.Root()
	if old := s.state(root); old.Unwritten && (use.MayWrite || command.Consumes(use)) {
		s.change(root, func(state *State) {
			state.ReadUnwritten = old.ReadUnwritten || command.Consumes(use)
			state.Unwritten = !use.MayWrite
		})
	}
	if s.hasTwoCopies(root) && !s.hides(HiddenCommands) {
		s.change(root, func(state *State) { state.trackCopies(command, use) })
	}
	if use.MayWrite {
		s.havoc(use.Object)
	}
}

// hasTwoCopies reports whether the device may keep a copy of the host memory under an object. SVM has rules of its own.
func (p *path) hasTwoCopies(o *Object) bool {
	return o.HostBlock != nil && p.handles[o.HostBlock] == nil
}

// trackCopies notes which of an object's two copies is the newer after a command.
func (s *State) trackCopies(command *Command, use MemoryUse) {
	transfer := len(command.Host) > 0
	switch {
	case use.Writes && !transfer:
		s.Changed = command.Op
	case use.Binding == nil && (transfer || !use.Reads):
		s.Changed = nil // a map, or a transfer that may name the object's own memory
	}
	if use.Binding != nil {
		s.Cached = true
	} else {
		s.HostWrote = source.Span{}
	}
}

// noteHostWrite applies a write by the program to the objects that lie over its memory.
func (c *Context) noteHostWrite(access *Access) {
	p, block := c.path, access.Block.Base
	if p.hides(HiddenCommands) || slices.ContainsFunc(p.mapped, func(m MapState) bool { return m.Block == block }) {
		return
	}
	for _, o := range p.over(block) {
		if state := p.state(o); state.Cached && !state.Escaped && !state.HostWrote.IsValid() && c.Touches(access, o.HostRange()) {
			p.change(o, func(state *State) { state.HostWrote = c.Site().Span })
		}
	}
}

// Consumes reports whether a kernel or the host gets what an object held before
// the command. A copy between objects only moves the bytes on.
func (c *Command) Consumes(use MemoryUse) bool {
	return use.ReadsFirst() && (use.Binding != nil || len(c.Host) > 0)
}

// mayWriteNothing reports whether all that a launch writes is conditional and goes to new memory, so that the host cannot tell whether it wrote any.
func (s step) mayWriteNothing(command *Command) bool {
	return command.Launch != nil && !slices.ContainsFunc(command.Memory, func(use MemoryUse) bool {
		return use.MayWrite && (!use.Kernel.Conditional || !s.state(use.Object.Root()).Unwritten)
	})
}

// forgetContent gives up what is known of a memory object's data.
func (p *path) forgetContent(o *Object) {
	if o == nil {
		return
	}
	if state := p.state(o.Root()); state.Unwritten || state.Changed != nil || state.HostWrote.IsValid() {
		p.change(o.Root(), func(state *State) { state.Unwritten, state.Changed, state.HostWrote = false, nil, source.Span{} })
	}
}
