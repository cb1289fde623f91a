// Package engine runs IR programs abstractly, path by path, and tells the OpenCL
// model what they do.
package engine

import (
	"context"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/source"
)

// Options are what a run needs beside the program.
type Options struct {
	Linker ir.Linker
	Files  source.Reader
	// NewPath makes the OpenCL state in which an entry point starts.
	NewPath func() model.Path
	// PointerSize is the target's, in bytes; 0 means 8.
	PointerSize int64
}

// Result says how much of the program the engine saw.
type Result struct {
	// Reached holds the NameSpan of each call that was made to OpenCL or to a function with a body.
	Reached map[source.Span]bool
	Gaps    []finding.Gap
}

// Run analyses the units: from each main, then from each function that leads to
// OpenCL and was not reached, then whatever OpenCL code is left. Other units
// are entered only when called. Runs that share no model session may be concurrent.
func Run(ctx context.Context, units []*ir.Unit, options Options) Result {
	return Result{}
}
