package libc

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Args are the arguments of a call.
type Args struct {
	Values []value.Value
	Call   *ir.Call
}

// Value returns an argument, or 0 if the call lacks it.
func (a Args) Value(i int) value.Value {
	if i < len(a.Values) {
		return a.Values[i]
	}
	return value.Value{}
}

// Expr is Value without its origin.
func (a Args) Expr(i int) sym.Expr { return a.Value(i).Expr }

// From returns the arguments from one on.
func (a Args) From(i int) []value.Value { return a.Values[min(i, len(a.Values)):] }

// TypeOf returns an argument's type, which is never nil.
func (a Args) TypeOf(i int) *ir.Type {
	if i < len(a.Values) && a.Call.Args[i].Type != nil {
		return a.Call.Args[i].Type
	}
	return &ir.Type{}
}
