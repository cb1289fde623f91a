package model

import (
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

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
