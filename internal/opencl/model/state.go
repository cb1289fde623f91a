package model

import (
	"iter"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/pmap"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

// A path implements Path. Its slices are shared with its forks, so they are
// replaced and never changed.
type path struct {
	*entry
	objects   pmap.Map[State]     // by handle; a missing one is in its initial state
	hosted    pmap.Map[[]*Object] // by host block: SVM and the USE_HOST_PTR objects over it
	unmapped  pmap.Map[MapState]  // by host block: the last mapping that ended
	mapped    []MapState
	pending   []pendingCommand // sorted by id
	callbacks []*Callback
	unflushed []*Unflushed
	flushedAt int // the serial of the last call that may have flushed any queue
	polled    poll
	handovers []*Handover
	last      *Op  // the latest call
	inside    *Op  // see noteInside
	unseen    bool // code that is not seen has run
}

// An entry holds what all paths from one entry point share.
type entry struct {
	session      *Session
	handles      map[*sym.Symbol]*Object
	outcomes     map[*sym.Symbol]*Op // by status and by result
	answers      map[question]*sym.Symbol
	standIns     map[standInKey]*Object
	calls        int
	run          *runState  // nil unless the path is a Run
	calledBackAt int        // the serial of the last call that set an event's callback
	lending      *Unflushed // the callback that the current call sets

	named         []*Object // the kernels that described functions gave
	sparesKernels bool      // see SparingKernels
	// argumentsOnly is true if only the rules on kernels' arguments are asked.
	argumentsOnly bool
}

func (p *path) state(o *Object) *State {
	if s := p.objects.Get(o.Symbol.ID); s != nil && s.Object == o { // entry points reuse ids
		return s
	}
	return &o.initial
}

// has reports whether an object exists on the path.
func (p *path) has(o *Object) bool { return o.Made == nil || p.objects.Get(o.Symbol.ID) != nil }

// change replaces an object's state with an edited copy.
func (p *path) change(o *Object, edit func(*State)) {
	s := *p.state(o)
	edit(&s)
	if o.forgotten {
		o.initial = s
		return
	}
	p.objects.Set(o.Symbol.ID, &s)
}

func (p *path) known(e sym.Expr) *Object {
	if s := e.Symbol(); s != nil {
		return p.handles[s]
	}
	return nil
}

// adopt returns the object behind a handle, taking one of unknown origin to be of the given kind.
func (s step) adopt(e sym.Expr, kind Kind) *Object {
	handle := e.Symbol()
	if handle == nil {
		for _, candidate := range e.Symbols() { // a choice between handles, any of which the call may change
			s.escape(s.handles[candidate])
		}
		return nil
	}
	o := s.handles[handle]
	if o == nil && (handle.Kind == sym.Opaque || handle.Kind == sym.Widened || handle.Kind == sym.Handle) {
		o = s.register(&Object{Symbol: handle, Kind: kind})
		if kind.IsMemory() {
			o.Size.Expr = s.opaque()
		}
	}
	return o
}

func (p *path) register(o *Object) *Object {
	o.initial = State{Object: o, Refs: 1}
	p.handles[o.Symbol] = o
	return o
}

// A State is what one path knows of an object. It must not be changed.
type State struct {
	Object *Object
	// Assumed is what the rest of the state rests on, and that the program's handle is this object's.
	Assumed evidence.Set
	// Refs is the number of references that the program holds. For an object that
	// came from outside, it is the retains seen, plus the one it is taken to come with.
	Refs int
	// RefsAsked is true once the program has asked the driver for the reference count.
	RefsAsked bool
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

	// Unwritten is true if nothing has put data into the memory, other than host memory that seemed unset.
	// It is kept on the root object.
	Unwritten bool
	// SkippedBy is a launch that has left it Unwritten, because its stores are conditional.
	SkippedBy *Op
	// ReadUnwritten is true if a kernel or a transfer to the host read it in that state.
	ReadUnwritten bool
	// Changed is the command that wrote a USE_HOST_PTR object on the device, if
	// nothing has brought the host's copy up to date since.
	Changed *Op
	// Cached is true once a kernel has used a USE_HOST_PTR object, of which the device may then keep a copy.
	Cached bool
	// HostWrote is where the host has since written the memory under it, if no map or transfer followed.
	HostWrote source.Span

	Unbuilt bool   // it is certain that the program has no executable
	Build   *Build // the program's last build or compilation, if it is known
	// BuiltFor are the only devices for which a program or kernel has an executable. It is nil if they are not known.
	BuiltFor []*Object

	// Args are a kernel's arguments by index; nil where none was seen.
	Args []*Binding
	// Launched is true if no argument has been set since the kernel's last launch.
	Launched bool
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
