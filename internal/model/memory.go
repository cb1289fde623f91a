package model

import (
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A Range is a stretch of a block of host memory, or of a memory object.
type Range struct{ Offset, Size sym.Expr }

// End returns the offset of the first byte after the range.
func (r Range) End() sym.Expr { return sym.Add(r.Offset, r.Size) }

// Range returns what the access is certain to touch.
func (a *Access) Range() Range { return Range{a.Offset, sym.Sub(a.End, a.Offset)} }

// Holds reports whether a condition is certainly true.
func (c *Context) Holds(condition sym.Expr) bool { return c.Facts().Holds(condition) }

// Number returns the value of an expression if it has only one on this path.
func (c *Context) Number(e sym.Expr) (int64, bool) { return c.Facts().Const(e) }

// PointerSize returns the size of the target's pointers, handles and size_t.
func (c *Context) PointerSize() int64 { return c.path.session.options.PointerSize }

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

func (s step) holds(condition sym.Expr) bool   { return s.Facts().Holds(condition) }
func (s step) number(e sym.Expr) (int64, bool) { return s.Facts().Const(e) }
func (s step) opaque() sym.Expr                { return s.Symbol(sym.Opaque, "").Expr() }
func (s step) word() int64                     { return s.session.options.PointerSize }

// sizeOf returns the size of one of the API's types.
func (s step) sizeOf(name string) int64 {
	switch t := clapi.LookupType(name); {
	case name == "char", name == "unsigned char":
		return 1
	case name == "cl_image_format":
		return 8
	case t != nil && t.Size > 0:
		return t.Size
	}
	return s.word()
}

// room returns how many items of a size there is room for at an address, up to a limit.
func (s step) room(address sym.Expr, size, limit int64) int64 {
	block, offset, ok := s.Block(address)
	if !ok {
		return 0
	}
	if left, ok := s.number(sym.Sub(block.Size.Expr, offset)); ok {
		limit = min(limit, left/size)
	}
	return max(0, limit)
}

// words loads up to n pointers, handles or sizes. It stops at the end of their memory.
func (s step) words(address sym.Expr, n int64) []value.Value {
	words := make([]value.Value, s.room(address, s.word(), n))
	for i := range words {
		words[i] = s.Load(sym.Add(address, sym.Const(int64(i)*s.word())), s.word())
		words[i].Expr = s.Facts().Resolve(words[i].Expr)
	}
	return words
}

// sizes loads n of size_t. Those that are not there, or were never set, are unknown.
func (s step) sizes(address sym.Expr, n int64) []sym.Expr {
	sizes, words := make([]sym.Expr, n), s.words(address, n)
	for i := range sizes {
		if i < len(words) && !IsUndefined(words[i].Expr) {
			sizes[i] = words[i].Expr
		} else {
			sizes[i] = s.opaque()
		}
	}
	return sizes
}

// IsUndefined reports whether a value was read from memory that was never set.
func IsUndefined(e sym.Expr) bool {
	s := e.Symbol()
	return s != nil && s.Kind == sym.Undefined
}
