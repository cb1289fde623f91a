package memory

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A widened pointer may lead to any block whose address was given up, or to where another widened pointer leads.
// Finding those blocks at each store would be slow, so stores are dated, and a block catches up when it is next used.

// A Time orders the accesses of one Memory, whichever paths they are on.
type Time int

// Now returns a time that is before all accesses to come.
func (m *Memory) Now() Time { return m.clock }

// ReadSince reports whether anything may have been concluded from the block's cells since a time.
func (b *Block) ReadSince(t Time) bool { return b.read > t }

// Alias notes that a pointer now hides in a widened value, through which its block may change unseen.
func (m *Memory) Alias(e sym.Expr) {
	if !e.Has(sym.Address) {
		return
	}
	for _, s := range e.Symbols() {
		if b := m.BlockOf(s); b != nil && s.Kind == sym.Address && !b.Aliased {
			b.Aliased, b.aliasedAt = true, m.clock
		}
	}
}

// lose is for a value that memory still holds, in a place that is no longer known.
func (m *Memory) lose(e sym.Expr) {
	m.observer.Untracked(e)
	m.Alias(e)
}

func (b *Block) isWild() bool { return b.Storage == value.External && b.Base.Kind == sym.Widened }

// catchUp forgets the numbers of a block that stores through other pointers may have changed.
func (m *Memory) catchUp(b *Block) {
	last := m.wildStore
	if b.isWild() {
		last = max(last, m.aliasedStore)
	} else if !b.Aliased || b.Storage == value.Literal || b.Global != nil && b.Global.Const {
		return
	}
	if c := m.ContentsOf(b); last > max(c.validAt, b.aliasedAt) && !c.Dead {
		m.forgetNumbers(b, 0, Endless)
		m.Edit(b).validAt = m.clock
	}
}

// source returns the block that a read at an address takes its cells from, or nil.
func (m *Memory) source(address sym.Expr) (*Block, sym.Expr) {
	b, offset := m.Locate(address)
	if b != nil {
		m.catchUp(b)
	}
	return b, offset
}

func (m *Memory) noteRead(b *Block) {
	m.clock++
	b.read = m.clock
}

// target returns the block that a write to an address changes, or nil.
func (m *Memory) target(address sym.Expr) (*Block, sym.Expr) {
	b, offset := m.source(address)
	if b == nil || b.Base.Kind != sym.Address {
		m.Alias(offset) // a choice of blocks that was not split
	}
	m.clock++
	switch {
	case b == nil && address.Has(sym.Address, sym.Widened), b != nil && b.isWild():
		m.wildStore = m.clock
	case b != nil && b.Aliased:
		m.aliasedStore = m.clock
	default:
		return b, offset
	}
	if b != nil {
		m.Edit(b).validAt = m.clock
	}
	return b, offset
}

// Resize changes the size of a block in place.
func (m *Memory) Resize(b *Block, size value.Value) {
	m.noteRead(b)
	m.Edit(b).Size = size
}
