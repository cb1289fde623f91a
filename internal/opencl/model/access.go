package model

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// involves reports whether OpenCL has, or had, to do with a block of host memory.
func (p *path) involves(block *value.Block) bool {
	return block.Storage == value.Mapping || p.uses(block.Base)
}

// mayInvolve is involves for a symbol that need not be a block. It spares looking up each pointer of each call.
func (p *path) mayInvolve(s *sym.Symbol) bool { return p.unmapped.Get(s.ID) != nil || p.uses(s) }

func (p *path) uses(block *sym.Symbol) bool {
	return p.hosted.Get(block.ID) != nil ||
		slices.ContainsFunc(p.pending, func(c pendingCommand) bool { return c.usesBlock(block) }) ||
		slices.ContainsFunc(p.mapped, func(m MapState) bool { return m.Block == block })
}

// Access implements Path.
func (p *path) Access(h Host, access *Access) {
	p.notePoll(access)
	if !p.involves(&access.Block) {
		return
	}
	for c, r := range p.rules(h) {
		if r.Access != nil {
			r.Access(c, access)
		}
	}
	if access.Write {
		(&Context{Host: h, path: p}).noteHostWrite(access)
	}
	p.touch(access.Block.Base, access.Write || access.HandedOn)
}

// Dies implements Path.
func (p *path) Dies(h Host, block value.Block) {
	isData := func(c *Callback) bool { return c.Data == block.Base }
	if !p.involves(&block) && !slices.ContainsFunc(p.callbacks, isData) {
		return
	}
	for c, r := range p.rules(h) {
		if r.Dies != nil {
			r.Dies(c, block)
		}
	}
}

// touch notes that the host read, or may have written, a block.
func (p *path) touch(block *sym.Symbol, write bool) {
	if !write {
		p.mapped = edited(p.mapped, func(m MapState) bool { return m.Block == block && !m.Read }, func(m *MapState) { m.Read = true })
		return
	}
	for _, m := range p.mapped {
		if m.Block == block {
			p.forgetContent(m.Object)
		}
	}
	p.forgetContent(p.handles[block])
	p.mapped = edited(p.mapped, func(m MapState) bool { return m.Block == block && !m.Written }, func(m *MapState) { m.Written = true })
}
