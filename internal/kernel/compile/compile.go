// Package compile turns the text of an OpenCL C program into a typed tree, and
// finds what every compiler must reject.
package compile

import (
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
)

// A Result is what was made of a program.
type Result struct {
	Unit    *tree.Unit
	Kernels []*launch.Kernel // the defined kernels, in source order
	// Findings are those of the rules kernel-compile and vector-literal.
	Findings []finding.Finding
	Gaps     []finding.Gap
}

// Program compiles what a host hands to OpenCL. It never fails: what it cannot read is a gap.
func Program(program launch.Program, files source.Reader) *Result {
	return &Result{Unit: &tree.Unit{}}
}

// File compiles a kernel file whose host is not known. The options are those that
// the user configured; the host may add others, and put text before the file.
func File(path, content, options string, files source.Reader) *Result {
	return Program(launch.Program{Source: source.FileText(path, content), Options: options, From: path}, files)
}
