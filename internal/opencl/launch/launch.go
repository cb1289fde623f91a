package launch

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

// A Launch is one clEnqueueNDRangeKernel as the host makes it. Sizes may be
// symbolic; Facts.Sample gives concrete instances.
type Launch struct {
	Module Module
	Kernel *Kernel
	// Assumed is what it takes for this kernel to be launched here at all, such as a match by name.
	Assumed evidence.Set
	Span    source.Span // not valid for a kernel that is checked without a host

	Dims   int        // 0 if unknown
	Global []sym.Expr // Dims entries
	Local  []sym.Expr // nil if the driver chooses
	Offset []sym.Expr // nil for none
	// ShapeAssumed is what Dims, Global, Local and Offset rest on.
	ShapeAssumed evidence.Set

	Args  []Arg // one for each parameter
	Facts sym.Facts
}

// ArgKind is what was given for a parameter.
type ArgKind uint8

// The kinds of argument.
const (
	UnknownArg ArgKind = iota
	Integer
	Real
	Bytes // a struct or vector by value
	Buffer
	NullBuffer
	LocalBytes
	ImageArg
)

// An Arg is the value bound to a parameter.
type Arg struct {
	Kind ArgKind
	Name string      // the host's name for it
	Span source.Span // where it was set
	// Assumed is what its value, or the size of its memory, rests on.
	Assumed evidence.Set

	Value  sym.Expr           // of an Integer
	Real   float64            // of a Real
	Fields map[int64]sym.Expr // of Bytes: the known integer members, by offset

	Size sym.Expr // bytes of a Buffer or LocalBytes; opaque if unknown
	// Object is equal for arguments that are one buffer, and never 0 for a Buffer.
	Object              int
	Created             source.Span
	ReadOnly, WriteOnly bool
	Extent              [3]sym.Expr // of an ImageArg, in pixels
}
