package model

import "slices"

// moveData applies a command's reads and writes.
func (s step) moveData(command *Command) {
	search := s.isBlindSearch(command)
	for _, use := range command.Memory {
		root := use.Object.Root()
		if search && use.MayWrite {
			s.change(root, func(state *State) { state.Search = s.op })
			continue
		}
		state := s.state(root)
		early := state.Unwritten && use.ReadsFirst() && (use.Binding != nil || len(command.Host) > 0)
		changed := state.Changed
		if root.HostBlock != nil && use.Writes && len(command.Host) == 0 {
			changed = s.op
		} else if use.Binding == nil && (len(command.Host) > 0 || !use.Reads) {
			changed = nil // a map, or a transfer that may name the object's own memory
		}
		if early || state.Unwritten && use.MayWrite || changed != state.Changed {
			s.change(root, func(state *State) {
				state.ReadUnwritten = state.ReadUnwritten || early
				state.Unwritten, state.Changed = state.Unwritten && !use.MayWrite, changed
			})
		}
		if use.MayWrite {
			s.blur(use.Object)
		}
	}
	for _, use := range command.Host {
		if use.Block != nil {
			s.touch(use.Block, use.Write)
			if use.Write {
				s.Clobber(use.Address, use.Size)
			}
		}
	}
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
