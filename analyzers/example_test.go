package analyzers_test

import (
	"fmt"
	"log"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/analyzers"
)

// The analyzer passes facts from package to package, so a driver needs the syntax of the imports too.
func Example() {
	loaded, err := packages.Load(&packages.Config{Dir: "testdata", Mode: packages.LoadAllSyntax}, "./app")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzers.Analyzer}, loaded, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range graph.Roots {
		for _, d := range action.Diagnostics {
			at := action.Package.Fset.Position(d.Pos)
			fmt.Printf("%s:%d: %s\n", filepath.Base(at.Filename), at.Line, d.Category)
		}
	}
	// Output:
	// app.go:16: buffer-range
	// app.go:24: size-unit
}
