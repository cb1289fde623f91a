package model

import (
	"strings"

	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A Build is one build, compilation or link of a program. It does not change.
type Build struct {
	Op      *Op     // nil if the module was found by a kernel's name
	Object  *Object // the program; nil likewise
	Program launch.Program
	// Module is nil for a binary, and without a compiler.
	Module launch.Module
	// Executable is false for a compilation or library, which has yet to be linked.
	Executable bool
	// Guessed is true if the text was found by a kernel's name alone, so that findings are warnings.
	Guessed bool
}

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

// A Binding is the value that was set for one kernel argument. It does not change.
type Binding struct {
	// Op is the call. It is nil if paths that set different values have merged,
	// and then nothing else is known but the Index.
	Op    *Op
	Index int         // -1 if not known
	Size  value.Value // arg_size
	// Pointer is arg_value: the address of the value, NULL, or an SVM pointer.
	Pointer *Operand
	SVM     bool // set by clSetKernelArgSVMPointer
	// Value is the scalar behind Pointer, if Loaded is true: Size was 1, 2, 4 or 8.
	Value  value.Value
	Loaded bool
	Fields map[int64]sym.Expr // the integer members of a struct or vector, by offset
	Object *Object            // the memory object, SVM allocation, sampler or queue, if it is one
}

// Name returns the host's name for the value, without quotes.
func (b *Binding) Name() string {
	if b.Object != nil && b.Object.Symbol.Name != "" {
		return b.Object.Symbol.Name
	}
	if b.Pointer == nil {
		return ""
	}
	text := b.Pointer.Text
	return text[strings.LastIndexByte(text, '&')+1:]
}

// A Launch is a launch with what the host knows of it. Module and Kernel are nil
// if the kernel's text was not found, and Args is empty then.
type Launch struct {
	launch.Launch
	Op      *Op
	Object  *Object  // the kernel
	Command *Command // its Memory is filled in after the Launch hooks

	uses []launch.Use
}

// Uses returns what the launch does with each parameter, or nil if Kernel is nil.
func (l *Launch) Uses() []launch.Use {
	if l.uses == nil && l.Kernel != nil {
		l.uses = l.Module.Uses(&l.Launch)
	}
	return l.uses
}
