package model

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// Signature returns the declaration of a kernel object, if its text was found and it can be no other.
func (o *Object) Signature() *launch.Kernel {
	if len(o.Candidates) != 1 || o.Candidates[0].Build.Module == nil {
		return nil
	}
	return o.Candidates[0].Kernel
}

// AttachedKernel returns a kernel of a program that is certain to be alive, or nil.
func (c *Context) AttachedKernel(program *Object) *Object { return c.path.attachedKernel(program) }

func (p *path) attachedKernel(program *Object) *Object {
	for _, state := range p.objects.All() {
		if o := state.Object; o.Kind == Kernel && o.Parent == program && o.Owned(state) {
			return o
		}
	}
	return nil
}

func (b *Build) kernel(name string) *launch.Kernel {
	if b == nil || b.Module == nil {
		return nil
	}
	for _, kernel := range b.Module.Kernels() {
		if kernel.Name == name {
			return kernel
		}
	}
	return nil
}

// Param returns a parameter of a kernel object, or nil if it is not known to have it.
func (o *Object) Param(index int) *launch.Param {
	if signature := o.Signature(); signature != nil && 0 <= index && index < len(signature.Params) {
		return &signature.Params[index]
	}
	return nil
}

func (s step) fillKernel(o *Object) State {
	if original := s.op.Object("source_kernel"); original != nil {
		o.Parent, o.KernelName, o.Build, o.Candidates = original.Parent, original.KernelName, original.Build, original.Candidates
		state := s.state(original)
		return State{Args: state.Args, ArgsKnown: state.ArgsKnown}
	}
	o.Parent = s.op.Object("program")
	o.Build = s.executable(o.Parent)
	asked := s.textWithOrigin(s.op.Value("kernel_name"))
	name := asked.Bytes
	if !strings.Contains(name, source.Hole) {
		o.KernelName = name
	}
	o.setCandidates(s.findKernel(o, name))
	s.noteKernel(o)
	s.linkCreation(o, asked)
	state := State{ArgsKnown: !s.argumentsOnly}
	for _, operand := range s.op.Operands {
		state.Assumed = state.Assumed.With(operand.Assumed)
	}
	return state
}

func isBinary(program *Object) bool {
	return program != nil && program.Made != nil && len(program.Pieces) == 0 && program.Made.Name != "clLinkProgram"
}

// listKernels makes a program's kernels. Their order is the driver's, so only a single one has a known name.
func (s step) listKernels(out *Operand, room sym.Expr) (count sym.Expr) {
	program := s.op.Object("program")
	build := s.executable(program)
	if build == nil || build.Module == nil || !build.Module.Complete() {
		s.clobber(out.Expr, sym.Scale(room, s.word()))
		return s.answer(question{of: program, what: "kernel count"}, sym.Opaque, nil).Expr()
	}
	kernels := build.Module.Kernels()
	count = sym.Const(int64(len(kernels)))
	s.fillList(out.Expr, count, func(int64) sym.Expr {
		o := s.newObject(Kernel)
		o.Parent, o.Build = program, build
		if len(kernels) == 1 {
			o.setCandidates([]Candidate{{kernels[0], build}})
			s.noteKernel(o)
		}
		s.add(o, State{ArgsKnown: !s.argumentsOnly})
		return o.Symbol.Expr()
	})
	return count
}
