package model

import "github.com/cllint/cllint/internal/host/sym"

// maxHosted bounds the objects that are remembered for one block.
const maxHosted = 8

// Hosted returns the SVM allocation that a block is, and the USE_HOST_PTR objects over it, released ones included.
func (c *Context) Hosted(block *sym.Symbol) []*Object { return c.path.over(block) }

func (p *path) over(block *sym.Symbol) []*Object {
	if objects := p.hosted.Get(block.ID); objects != nil {
		return *objects
	}
	return nil
}

func (p *path) host(block *sym.Symbol, o *Object) {
	objects := appendBounded(p.over(block), o, maxHosted)
	p.hosted.Set(block.ID, &objects)
}

func (s step) setHost(o *Object, pointer sym.Expr) {
	o.HostPtr = pointer
	if block, offset, ok := s.Block(pointer); ok {
		o.HostBlock, o.HostOffset, o.HostSize = block.Base, offset, block.Size.Expr
		if o.Parent == nil {
			s.host(block.Base, o)
			s.touch(block.Base, true)
		}
	}
}

// unhost stops watching the memory under an object, which its destructor callback may free.
func (s step) unhost(o *Object) {
	if o != nil && o.HostBlock != nil {
		objects := without(s.over(o.HostBlock), func(other *Object) bool { return other == o })
		s.hosted.Set(o.HostBlock.ID, &objects)
	}
}
