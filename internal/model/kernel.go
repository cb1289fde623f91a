package model

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

// Signature returns the declaration of a kernel object, or nil if it was not found.
func (o *Object) Signature() *launch.Kernel { return o.Build.kernel(o.KernelName) }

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
		o.Parent, o.KernelName, o.Build = original.Parent, original.KernelName, original.Build
		state := s.state(original)
		return State{Args: state.Args, ArgsKnown: state.ArgsKnown}
	}
	o.Parent = s.op.Object("program")
	o.Build = s.executable(o.Parent)
	if name := s.text(s.op.Value("kernel_name")); !strings.Contains(name, source.Hole) {
		o.KernelName = name
		s.guess(o)
		s.session.link(s.op, o, -1)
	}
	return State{ArgsKnown: true}
}

// guess looks for a kernel by its name where the program's text is not known.
func (s step) guess(kernel *Object) {
	compiler := s.session.options.Compiler
	if compiler == nil || kernel.KernelName == "" || kernel.Signature() != nil || isBinary(kernel.Parent) {
		return
	}
	if build := kernel.Build; build != nil && build.Module != nil && build.Program.Source.Known() {
		return
	}
	for site := s.op.Site; site != nil; site = site.Caller {
		if module, ok := compiler.Guess(kernel.KernelName, site.Span.File); ok {
			kernel.Build = &Build{Module: module, Executable: true, Guessed: true}
			return
		}
	}
	if kernel.Build != nil || s.op.Site.FromMain {
		return // a program that this path built is not another entry point's
	}
	if build := s.session.onlyBuildOf(kernel.KernelName); build != nil {
		kernel.Build = &Build{Module: build.Module, Executable: true, Guessed: true}
	}
}

// noteBuilt keeps a module for the entry points that make kernels from a program which they were given.
func (s step) noteBuilt(build *Build) {
	if !slices.ContainsFunc(s.session.built, func(b *Build) bool { return b.Module == build.Module }) {
		s.session.built = append(s.session.built, build)
	}
}

// onlyBuildOf returns the first build with a kernel of that name, unless another has a different one.
func (s *Session) onlyBuildOf(name string) (found *Build) {
	for _, build := range s.built {
		switch kernel := build.kernel(name); {
		case kernel == nil:
		case found == nil:
			found = build
		case found.kernel(name).Span != kernel.Span:
			return nil
		}
	}
	return found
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
			o.KernelName = kernels[0].Name
		}
		s.add(o, State{ArgsKnown: true})
		return o.Symbol.Expr()
	})
	return count
}
