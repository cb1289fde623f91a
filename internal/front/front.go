// Package front holds what the front ends, which turn text into IR, hand to the rest of cllint.
package front

import (
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
)

// A Result is lowered code: a C or C++ file, or a Go package with its C.
type Result struct {
	Units []*ir.Unit
	// Calls holds the NameSpan of each OpenCL call site, and Launches those of them that run a kernel.
	// The sites in C and C++ files are not among them: prescan finds those in every #if branch.
	Calls, Launches []source.Span
	Gaps            []finding.Gap
}

// Add joins other code to r.
func (r *Result) Add(other Result) {
	r.Units, r.Gaps = append(r.Units, other.Units...), append(r.Gaps, other.Gaps...)
	r.Calls, r.Launches = append(r.Calls, other.Calls...), append(r.Launches, other.Launches...)
}

// A Program is code that is analysed together. Its linker may give other code.
type Program struct {
	Result
	Linker ir.Linker
	// Indirect are the Calls of a dependency that only hand work to a closure or a goroutine.
	Indirect []source.Span
	// Dependencies is the code from other people's modules, as if it were the user's. It lies in DependencyDirs.
	Dependencies   []*ir.Unit
	DependencyDirs []string
}

// InDependency reports whether a file belongs to a dependency. A module may lie inside the folder of one that it requires.
func (p *Program) InDependency(path string) bool {
	return slices.ContainsFunc(p.DependencyDirs, func(dir string) bool {
		return source.Within(path, dir) && !slices.ContainsFunc(p.Units, func(u *ir.Unit) bool {
			own := filepath.Dir(u.Path)
			return source.Within(own, dir) && source.Within(path, own)
		})
	})
}
