package model

import (
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// namedKernel applies ir.NamedKernel. The rules see a clCreateKernel whose program is not known.
func (p *path) namedKernel(h Host, call Call) value.Value {
	p.calls++
	op := &Op{Name: "clCreateKernel", Func: clapi.Lookup("clCreateKernel"), Site: h.Site(), CallSite: &CallSite{Tested: true}, serial: p.calls}
	op.Site.Binding = call.For
	s := step{path: p, Host: h, op: op, origins: call.Origins}
	s.resolve([]Arg{{Value: value.Of(s.opaque())}, call.Args[0], {}})
	// The handle may be a number or point to a wrapper, so the program may do with it what it does with any unknown value.
	o := &Object{Kind: Kernel, Made: op, Symbol: s.Symbol(sym.Opaque, "")}
	asked := s.textWithOrigin(call.Args[0].Expr)
	name := asked.Bytes
	if name == "" || strings.Contains(name, source.Hole) {
		o.setCandidates(s.findUnnamed(o, name, s.originsOf(Result, Kernel)))
	} else {
		o.KernelName = name
		s.findRequested(o, s.text(call.Args[1].Expr), s.text(call.Args[2].Expr))
	}
	s.noteKernel(o)
	s.linkCreation(o, asked)
	// The function may keep its kernels: they are not the caller's to release, and may have arguments already.
	for _, earlier := range s.named {
		if earlier.KernelName == o.KernelName && len(s.state(earlier).Args) > 0 {
			s.forgetArgs(earlier)
		}
	}
	s.named = append(s.named, o)
	s.add(o, State{Borrowed: true, Lost: true, Assumed: call.Args[0].Assumed.With(call.Args[1].Assumed).With(call.Args[2].Assumed)})
	return value.Of(o.Symbol.Expr())
}

// findRequested gives a kernel its candidates, and its build if the file tells which that is.
func (s step) findRequested(o *Object, file, options string) {
	if s.session.options.Compiler == nil {
		return
	}
	request := launch.Request{Name: o.KernelName, File: file, Options: options, From: s.op.Span().File}
	builds := s.statedBuilds(request)
	candidates := kernelsIn(builds, request.Name)
	if len(candidates) == 0 && len(builds) == 1 && file != "" && builds[0].Module.Complete() {
		o.Build = builds[0]
		return
	}
	if len(candidates) == 0 {
		candidates = s.byName(Origin{Texts: []string{file}}, request.Name, true)
	}
	o.setCandidates(candidates)
}

// statedBuilds returns the programs in which the user's settings say that a kernel is looked for.
func (s step) statedBuilds(request launch.Request) (builds []*Build) {
	s.session.options.Compiler.Stated(request, func(program clc.Program, module launch.Module) {
		builds = append(builds, &Build{Program: program, Module: module, Executable: true, Assumed: evidence.OfText(program.Source)})
	})
	return builds
}

func kernelsIn(builds []*Build, name string) (candidates []Candidate) {
	for _, build := range builds {
		if kernel := build.kernel(name); kernel != nil {
			candidates = addCandidates(candidates, Candidate{kernel, build})
		}
	}
	return candidates
}

// SparingKernels implements Path.
func (p *path) SparingKernels(run func()) {
	p.sparesKernels = true
	defer func() { p.sparesKernels = false }()
	run()
}

// spared reports whether an object is a kernel that keeps its arguments although it escapes. It may have been released, so it is no leak.
func (p *path) spared(o *Object) bool {
	if !p.sparesKernels || o.Kind != Kernel {
		return false
	}
	if !p.state(o).Lost {
		p.change(o, func(state *State) { state.Lost, state.Borrowed = true, true })
	}
	return true
}

// inLauncher reports whether a site lies in a function whose launches are counted at its callers.
func (s *Session) inLauncher(site *Site) bool {
	for ; site != nil && s.options.IsLauncher != nil; site = site.Caller {
		if s.options.IsLauncher(site.Function) {
			return true
		}
	}
	return false
}
