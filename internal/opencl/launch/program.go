// Package launch is what passes between the analyses of host and kernel: what the host
// knows of a program and a launch, and what a kernel compiler answers.
package launch

import (
	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
)

// A Compiler understands kernel text. It is safe for concurrent use.
type Compiler interface {
	// Compile never fails: what it cannot read is missing from the module.
	Compile(program clc.Program) Module
	// Defines reports whether the project has a kernel of that name.
	Defines(name string) bool
	// Names returns a name without holes as it is, and for another the kernels' names that it fits, if they are few.
	Names(pattern string) []string
	// Nearest returns the definitions of a name that a host file is most likely to mean. Hints may name their file.
	Nearest(name, from string, hints []string) []*Definition
	// Stated builds and visits the programs in which the user's settings say that a kernel is looked for.
	Stated(request Request, visit func(clc.Program, Module))
}

// A Request is a host's asking for a kernel by name.
type Request struct {
	Name string
	// File and Options are what a described function is given for the kernel's program, if anything.
	File, Options string
	// From and Hints are as for Nearest.
	From  string
	Hints []string
}

// A Definition is a place where a kernel is defined.
type Definition struct {
	Name string
	Span source.Span // of the name, in the file that the user edits
	// Checked is false for a definition that only lies near the checked paths.
	Checked bool
	// Compile returns the kernel as it is read with no host. The module is nil if
	// only the signature could be read, and the kernel is nil if not even that.
	Compile func() (Module, *Kernel)
}

// A Module is a compiled program.
type Module interface {
	// Kernels returns the kernels that were found, in source order.
	Kernels() []*Kernel
	// Complete reports whether the text was known and parsed, so that no other kernel can exist.
	Complete() bool
	// Uses returns what a launch does with each parameter.
	Uses(launch *Launch) []Use
	// Example returns a concrete instance of a launch, with ordinary data in its buffers, or nil.
	Example(launch *Launch) *repro.Witness
}

// A Kernel is a kernel's signature.
type Kernel struct {
	Name   string
	Span   source.Span
	Params []Param
	// Uncertain is true if the parameter list depends on text or options that are not known.
	Uncertain bool
	// RequiredGroup is reqd_work_group_size, or zeroes.
	RequiredGroup [3]int64
	// Needs works out what the kernel asks of a device. It may be nil.
	Needs func() Needs
	// Alternatives works out the Signatures of a kernel about which there is doubt. It may be nil.
	Alternatives func() []*Kernel
}

// Signatures returns each parameter list that the kernel can have under the macros that are not known.
// It is the kernel itself if that is certain, and empty if they cannot be listed. None is Uncertain.
// A parameter whose type is in doubt has a Type of size 0, and UnknownClass if its class is in doubt too.
func (k *Kernel) Signatures() []*Kernel {
	switch {
	case k.Alternatives != nil:
		return k.Alternatives()
	case k.Uncertain:
		return nil
	}
	return []*Kernel{k}
}

// Needs are what a kernel certainly asks of a device.
type Needs struct {
	LocalBytes int64 // of its own __local variables
	// Extensions holds, for each extension, the first code that needs it.
	Extensions []ExtensionUse
}

// An ExtensionUse is code that a device without the extension, or the feature of OpenCL C, cannot build.
type ExtensionUse struct {
	Extension string
	What      string // "double", "atom_add on long"
	Span      source.Span
}

// Class is what a parameter takes.
type Class uint8

// The classes.
const (
	UnknownClass Class = iota
	ByValue
	GlobalPointer
	ConstantPointer
	LocalPointer
	Image
	Sampler
	Pipe
	Queue
)

// A Param is a kernel parameter.
type Param struct {
	Name     string
	Spelling string // its declaration: "__global const float *in"
	Span     source.Span
	Class    Class
	Type     *ir.Type // of the value or, for a pointer, of an element, as the device lays it out
	Image    ImageUse // of an image
	// Followed are the pointer members of its elements that the kernel reads and never sets.
	Followed []string
}

// An ImageUse is how a kernel treats an image parameter.
type ImageUse struct {
	Type     string // "image2d_t"
	ReadOnly bool
	// Function is the one that reads or writes its pixels, such as "read_imagef", and
	// Span its first call. It is empty if there is none, or a choice of them.
	Function string
	Span     source.Span
}

// Use is what a launch does with the memory behind one parameter.
type Use struct {
	// MayRead and MayWrite are false only if no such access can happen.
	MayRead, MayWrite bool
	// Read and Write are valid if such an access is known to happen, and say where.
	Read, Write source.Span
	// ReadFirst is valid if an element is read, or updated, before the launch has written it.
	ReadFirst source.Span
	// Conditional is true if it only gets a result of the whole launch, and with ordinary data no work-item passes the test before the store.
	Conditional bool
}
