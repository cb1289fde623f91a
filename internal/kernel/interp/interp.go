// Package interp interprets a kernel for a concrete launch and reports its faults.
//
// The chosen work-items, called lanes, run in lock-step, so the tree is walked once
// for all of them and a value that they share is computed once. Buffers hold made-up
// contents. Every value carries a Taint that says what it depends on, and that decides
// whether a fault seen in this run is a fault of the user's launch too.
package interp

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/cllint/cllint/internal/opencl/launch"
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
