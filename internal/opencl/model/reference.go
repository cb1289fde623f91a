package model

import "github.com/cllint/cllint/internal/host/sym"

func (s step) retain(o *Object) {
	if o == nil || !o.Counted() {
		return
	}
	s.change(o, func(state *State) {
		if state.Released != nil {
			state.Released, state.Escaped = nil, true // the count can no longer be trusted
		}
		state.Refs++
	})
	s.assumeChanged(o)
}

func (s step) release(o *Object) {
	if o == nil || !o.Counted() {
		s.havoc(o)
		return
	}
	s.session.noteRelease(s.op.Site, o)
	if s.op.Site.InLoop && s.state(o).RefsAsked {
		s.escape(o) // the loop may run once for each reference
	}
	state := s.state(o)
	if state.Refs <= 0 {
		return
	}
	last := state.Refs == 1 && !state.Escaped && !state.Borrowed
	if last {
		for c, r := range s.rules(s.Host) {
			if r.Released != nil {
				r.Released(c, s.op, o)
			}
		}
	}
	s.change(o, func(state *State) {
		state.Refs--
		if last {
			state.Released = s.op
		}
	})
	s.assumeChanged(o)
	if last {
		s.mapped = without(s.mapped, func(m MapState) bool { return m.Object == o })
	}
	s.havoc(o)
}

// Collected implements Path.
func (p *path) Collected(_ Host, s *sym.Symbol) {
	if o := p.handles[s]; o != nil {
		p.change(o, func(state *State) { state.Collected = true })
	}
}
