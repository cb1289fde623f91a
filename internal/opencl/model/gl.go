package model

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// maxHandovers bounds the GL objects whose holder a path knows. Older ones are forgotten.
const maxHandovers = 64

// A Handover is the call that last said whether OpenGL or OpenCL may use an object: its creation, an acquire or a release.
type Handover struct {
	Object *Object
	Op     *Op
	Facts  sym.Facts // of the path at that call
}

// Acquired reports whether OpenCL may use the object.
func (h *Handover) Acquired() bool { return h.Op.AcquiresGL() }

// AcquiresGL reports whether the call acquires GL objects.
func (op *Op) AcquiresGL() bool { return op.Name == "clEnqueueAcquireGLObjects" }

// HandsOverGL reports whether the call acquires or releases GL objects.
func (op *Op) HandsOverGL() bool { return op.AcquiresGL() || op.Name == "clEnqueueReleaseGLObjects" }

// FromGL reports whether the object was seen to be made from one of OpenGL.
func (o *Object) FromGL() bool {
	return o.Made != nil && strings.HasPrefix(o.Made.Name, "clCreateFromGL")
}

// Handover returns the last handover of a memory object, or nil if that is not known or it is no GL object.
func (c *Context) Handover(o *Object) *Handover {
	if c.path.hides(HiddenHandovers) {
		return nil
	}
	return c.path.handover(o)
}

func (p *path) handover(o *Object) *Handover {
	if i := slices.IndexFunc(p.handovers, func(h *Handover) bool { return h.Object == o }); i >= 0 {
		return p.handovers[i]
	}
	return nil
}

func (s step) noteHandover(o *Object) {
	s.forgetHandover(o)
	s.handovers = appendBounded(s.handovers, &Handover{Object: o, Op: s.op, Facts: s.Facts()}, maxHandovers)
}

func (p *path) forgetHandover(o *Object) {
	p.handovers = without(p.handovers, func(h *Handover) bool { return h.Object == o })
}

// AssumeNotHandedOver implements Path. A launch uses its arguments without reading the variables that hold them.
func (p *path) AssumeNotHandedOver(handle *sym.Symbol, assumed evidence.Set) {
	if o := p.handles[handle]; o != nil && p.handover(o) != nil {
		p.assume(o, assumed)
	}
}

// handOver applies an acquire or a release.
func (s step) handOver() {
	list := s.op.Role(clapi.HandleList)
	// A handle from outside may be that of any other object, and the other way round.
	anyOther := !list.Whole || slices.ContainsFunc(list.Items, func(item Operand) bool { return item.Object == nil || item.Object.Made == nil })
	s.handovers = without(s.handovers, func(h *Handover) bool {
		return h.Acquired() != s.op.AcquiresGL() && (anyOther || h.Object.Made == nil)
	})
	for _, item := range list.Items {
		if o := item.Object; o != nil && (o.Made == nil || o.FromGL()) {
			s.noteHandover(o)
		}
	}
}

// mergeHandovers keeps what holds on both paths, and what one knows of the objects that only it has made.
func (p *path) mergeHandovers(q *path) {
	if slices.Equal(p.handovers, q.handovers) {
		return
	}
	theirs := without(q.handovers, func(h *Handover) bool { return p.has(h.Object) })
	p.handovers = slices.Concat(theirs, without(p.handovers, func(h *Handover) bool { return p.differsInHandover(q, h.Object) }))
}

func (p *path) differsInHandover(q *path, o *Object) bool {
	mine, theirs := p.handover(o), q.handover(o)
	return q.has(o) && (theirs == nil || theirs.Acquired() != mine.Acquired())
}
