package model

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/opencl/launch"
)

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
			kernel.Build = s.byName(module, kernel.KernelName)
			return
		}
	}
	if kernel.Build != nil || s.op.Site.FromMain {
		return // a program that this path built is not another entry point's
	}
	s.compileUnbuilt(kernel.KernelName)
	if build := s.session.onlyBuildOf(kernel.KernelName); build != nil {
		kernel.Build = s.byName(build.Module, kernel.KernelName)
	}
}

func (s step) byName(module launch.Module, name string) *Build {
	assumed := evidence.Assume(evidence.KernelName, s.op.Span(), "this is the project's kernel '%s', which was found by its name alone", name)
	return &Build{Module: module, Executable: true, Assumed: assumed}
}

// noteBuilt keeps a module for the entry points that make kernels from a program which they were given.
func (s step) noteBuilt(build *Build) {
	if !slices.ContainsFunc(s.session.built, func(b *Build) bool { return b.Module == build.Module }) {
		s.session.built = append(s.session.built, build)
	}
}

// noteSource keeps the text of a program, whose build may go through a handle that cannot be followed.
func (s step) noteSource(program *Object) {
	samePlace := func(other *Object) bool { return other.Created() == program.Created() }
	if !slices.ContainsFunc(s.session.sources, samePlace) {
		s.session.sources = append(s.session.sources, program)
	}
}

// compileUnbuilt compiles the programs that may define a kernel, unless a build that was seen does.
func (s step) compileUnbuilt(name string) {
	if slices.ContainsFunc(s.session.built, func(b *Build) bool { return b.kernel(name) != nil }) {
		return
	}
	for _, program := range s.session.sources {
		if slices.ContainsFunc(program.Pieces, func(p Piece) bool { return strings.Contains(p.Text.Bytes, name) }) {
			s.assumeBuilt(program)
		}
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
