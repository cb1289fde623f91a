// Package golangci registers cllint as a module plugin of golangci-lint.
package golangci

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/analyzers"
	"github.com/cllint/cllint/internal/front/golang/lower"
)

func init() {
	register.Plugin("cllint", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
}

// plugin has no settings of its own: .cllint.toml holds them.
type plugin struct{}

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	adapted := *analyzers.Analyzer
	adapted.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) { pass.Report(adapt(pass, d)) }
		return analyzers.Analyzer.Run(&inner)
	}
	return []*analysis.Analyzer{&adapted}, nil
}

// adapt suits a diagnostic to golangci-lint, which drops one that is not in a Go
// file, and counts each related place as an issue of its own.
func adapt(pass *analysis.Pass, d analysis.Diagnostic) analysis.Diagnostic {
	inGo := func(pos token.Pos) bool { return lower.IsUsersGoFile(pass.Fset.Position(pos).Filename) }
	if at := pass.Fset.Position(d.Pos); !inGo(d.Pos) {
		var places []token.Pos
		for _, related := range d.Related {
			places = append(places, related.Pos)
		}
		for _, file := range pass.Files {
			places = append(places, file.Name.Pos())
		}
		d.Message = fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.Filename), at.Line, at.Column, d.Message)
		d.Pos, d.End, d.SuggestedFixes = places[max(0, slices.IndexFunc(places, inGo))], token.NoPos, nil
	}
	d.Related = nil
	return d
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
