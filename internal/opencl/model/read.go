package model

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func (s step) holds(condition sym.Expr) bool   { return s.Facts().Holds(condition) }
func (s step) number(e sym.Expr) (int64, bool) { return s.Facts().Const(e) }
func (s step) opaque() sym.Expr                { return s.Symbol(sym.Opaque, "").Expr() }
func (s step) word() int64                     { return s.session.options.PointerSize }

func (s step) sizeOf(t clapi.Type) int64 { return t.Size(s.word()) }

// item returns the address of a pointer, handle or size in an array.
func (s step) item(array sym.Expr, i int64) sym.Expr { return sym.Add(array, sym.Const(i*s.word())) }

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
		words[i] = s.Load(s.item(address, int64(i)), s.word())
		words[i].Expr = s.Facts().Resolve(words[i].Expr)
		s.op.read = s.op.read.With(words[i].Assumed)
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

// triple loads an origin or a region.
func (s step) triple(address sym.Expr) [3]sym.Expr { return [3]sym.Expr(s.sizes(address, 3)) }

// isUnset reports whether nothing has set the first byte of some memory, nor the last.
func (s step) isUnset(address, size sym.Expr) bool {
	unset := func(at sym.Expr) bool { return s.room(at, 1, 1) == 1 && IsUndefined(s.Load(at, 1).Expr) }
	return unset(address) && unset(sym.Add(address, sym.Sub(size, sym.Const(1))))
}

// IsUndefined reports whether a value was read from memory that was never set.
func IsUndefined(e sym.Expr) bool {
	s := e.Symbol()
	return s != nil && s.Kind == sym.Undefined
}

// text loads a string, which is empty for NULL.
func (s step) text(address sym.Expr) string { return s.textWithOrigin(address).Bytes }

func (s step) textWithOrigin(address sym.Expr) source.Text {
	if address.Is(0) {
		return source.Text{}
	}
	return s.String(address, sym.Expr{}).Text
}

// svmAt returns the SVM allocation that an address points into, or nil.
func (s step) svmAt(address sym.Expr) *Object {
	if block, _, ok := s.Block(address); ok && block.Storage == value.SVM {
		return s.handles[block.Base]
	}
	return nil
}
