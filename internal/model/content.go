package model

import "slices"

// moveData applies a command's reads and writes.
func (s step) moveData(command *Command) {
	search := s.isBlindSearch(command)
	for _, use := range command.Memory {
		if search && use.MayWrite {
			s.change(use.Object.Root(), func(state *State) { state.Search = s.op })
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
	root, transfer := use.Object.Root(), len(command.Host) > 0
	old := s.state(root)
	changed := old.Changed
	if root.HostBlock != nil && use.Writes && !transfer {
		changed = s.op
	} else if use.Binding == nil && (transfer || !use.Reads) {
		changed = nil // a map, or a transfer that may name the object's own memory
	}
	readUnwritten := old.Unwritten && command.Consumes(use)
	if readUnwritten || old.Unwritten && use.MayWrite || changed != old.Changed {
		s.change(root, func(state *State) {
			state.ReadUnwritten = old.ReadUnwritten || readUnwritten
			state.Unwritten = old.Unwritten && !use.MayWrite
			state.Changed = changed
		})
	}
	if use.MayWrite {
		s.blur(use.Object)
	}
}

// Consumes reports whether a kernel or the host gets what an object held before
// the command. A copy between objects only moves the bytes on.
func (c *Command) Consumes(use MemoryUse) bool {
	return use.ReadsFirst() && (use.Binding != nil || len(c.Host) > 0)
}

// isBlindSearch reports whether a launch writes nothing but a few results, each only
// on a match and into new memory, so that the host cannot tell whether it wrote any.
func (s step) isBlindSearch(command *Command) bool {
	const few = 64 // bytes
	return command.Launch != nil && !slices.ContainsFunc(command.Memory, func(use MemoryUse) bool {
		size, known := use.Object.Size.Const()
		return use.MayWrite && (!use.Kernel.Sparse || use.Reads || !known || size > few || !s.state(use.Object.Root()).Unwritten)
	})
}

// forgetContent gives up what is known of a memory object's data.
func (p *path) forgetContent(o *Object) {
	if o == nil {
		return
	}
	if state := p.state(o.Root()); state.Unwritten || state.Changed != nil {
		p.change(o.Root(), func(state *State) { state.Unwritten, state.Changed = false, nil })
	}
}
