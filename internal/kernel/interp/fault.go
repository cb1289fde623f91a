package interp

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// An Item is a work-item.
type Item struct{ Global, Local, Group [3]int64 }

// An Event is something that a work-item does.
type Event struct {
	Item          Item
	Node          tree.Expr
	Write, Atomic bool
	Caller        *Caller // nil in the kernel's own body
}

// A Caller is a call that is under way.
type Caller struct {
	Call *tree.Call
	Next *Caller
}

// Memory describes a variable, or what is behind a parameter.
type Memory struct {
	Var   *tree.Var
	Param int // the kernel parameter, or -1
	Space tree.Space
	Elem  *tree.Type // what its indices count
	Size  int64      // bytes, or Unbounded
}

// Kind is a class of fault.
type Kind uint8

// The kinds of fault.
const (
	OutOfBounds   Kind = iota // At leaves Memory
	OutOfRow                  // At stays in Memory, but its Index leaves an inner array of Length elements
	OutOfImage                // At names Pixel, which the image lacks
	Divergence                // At is reached, but not by Other.Item
	Disagreement              // At and Other give a work-group function different arguments
	Race                      // nothing orders Other and At
	WrongFence                // only Related, which does not fence Memory, orders Other and At
	Uninitialised             // At reads what was never written, and Related uses it
	EarlyUse                  // At touches memory while the copy Other is under way
	NeverAwaited              // the kernel ends while the copy At is under way
	Misaligned                // At is at an Offset in Memory that is no multiple of Align
	WideFactor                // the mul24 or mad24 At gets a Value of more than 24 bits
	ZeroDivisor               // At divides by zero, and Related uses the result
	IndexOverflow             // the Value of At does not fit its type, and Other indexes Memory by it
	NoResult                  // the call At returns no value, and Related uses it
	WaitsInGroup              // At polls Memory until Other, of the same group, writes it
	WaitsForGroup             // the same for Other of another group, whose Node may be nil
)

// A Fault is something wrong that a run showed.
type Fault struct {
	Kind      Kind
	At, Other Event
	Related   source.Span
	Memory    Memory
	Offset    int64 // in bytes
	// Index and Length belong to OutOfRow, and Pixel to OutOfImage.
	Index, Length int64
	Pixel         [3]int64
	Value, Align  int64
	// Uneven is true if work-items are misaligned by different amounts, so that no start of the memory suits them all.
	Uneven bool
	// Lock is true of a wait for a lock.
	Lock bool
	// Untouched is true if nothing at all had been written to uninitialised memory.
	Untouched bool
	// Taint is what the fault depends on, and Operand the part of it that comes from the wrong index or number.
	Taint, Operand Taint
	// Likely is true if it takes data, or a path, that is plausible but not certain.
	Likely bool
	// WholeRange is true if it takes the greatest value that a byte, or some bits of data, can have.
	WholeRange bool
	// Update is true of a race between the read and the write that update one element.
	Update bool
	// Content is what the buffers held.
	Content *Content

	atBound bool // the index is a bound of data
}

// LacksLocalBarrier reports whether a barrier that fences local memory would cure the fault.
func (f *Fault) LacksLocalBarrier() bool {
	return (f.Kind == Race || f.Kind == WrongFence) && f.Memory.Space == tree.Local
}

// A Key is equal for the same fault in different runs.
type Key struct {
	Kind      Kind
	At, Other tree.Expr
}

// Key returns the identity of the fault.
func (f *Fault) Key() Key {
	at, other := f.At.Node, f.Other.Node
	if f.Kind == WaitsInGroup || f.Kind == WaitsForGroup {
		other = nil // any of several writes may be seen first
	}
	if other != nil && source.Compare(other.Span(), at.Span()) < 0 {
		at, other = other, at
	}
	return Key{Kind: f.Kind, At: at, Other: other}
}
