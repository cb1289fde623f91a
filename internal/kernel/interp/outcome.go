package interp

import (
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// An Outcome is what the runs of one launch showed.
type Outcome struct {
	Faults []*Fault
	Uses   []launch.Use // by parameter
	// Unfinished says why the kernel was not followed to its end, or is empty.
	Unfinished string
	// Steered is true if a made-up number decided whether local memory is accessed, or where.
	Steered bool
	// Sampled holds the reads through samplers that work-items made, other than in a mode that was made up.
	// It is true for those that they make whatever the data.
	Sampled map[*tree.BuiltinCall]bool

	reached map[tree.Expr]bool
	// modular holds the calls of mul24 and mad24 whose product wrapped.
	modular map[tree.Expr]bool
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
	case f.doubt() < old.doubt(), f.doubt() == old.doubt() && (f.Kind == OutOfBounds || f.Kind == WideFactor) && precedes(f.At.Item, old.At.Item):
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
