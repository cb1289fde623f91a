// Package gofront is the front end for Go: it translates packages to the IR.
package gofront

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/gofront/lower"
	"github.com/cllint/cllint/internal/ir"
)

// Analyzer gives the result of Lower and reports nothing, for those who analyse all packages together.
var Analyzer = &analysis.Analyzer{
	Name:       "cllintlower",
	Doc:        "translate a package to cllint's IR",
	Run:        func(pass *analysis.Pass) (any, error) { return Lower(pass), nil },
	ResultType: reflect.TypeFor[*driver.Lowered](),
}

// Lower translates a package. A known binding gives no code, since tables stand for it.
func Lower(pass *analysis.Pass) *driver.Lowered {
	if lower.IsBinding(pass.Pkg) || len(pass.Files) == 0 {
		return &driver.Lowered{}
	}
	result := lower.Package(pass)
	return &driver.Lowered{Units: []*ir.Unit{result.Unit}, Files: result.Files, Calls: result.Calls, Launches: result.Launches, Gaps: result.Gaps}
}
