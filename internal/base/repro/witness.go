// Package repro describes reproducers: what the harness puts to a device so that a finding's fault shows.
package repro

import "github.com/cllint/cllint/internal/base/clc"

// A Witness is a concrete launch that shows a kernel's fault.
type Witness struct {
	Program               clc.Program
	Kernel                string
	Global, Local, Offset []int64 // Local and Offset may be nil
	Args                  []Arg
	Items                 [][3]int64 // the global ids of the work-items at fault
}

// ArgKind is what a witness gives for a parameter.
type ArgKind uint8

// The kinds of argument.
const (
	UnknownArg ArgKind = iota
	Value
	Buffer
	NullBuffer
	LocalBytes
	ImageArg
)

// An Arg is an argument of a Witness.
type Arg struct {
	Kind ArgKind
	Name string
	// Data is a value's bytes, or the start of a buffer's content; the rest is zero.
	Data                []byte
	Size                int64 // bytes of a Buffer or LocalBytes
	Object              int   // equal for arguments that are one buffer
	ReadOnly, WriteOnly bool
	Unwritten           bool     // nothing has filled the buffer
	Extent              [3]int64 // of an image
}
