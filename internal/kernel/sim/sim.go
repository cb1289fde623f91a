// Package sim interprets a kernel for a concrete launch and reports its faults.
//
// The chosen work-items, called lanes, run in lock-step, so the tree is walked once
// for all of them and a value that they share is computed once. Buffers hold made-up
// contents. Every value carries a Taint that says what it depends on, and that decides
// whether a fault seen in this run is a fault of the user's launch too.
package sim

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
)

// A Setup is a concrete launch. Dimensions past Dims have sizes of 1.
type Setup struct {
	Dims                  int
	Global, Local, Offset [3]int64
	// SizeGuesses and OffsetGuesses are the made-up numbers that the global sizes and offsets rest on.
	SizeGuesses, OffsetGuesses Taint
	Args                       []Arg
}

// Items returns the number of work-items.
func (s *Setup) Items() int64 { return product(s.Global) }

// GroupItems returns the number of work-items in a full group.
func (s *Setup) GroupItems() int64 { return product(s.Local) }

func (s *Setup) groups(dim int) int64 { return (s.Global[dim] + s.Local[dim] - 1) / s.Local[dim] }

func product(sizes [3]int64) int64 {
	return int64(min(float64(sizes[0])*float64(sizes[1])*float64(sizes[2]), 1<<62))
}

// Key is equal for setups that run alike. Which buffers are bound does not matter, only whether they are the same.
func (s *Setup) Key() string {
	key := make([]byte, 0, 256)
	add := func(numbers ...int64) {
		for _, n := range numbers {
			key = binary.AppendVarint(key, n)
		}
	}
	add(int64(s.Dims), int64(s.SizeGuesses), int64(s.OffsetGuesses))
	for dim := range 3 {
		add(s.Global[dim], s.Local[dim], s.Offset[dim])
	}
	for i, arg := range s.Args {
		add(int64(arg.Kind), arg.Int, int64(math.Float64bits(arg.Real)), arg.Size, int64(s.FirstAlias(i)), int64(arg.Guesses))
		add(arg.Extent[0], arg.Extent[1], arg.Extent[2], int64(len(arg.Fields)))
		if len(arg.Fields) > 0 {
			key = fmt.Append(key, arg.Fields)
		}
	}
	return string(key)
}

// FirstAlias returns the first argument that is the same buffer as the ith, which may be that one itself.
func (s *Setup) FirstAlias(i int) int {
	if s.Args[i].Object == 0 {
		return i
	}
	return slices.IndexFunc(s.Args, func(arg Arg) bool { return arg.Object == s.Args[i].Object })
}

// An Arg is the value of a parameter.
type Arg struct {
	Kind   launch.ArgKind
	Int    int64
	Real   float64
	Fields map[int64]int64 // the known integer members of a struct or vector, by offset
	Size   int64           // bytes of memory, or Unbounded
	Extent [3]int64        // of an image; 0 where unknown
	Object int             // equal, and not 0, for arguments that are one buffer
	// Guesses are the made-up numbers that the value or size rests on.
	Guesses Taint
}

// Unbounded is the size of memory whose size is not known.
const Unbounded = -1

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
	// Untouched is true if nothing at all had been written to uninitialised memory.
	Untouched bool
	// Taint is what the fault depends on.
	Taint Taint
	// Likely is true if it takes data, or a path, that is plausible but not certain.
	Likely bool
	// Content is what the buffers held.
	Content *Content

	pinned bool // the index is a bound of data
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
	if other != nil && source.Compare(other.Span(), at.Span()) < 0 {
		at, other = other, at
	}
	return Key{f.Kind, at, other}
}

// An Outcome is what the runs of one launch showed.
type Outcome struct {
	Faults []*Fault
	Uses   []launch.Use // by parameter
	// Unfinished says why the kernel was not followed to its end, or is empty.
	Unfinished string
	// Steered is true if a made-up number decided whether local memory is accessed, or where.
	Steered bool

	reached map[tree.Expr]bool
	guards  []Guard
	strided Taint // the dimensions whose ids steer a loop
}

// Reached reports whether the accesses and barriers of a fault were all carried out.
func (o *Outcome) Reached(key Key) bool {
	return o.reached[key.At] && (key.Other == nil || o.reached[key.Other])
}

// Find returns the fault with that key, or nil.
func (o *Outcome) Find(key Key) *Fault {
	for _, f := range o.Faults {
		if f.Key() == key {
			return f
		}
	}
	return nil
}

// maxFaults bounds the faults of one launch.
const maxFaults = 64

// add keeps the best example of each fault: a certain one, and then that of the first work-item.
func (o *Outcome) add(f *Fault) {
	old := o.Find(f.Key())
	switch {
	case old == nil && len(o.Faults) < maxFaults:
		o.Faults = append(o.Faults, f)
	case old == nil:
	case old.Likely && !f.Likely, old.Likely == f.Likely && f.Kind == OutOfBounds && precedes(f.At.Item, old.At.Item):
		*old = *f
	}
}

func precedes(a, b Item) bool {
	for dim := 2; dim >= 0; dim-- {
		if a.Global[dim] != b.Global[dim] {
			return a.Global[dim] < b.Global[dim]
		}
	}
	return false
}
