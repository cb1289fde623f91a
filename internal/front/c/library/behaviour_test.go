package library_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/clccheck"
)

// Each CHECK in the test programs gives a finding where its condition holds.
// Nothing else may be found, and nothing may be left out.
func TestModelsBehaveLikeTheLibraries(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.cpp")
	if err != nil || len(paths) == 0 {
		t.Fatal("no test programs", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			report, err := clccheck.Check(t.Context(), []string{path}, clccheck.Options{})
			if err != nil {
				t.Fatal(err)
			}
			certain := map[int]bool{}
			for _, found := range report.Findings {
				if found.Rule == "mem-flags" {
					certain[found.Start.Line] = true
				} else {
					t.Errorf("line %d: %s [%s]", found.Start.Line, found.Message, found.Rule)
				}
			}
			for _, gap := range report.Coverage.Gaps {
				t.Errorf("line %d: gap: %s", gap.Position.Line, gap.Message)
			}
			for i, line := range strings.Split(string(text), "\n") {
				if strings.Contains(line, "CHECK(") && !certain[i+1] {
					t.Errorf("line %d never holds: %s", i+1, strings.TrimSpace(line))
				}
			}
		})
	}
}
