package model

import (
	"strings"

	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

// Signature returns the declaration of a kernel object, or nil if it was not found.
func (o *Object) Signature() *launch.Kernel {
	if o.Build == nil || o.Build.Module == nil {
		return nil
	}
	for _, kernel := range o.Build.Module.Kernels() {
		if kernel.Name == o.KernelName {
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
}

func isBinary(program *Object) bool {
	return program != nil && program.Made != nil && len(program.Pieces) == 0 && program.Made.Name != "clLinkProgram"
}

// listKernels makes a program's kernels. Their order is the driver's, so only a single one is known.
func (s step) listKernels(out *Operand, room sym.Expr) (count sym.Expr) {
	program := s.op.Object("program")
	build := s.executable(program)
	count = s.answer(question{of: program, what: s.op.Name + "#"}, sym.Opaque, nil).Expr()
	if build != nil && build.Module != nil && build.Module.Complete() {
		count = sym.Const(int64(len(build.Module.Kernels())))
	}
	if !count.Equal(sym.Const(1)) {
		if !out.Is(0) {
			s.Clobber(out.Expr, sym.Mul(room, sym.Const(s.word())))
		}
		return count
	}
	s.fillList(out.Expr, count, func(int64) sym.Expr {
		o := s.newObject(Kernel)
		o.Parent, o.Build, o.KernelName = program, build, build.Module.Kernels()[0].Name
		s.add(o, State{ArgsKnown: true})
		return o.Symbol.Expr()
	})
	return count
}
