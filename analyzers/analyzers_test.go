package analyzers_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/cllint/cllint/analyzers"
)

func TestAnalyzer(t *testing.T) {
	results := analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), analyzers.Analyzer, "./...")
	for _, result := range results {
		for _, d := range result.Diagnostics {
			if !strings.HasSuffix(d.Message, " ["+d.Category+"]") {
				t.Errorf("%q has the category %q", d.Message, d.Category)
			}
		}
	}
}
