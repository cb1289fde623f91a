package interp

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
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
	if other != nil && source.Compare(other.Span(), at.Span()) < 0 {
		at, other = other, at
	}
	return Key{Kind: f.Kind, At: at, Other: other}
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
	// approximated is true if skipped rounds of a loop are all that keeps an index from being checked.
	approximated bool
	// stored holds the parameters that a work-item stored through, and guarded those where a test of its own data kept it from that.
	stored, guarded map[int]bool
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
	case f.doubt() < old.doubt(), f.doubt() == old.doubt() && f.Kind == OutOfBounds && precedes(f.At.Item, old.At.Item):
		*old = *f
	}
}

func (f *Fault) doubt() int64 { return truth(f.Likely) + truth(f.WholeRange) }

func precedes(a, b Item) bool {
	for dim := 2; dim >= 0; dim-- {
		if a.Global[dim] != b.Global[dim] {
			return a.Global[dim] < b.Global[dim]
		}
	}
	return false
}

// A reporter adds faults to an outcome.
type reporter struct {
	content *Content
	out     *Outcome

	muted bool // the lanes are not work-items of the launch
}

func (r *reporter) report(f *Fault) {
	if !r.muted && r.content.proves(f) {
		f.Content = r.content
		r.out.add(f)
	}
}
