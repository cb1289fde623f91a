package repro

import (
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
)

// A Probe is a sequence of OpenCL calls, with concrete arguments, whose last
// one a driver should refuse. The others make the objects that it needs.
type Probe struct {
	Calls []ProbeCall
}

// A ProbeCall is one call of a Probe.
type ProbeCall struct {
	Name string
	Args []ProbeArg
	// Result names the object that the call makes, for later calls; 0 for none.
	Result int
	// Program is the text of a clCreateProgramWithSource, or the options of a build.
	Program *clc.Program
}

// A ProbeArg is a number, an object, or a pointer to memory.
type ProbeArg struct {
	Int    int64
	Object int // the Result of an earlier call, ProbeDevice or ProbePlatform
	// Pointer is true if the argument points to memory that starts with Data,
	// or with the handles of Objects.
	Pointer bool
	Data    []byte
	Objects []int
}

// The objects that a probe finds ready.
const (
	ProbeDevice   = -1
	ProbePlatform = -2
)

// BuildProbe returns the probe that builds a program, or nil if not all of the program is known.
func BuildProbe(program clc.Program) *Probe {
	if !program.Source.Known() || strings.Contains(program.Options, source.Hole) || program.Partial || len(program.Linked)+len(program.Headers) > 0 {
		return nil
	}
	const context, made = 1, 2
	return &Probe{Calls: []ProbeCall{
		{Name: "clCreateContext", Result: context, Args: []ProbeArg{1: {Int: 1}, 2: {Pointer: true, Objects: []int{ProbeDevice}}, 5: {}}},
		{Name: "clCreateProgramWithSource", Result: made, Args: []ProbeArg{0: {Object: context}, 4: {}}, Program: &program},
		{Name: "clBuildProgram", Args: []ProbeArg{0: {Object: made}, 5: {}}, Program: &program},
	}}
}
