// Package lower turns the syntax trees of C and C++ host code into IR.
package lower

import (
	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/pp"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/target"
)

// Options are the settings of a project.
type Options struct {
	Target *target.ABI // nil for this machine
	// Wrappers maps the names of a project's own functions to the OpenCL calls that they stand for.
	Wrappers map[string]string
}

// Unit lowers the tree that was parsed from a preprocessed unit.
func Unit(pre *pp.Result, file *ast.File, opts Options) *ir.Unit {
	return &ir.Unit{Path: pre.Files[0].Path}
}
