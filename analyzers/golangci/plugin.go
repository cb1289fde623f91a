// Package golangci registers cllint as a module plugin of golangci-lint.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/analyzers"
)

func init() {
	register.Plugin("cllint", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
}

// plugin has no settings of its own: .cllint.toml holds them.
type plugin struct{}

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzers.Analyzer}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
