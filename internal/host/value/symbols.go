package value

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// Symbols makes the unknown values of one analysis.
type Symbols struct {
	sym.Pool
	// Made, if set, is told of each new symbol.
	Made func(*sym.Symbol)

	answers Memo
}

// New returns a new, unbounded symbol.
func (s *Symbols) New(kind sym.Kind, name string) *sym.Symbol {
	symbol := s.Pool.New(kind, name)
	if s.Made != nil {
		s.Made(symbol)
	}
	return symbol
}

// A Memo keeps unknown values that must be the same each time they are asked for.
type Memo map[Key]Value

// A Key is a place in a Memo.
type Key struct {
	Place uint64
	Size  int64
}

// Fresh returns a new symbol. The type, which may be nil, only bounds it.
func (s *Symbols) Fresh(kind sym.Kind, t *ir.Type) Value {
	symbol := s.New(kind, "")
	switch {
	case t == nil:
	case t.Kind == ir.Bool:
		symbol.Min, symbol.Max = 0, 1
	case t.Kind == ir.Int && t.Unsigned:
		symbol.Min = 0
	}
	return Of(symbol.Expr())
}

// Unknown returns a new opaque symbol.
func (s *Symbols) Unknown() Value { return s.Fresh(sym.Opaque, nil) }

// Bounded returns a new symbol that lies in a range.
func (s *Symbols) Bounded(kind sym.Kind, low, high int64) sym.Expr {
	symbol := s.New(kind, "")
	symbol.Min, symbol.Max = low, high
	return symbol.Expr()
}

// SizeOf returns the size of a type, which is unknown if the type is.
func (s *Symbols) SizeOf(t *ir.Type) Value {
	if t == nil || t.Size <= 0 {
		return s.Unknown()
	}
	return Int(t.Size)
}

// Recall returns the value that a memo has for a key, making it the first time.
func (s *Symbols) Recall(memo *Memo, key Key, kind sym.Kind, t *ir.Type) (v Value, isNew bool) {
	if v, ok := (*memo)[key]; ok {
		return v, false
	}
	if *memo == nil {
		*memo = Memo{}
	}
	(*memo)[key] = s.Fresh(kind, t)
	return (*memo)[key], true
}

// Answer returns the unknown result of a test that must come out the same when it is made again.
func (s *Symbols) Answer(question uint64, variant int64, t *ir.Type) Value {
	v, _ := s.Recall(&s.answers, Key{question, variant}, sym.Opaque, t)
	return v
}
