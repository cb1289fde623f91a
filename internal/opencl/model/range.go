package model

import "github.com/cllint/cllint/internal/host/sym"

// A Range is a stretch of a block of host memory, or of a memory object.
type Range struct{ Offset, Size sym.Expr }

// End returns the offset of the first byte after the range.
func (r Range) End() sym.Expr { return sym.Add(r.Offset, r.Size) }

// Range returns what the access is certain to touch.
func (a *Access) Range() Range { return Range{Offset: a.Offset, Size: sym.Sub(a.End, a.Offset)} }

// Overlap reports whether two ranges certainly share a byte. A size that is not
// known is taken not to be 0.
func (c *Context) Overlap(a, b Range) bool {
	if a.Size.Is(0) || b.Size.Is(0) {
		return false
	}
	return a.Offset.Equal(b.Offset) || c.inside(a.Offset, b) || c.inside(b.Offset, a)
}

func (c *Context) inside(offset sym.Expr, r Range) bool {
	return c.Holds(sym.LessEq(r.Offset, offset)) && c.Facts().PositiveInputs().Holds(sym.Less(offset, r.End()))
}

// Touches reports whether an access certainly meets a range of its block.
func (c *Context) Touches(access *Access, r Range) bool {
	whole := r.Offset.Is(0) && r.Size.Equal(access.Block.Size.Expr)
	return whole && !access.Size.Is(0) || c.Overlap(access.Range(), r)
}
