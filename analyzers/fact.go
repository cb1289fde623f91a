package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang"
)

// code is the fact of a package that has OpenCL or kernel text in reach. An
// analyzer gets no bodies of imported functions, and only the facts of direct
// imports, so it holds the IR of the package and of all such packages under it.
type code struct {
	Packages   []*golang.Package
	UsesOpenCL bool
	// Reported are the findings of those packages, which an importer that comes upon them again leaves alone.
	Reported []reported
}

type reported struct {
	Rule string
	Span source.Span
}

// AFact implements analysis.Fact.
func (*code) AFact() {}

func (*code) String() string { return "OpenCL code" }

func importedCode(pass *analysis.Pass) *code {
	all := new(code)
	for _, imported := range pass.Pkg.Imports() {
		var fact code
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		all.UsesOpenCL = all.UsesOpenCL || fact.UsesOpenCL
		for _, p := range fact.Packages {
			if !slices.ContainsFunc(all.Packages, func(earlier *golang.Package) bool { return earlier.Path == p.Path }) {
				all.Packages = append(all.Packages, p)
			}
		}
		for _, r := range fact.Reported {
			all.claim(r)
		}
	}
	return all
}

// claim records a finding, and reports whether it is new.
func (c *code) claim(key reported) bool {
	if slices.Contains(c.Reported, key) {
		return false
	}
	c.Reported = append(c.Reported, key)
	return true
}
