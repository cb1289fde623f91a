package model

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// An Object is what never changes about an OpenCL object. Context.State has the rest.
type Object struct {
	Symbol *sym.Symbol // its handle or, for SVM, its address
	Kind   Kind
	// Made is the call that made it. It is nil for an object that came from
	// outside, of which nothing more is known and whose Kind is a guess from its first use,
	// and for platforms and root devices.
	Made    *Op
	Context *Object // nil if not known
	// Parent is the buffer of a sub-buffer, the buffer under an image, the device
	// of a sub-device or queue, or the program of a kernel.
	Parent *Object
	// Flags are a memory object's flags, inherited ones included, or a queue's
	// properties. They are valid if FlagsKnown is true.
	Flags        int64
	FlagsKnown   bool
	FlagsAssumed evidence.Set

	Size    value.Value // of memory, in bytes; opaque if not known
	Origin  sym.Expr    // of a sub-buffer, in its parent
	HostPtr sym.Expr    // the memory under a USE_HOST_PTR object, or 0
	// HostBlock is the block that HostPtr points into, HostOffset bytes from its start; nil if not known.
	HostBlock  *sym.Symbol
	HostOffset sym.Expr
	HostSize   sym.Expr    // of that block, when the object was made
	Image      *ImageShape // of an image that was made here
	Sampling   *Sampling   // of a sampler that was made here

	Pieces     []Piece // of a program made from source
	KernelName string  // of a kernel; empty if not known
	Build      *Build  // of a kernel: what it was made from; nil if not known
	// Candidates are the definitions that a kernel can have.
	Candidates []Candidate
	// Origins are the calls that can have made a memory object from outside, if they were asked for and found.
	Origins []Origin
	Command *Command // of an event
	// Devices are a context's devices. It is nil if they are not known, as for a context made from a type.
	Devices []*Object
	Listed  *Listing // of a platform or root device that a query gave

	initial State
	listed  []Signature // see AllSignatures
	traced  bool        // its Origins have been asked for
	// forgotten is true once a Run has dropped it from its tables. Its state is then in initial.
	forgotten bool
}

// Name returns the user's name for the object in quotes, or "the buffer" and the like.
func (o *Object) Name() string {
	if o.Symbol.Name == "" {
		return "the " + o.Kind.String()
	}
	return "'" + o.Symbol.Name + "'"
}

// Created returns where the object was made, which is nowhere if it came from outside.
func (o *Object) Created() source.Span {
	if o.Made == nil {
		return source.Span{}
	}
	return o.Made.Span()
}

// Has reports whether the object is known to have one of the flags.
func (o *Object) Has(flags int64) bool { return o.FlagsKnown && o.Flags&flags != 0 }

// Home returns the context that an object is, or belongs to; nil if that is not known.
func (o *Object) Home() *Object {
	if o.Kind == CLContext {
		return o
	}
	return o.Context
}

// Counted reports whether retains and releases are known to count for the object.
func (o *Object) Counted() bool { return o.Kind != Platform && (o.Kind != Device || o.Made != nil) }

// Owned reports whether, in a state, it is certain that the program has yet to release the object.
func (o *Object) Owned(s *State) bool {
	return o.Made != nil && s.Refs > 0 && !s.Escaped && !s.Collected && !s.Lost
}

// HostRange returns the bytes of HostBlock that lie under the object.
func (o *Object) HostRange() Range { return Range{Offset: o.HostOffset, Size: o.Size.Expr} }

// Root returns the memory object that holds o's data: o itself unless it is a view of a buffer.
func (o *Object) Root() *Object {
	for o.Kind.IsMemory() && o.Parent != nil {
		o = o.Parent
	}
	return o
}
