package golangci_test

import (
	"slices"
	"testing"

	"github.com/golangci/plugin-module-register/register"

	"github.com/cllint/cllint/analyzers"
	_ "github.com/cllint/cllint/analyzers/golangci"
)

func TestPluginOffersTheAnalyzer(t *testing.T) {
	newPlugin, err := register.GetPlugin("cllint")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(nil)
	if err != nil {
		t.Fatal(err)
	}
	if offered, err := plugin.BuildAnalyzers(); err != nil || !slices.Contains(offered, analyzers.Analyzer) {
		t.Errorf("got %v, %v", offered, err)
	}
	if mode := plugin.GetLoadMode(); mode != register.LoadModeTypesInfo {
		t.Errorf("the load mode is %q, but the analyzer needs types", mode)
	}
}
