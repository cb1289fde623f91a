// Package analyzers checks Go programs that use OpenCL, through go/analysis.
//
// It knows raw cgo, github.com/jgillich/go-opencl with its forks, and
// github.com/go-gl/cl. The rules are those of the cllint command, and so are the
// configuration file and the suppression comments.
package analyzers

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/gofront"
	"github.com/cllint/cllint/internal/gofront/lower"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/rules"
)

// Analyzer reports the faults of a package, and of the kernels that it builds.
// A diagnostic's category is its rule's id.
var Analyzer = &analysis.Analyzer{
	Name:      "cllint",
	Doc:       "find bugs in the use of OpenCL, and in kernels\n\nRun 'cllint rules' for the list, and 'cllint explain RULE' for one of them.",
	Run:       run,
	FactTypes: []analysis.Fact{new(code)},
}

func run(pass *analysis.Pass) (any, error) {
	known := importedCode(pass)
	usesOpenCL := known.UsesOpenCL || lower.UsesOpenCL(pass.Pkg)
	if !usesOpenCL && !lower.HoldsKernels(pass.Files) {
		return nil, nil
	}
	lowered := gofront.Lower(pass)
	if len(lowered.Units) == 0 {
		return nil, nil
	}
	known.Units, known.UsesOpenCL = slices.Concat(lowered.Units, known.Units), usesOpenCL
	defer pass.ExportPackageFact(known)
	if !usesOpenCL {
		return nil, nil // its kernels are checked with the options of the package that builds them
	}
	lowered.Linker = ir.NewIndex(known.Units)
	dir := filepath.Dir(lowered.Units[0].Path)
	settings, err := config.Find(dir)
	if err != nil {
		return nil, err
	}
	result, err := driver.CheckPackage(context.Background(), dir, lowered, settings)
	if err != nil {
		return nil, err
	}
	r := newReporter(pass)
	for _, f := range result.Findings {
		// In a library, a comment may be there for a finding that only an importer brings about.
		premature := f.Rule == rules.UnusedSuppression && pass.Pkg.Name() != "main"
		if !premature && known.claim(reported{Rule: f.Rule, Span: f.Span}) {
			pass.Report(r.diagnostic(f))
		}
	}
	return nil, errors.Join(result.Failures...)
}
