// Package value is what the engine, a recorded run and the OpenCL model exchange:
// scalars, and descriptions of the host memory they point to.
package value

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// A Value is a scalar. An address is a symbol of kind sym.Address plus a byte
// offset, a handle is a symbol of kind sym.Handle, and memory that was never
// set reads as a symbol of kind sym.Undefined. An address or handle that came
// from outside is a symbol of kind sym.Opaque. The zero Value is 0, or NULL.
type Value struct {
	sym.Expr
	Origin *Origin // nil if nothing is known of its spelling
	// Assumed holds the guesses that the value rests on.
	Assumed evidence.Set
}

// Of returns the value of an expression.
func Of(e sym.Expr) Value { return Value{Expr: e} }

// Int returns the value of a number.
func Int(n int64) Value { return Value{Expr: sym.Const(n)} }

// Assuming returns the value as it is if some more guesses are right.
func (v Value) Assuming(more evidence.Set) Value {
	if !more.Empty() {
		v.Assumed = v.Assumed.With(more)
	}
	return v
}

// Origin holds the facts about a value's spelling that a few rules need. It is immutable.
type Origin struct {
	// Sizeof is set if the value is a sizeof, or a multiple or sum of one.
	Sizeof *ir.Type
	// Operand is the expression that was measured, if it was not a type, and Form is its form.
	Operand string
	Form    ir.Form
	// Scaled is true if arithmetic was done on the sizeof or the count.
	Scaled bool
	// Factor or Divisor is set if the last step of its computation was to multiply or divide by what could be the size of an element.
	Factor, Divisor int64
	// Count is set if the value is the length of a container of such elements, or just that times a sizeof.
	Count *ir.Type
	// Elements is the address of that container's first element, if the value is just its length, or that times a sizeof.
	Elements sym.Expr
	// Span is where the sizeof, count or first constant is written, or where a handle was first read.
	Span source.Span
	// InLoop is true if a handle was first read in a loop.
	InLoop bool
	// Home is the address from which a pointer was first read, if it is NULL or was never set.
	Home sym.Expr
	// Constants are the OpenCL constants that were OR-ed into the value.
	Constants []string
	// Real is set if the value is a floating-point number that is known exactly.
	Real *Real
}

// Real is the quotient of two integers or, if Den is 0, the number Exact.
type Real struct {
	Exact    float64
	Num, Den sym.Expr
}

// Storage says where a block of host memory lives.
type Storage uint8

// The kinds of storage.
const (
	External  Storage = iota // reached through a pointer of unknown origin
	Stack                    // a local or a temporary
	Static                   // a global
	Literal                  // a string literal
	Heap                     // malloc, new, a container's elements
	Collected                // Go's heap
	Mapping                  // returned by a map call
	SVM                      // returned by clSVMAlloc
	Code                     // a function
)

// A Block describes one allocation of host memory.
type Block struct {
	Base    *sym.Symbol // its identity; Base.Name is the user's name for it
	Storage Storage
	Size    Value // in bytes; opaque if unknown
	// Type is a variable's type or, for other storage, that of its elements, if known.
	Type    *ir.Type
	Span    source.Span // where it was declared or allocated
	ByValue bool        // a callee's copy of a parameter
	Died    source.Span // valid once it is freed or out of scope
	Escaped bool        // code that is not seen may hold its address
}

// A String is the text found at an address.
type String struct {
	Text source.Text // a single hole if nothing is known
	// Unterminated is true if no length was given and it is certain that nothing
	// put a zero byte after the text.
	Unterminated bool
	// Filled is where the text was put into its memory.
	Filled  source.Span
	Assumed evidence.Set
	Numbers []NumberAt
	// NumericHoles counts the holes that are known to stand for one number each.
	NumericHoles int
}
