package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A usage is all that the host was seen to do with one kernel definition, on any path.
type usage struct {
	kernel *launch.Kernel
	// bindings holds, for each index, one binding from each route that sets it.
	bindings map[int][]*Binding
	// unfollowed is where an argument may be set that is not among them.
	unfollowed source.Span
	// unseen are the calls that hand the kernel to functions without a body.
	unseen   []*Dispatch
	launched bool
}

// A Dispatch is a kernel's launch on one path, or its being handed to code that is not seen.
type Dispatch struct {
	Op     *Op
	Object *Object
	State  *State
	// Unseen names the function that is given the kernel. It is empty for a launch.
	Unseen string
}

// maxDispatches bounds the different sets of arguments that are kept for one route.
const maxDispatches = 16

func (s *Session) usageOf(kernel *launch.Kernel) *usage {
	key := kernelKey{kernel.Name, kernel.Span}
	if s.usages[key] == nil {
		s.usages[key] = &usage{kernel: kernel, bindings: map[int][]*Binding{}}
	}
	return s.usages[key]
}

type kernelKey struct {
	name string
	span source.Span
}

// noteBinding records that an argument is set. The kernel may be nil.
func (s step) noteBinding(kernel *Object, b *Binding) {
	site := s.op.Site
	if kernel == nil || len(kernel.Candidates) == 0 {
		s.session.noteRoute(site, subject{index: b.Index})
		s.session.strays[stray{site.Route(), b.Index}] = site
		return
	}
	size, _ := b.Size.Const()
	s.session.noteRoute(site, subject{kernel.Candidates[0].Kernel.Name, b.Index, size})
	for _, c := range kernel.Candidates {
		u := s.session.usageOf(c.Kernel)
		switch sameRoute := func(other *Binding) bool { return other.Route == b.Route }; {
		case b.Index >= 0 && !slices.ContainsFunc(u.bindings[b.Index], sameRoute):
			u.bindings[b.Index] = append(u.bindings[b.Index], b)
		// A generic setter that nothing calls can be given any kernel, but is given none.
		case b.Index < 0 && (kernel.KernelName != "" || site.FromMain):
			u.unfollowed = site.Span
		}
	}
}

// A stray is an argument that is set on a kernel which was not identified.
type stray struct {
	route Route
	index int
}

func (s step) noteDispatch(kernel *Object, unseen string) {
	if len(kernel.Candidates) == 0 {
		return
	}
	d := &Dispatch{Op: s.op, Object: kernel, State: s.state(kernel), Unseen: unseen}
	s.session.noteRoute(s.op.Site, subject{kernel.Candidates[0].Kernel.Name, -1, int64(len(d.State.Args))})
	key := dispatchKey{s.op.Site.Route(), kernel.Candidates[0].Kernel}
	earlier := s.session.dispatches[key]
	if len(earlier) >= maxDispatches || slices.ContainsFunc(earlier, d.repeats) {
		return
	}
	if len(earlier) == 0 {
		s.session.dispatched = append(s.session.dispatched, key)
	}
	s.session.dispatches[key] = append(earlier, d)
	for _, c := range kernel.Candidates {
		if u := s.session.usageOf(c.Kernel); unseen == "" {
			u.launched = true
		} else {
			u.unseen = append(u.unseen, d)
		}
	}
}

type dispatchKey struct {
	route  Route
	kernel *launch.Kernel
}

func (d *Dispatch) repeats(other *Dispatch) bool {
	return d.IsSettled() == other.IsSettled() && slices.EqualFunc(d.State.Args, other.State.Args, func(a, b *Binding) bool {
		return a == b || a != nil && b != nil && a.Route == b.Route
	})
}

// IsSettled reports whether the path has seen all that was done to the kernel since it was made.
func (d *Dispatch) IsSettled() bool { return d.Unseen == "" && d.State.ArgsKnown && !d.State.Escaped }

// Handed implements Path.
func (p *path) Handed(h Host, call Call, arg int, hasBody bool) {
	s := step{path: p, Host: h, op: &Op{Name: call.Name, Site: h.Site()}, origins: call.Origins}
	operand := &Operand{Arg: call.Args[arg], Object: p.known(call.Args[arg].Expr)}
	s.identify(operand, arg)
	kernel := operand.Object
	if kernel == nil || kernel.Kind != Kernel {
		return
	}
	takesMemory := slices.ContainsFunc(call.Args, func(a Arg) bool { return a.Type != nil && KindOf(a.Type.Handle) == Memory })
	if !hasBody && !takesMemory {
		s.noteDispatch(kernel, call.Name)
		return
	}
	for _, c := range kernel.Candidates {
		if kernel.KernelName != "" {
			p.session.usageOf(c.Kernel).unfollowed = s.op.Span()
		}
	}
}
