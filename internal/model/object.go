package model

import (
	"iter"

	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// Kind is the kind of an OpenCL object.
type Kind uint8

// The kinds. Memory is a cl_mem that may be a buffer, an image or a pipe.
const (
	Platform Kind = iota + 1
	Device
	CLContext
	Queue
	Memory
	Buffer
	Image
	Pipe
	SVM
	Sampler
	Program
	Kernel
	Event
)

var kinds = [...]struct{ noun, handle string }{
	{"object", ""},
	Platform:  {"platform", "cl_platform_id"},
	Device:    {"device", "cl_device_id"},
	CLContext: {"context", "cl_context"},
	Queue:     {"queue", "cl_command_queue"},
	Memory:    {"memory object", "cl_mem"},
	Buffer:    {"buffer", "cl_mem"},
	Image:     {"image", "cl_mem"},
	Pipe:      {"pipe", "cl_mem"},
	SVM:       {"SVM allocation", ""},
	Sampler:   {"sampler", "cl_sampler"},
	Program:   {"program", "cl_program"},
	Kernel:    {"kernel", "cl_kernel"},
	Event:     {"event", "cl_event"},
}

func (k Kind) String() string { return kinds[k].noun }

// Handle returns the C type of the kind's handles, such as "cl_mem".
func (k Kind) Handle() string { return kinds[k].handle }

// IsMemory reports whether objects of the kind hold data.
func (k Kind) IsMemory() bool { return Memory <= k && k <= SVM }

// KindOf returns the kind of a handle type such as "cl_mem", or 0.
func KindOf(handle string) Kind {
	for k := range kinds {
		if kinds[k].handle == handle {
			return Kind(k)
		}
	}
	return 0
}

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
	Flags      int64
	FlagsKnown bool

	Size    value.Value // of memory, in bytes; opaque if not known
	Origin  sym.Expr    // of a sub-buffer, in its parent
	HostPtr sym.Expr    // the memory under a USE_HOST_PTR object, or 0
	// HostBlock is the block that HostPtr points into, HostOffset bytes from its start; nil if not known.
	HostBlock  *sym.Symbol
	HostOffset sym.Expr
	HostSize   sym.Expr    // of that block, when the object was made
	Image      *ImageShape // of an image that was made here

	Pieces     []Piece  // of a program made from source
	KernelName string   // of a kernel; empty if not known
	Build      *Build   // of a kernel: what it was made from; nil if not known
	Command    *Command // of an event
	// Devices are a context's devices. It is nil if they are not known, as for a context made from a type.
	Devices []*Object
	Listed  *Listing // of a platform or root device that a query gave

	initial State
}

// A Listing is the place of a platform or device in the answer to a query.
type Listing struct {
	Op        *Op // the first call that gave it
	Index     int64
	Available sym.Expr // how many there are
}

// An ImageShape is the type, format and extent of an image.
type ImageShape struct {
	Type, Order, DataType int64       // CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_FLOAT; 0 if not known
	PixelSize             int64       // 0 if not known
	Extent                [3]sym.Expr // in pixels, 1 where unused; layers follow the last dimension
	RowPitch, SlicePitch  sym.Expr    // of the host memory, as given
}

// A Piece is one of the strings that a program's source was given in.
type Piece struct {
	value.String
	Address sym.Expr
	Length  value.Value // 0 for a terminated string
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

// Root returns the memory object that holds o's data: o itself unless it is a view of a buffer.
func (o *Object) Root() *Object {
	for o.Kind.IsMemory() && o.Parent != nil {
		o = o.Parent
	}
	return o
}

// A State is what one path knows of an object. It must not be changed.
type State struct {
	Object *Object
	// Refs is the number of references that the program holds. For an object that
	// came from outside, it is the retains seen, plus the one it is taken to come with.
	Refs int
	// Borrowed marks a handle from a query, which comes with no reference.
	Borrowed bool
	// Released is the call that gave up the last reference, or nil.
	Released *Op
	// Escaped is true if code that is not seen may have changed the object or its references.
	Escaped bool
	// Shared is true if the handle was returned, or stored where other functions can see it.
	Shared bool
	// Collected is true if a finalizer will release it.
	Collected bool
	// Failed is true on a path where the call that should have made it failed.
	Failed bool
	// Unsure is true if the record of its mappings or, for a queue, its properties may be incomplete.
	Unsure bool
	// Lost is true once the loss of the handle's last copy is nothing to report.
	Lost bool

	// Unwritten is true if it is certain that nothing has put data into the memory.
	// It is kept on the root object.
	Unwritten bool
	// Search is a launch that has left it Unwritten, because it writes only on a match.
	Search *Op
	// ReadUnwritten is true if a kernel or a transfer to the host read it in that state.
	ReadUnwritten bool
	// Changed is the command that wrote a USE_HOST_PTR object on the device, if
	// nothing has brought the host's copy up to date since.
	Changed *Op

	Unbuilt bool   // it is certain that the program has no executable
	Build   *Build // the program's last build or compilation, if it is known

	// Args are a kernel's arguments by index; nil where none was seen.
	Args []*Binding
	// ArgsKnown is true if no other argument can have been set.
	ArgsKnown bool
}

// State returns what the path knows of an object.
func (c *Context) State(o *Object) *State { return c.path.state(o) }

// Objects yields the objects that the path has made or changed, with their states.
func (c *Context) Objects() iter.Seq2[*Object, *State] {
	return func(yield func(*Object, *State) bool) {
		for _, state := range c.path.objects.All() {
			if !yield(state.Object, state) {
				return
			}
		}
	}
}

// Object returns the object whose handle is e, or nil. It adopts none.
func (c *Context) Object(e sym.Expr) *Object { return c.path.known(e) }
