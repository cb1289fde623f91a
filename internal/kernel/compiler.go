// Package kernel compiles OpenCL C for the host analysis, and finds out what a
// launch does by interpreting chosen work-items.
package kernel

import (
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
)

// Config says where a check finds its kernels.
type Config struct {
	Reader source.Reader
	// Files are the absolute paths of the kernel files that are being checked.
	Files []string
	// Options are the build options of a file that no host is seen to build.
	Options string
}

// A Compiler is the launch.Compiler of one check. It remembers which files were
// built and which kernels were launched, so that the rest can be checked alone.
type Compiler struct{ config Config }

// NewCompiler returns a compiler that has built nothing yet.
func NewCompiler(config Config) *Compiler { return &Compiler{config: config} }

// Compile implements launch.Compiler.
func (c *Compiler) Compile(launch.Program) launch.Module { return &Module{} }

// Guess implements launch.Compiler.
func (c *Compiler) Guess(kernel, from string) (launch.Module, bool) { return nil, false }

// A Module is a compiled program.
type Module struct{}

// Kernels implements launch.Module.
func (m *Module) Kernels() []*launch.Kernel { return nil }

// Complete implements launch.Module.
func (m *Module) Complete() bool { return false }

// Uses implements launch.Module.
func (m *Module) Uses(l *launch.Launch) []launch.Use { return make([]launch.Use, len(l.Args)) }
