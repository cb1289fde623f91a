package gocheck

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/project/pipeline"
)

var vetFinding = regexp.MustCompile(`(?m)^(\S+?):(\d+):\d+: [^\t].* \[([a-z0-9-]+)\]$`)

// agree fails unless go vet, run in dir, finds what check has found there.
func agree(t *testing.T, dir string, result *pipeline.Result) {
	t.Helper()
	var checked, vetted []string
	for _, f := range result.Findings {
		checked = append(checked, fmt.Sprintf("%s:%d %s", filepath.Base(f.Span.File), f.Span.Line, f.Rule))
	}
	out, _ := vet(t, dir, "./...")
	for _, match := range vetFinding.FindAllStringSubmatch(out, -1) {
		vetted = append(vetted, fmt.Sprintf("%s:%s %s", filepath.Base(match[1]), match[2], match[3]))
	}
	slices.Sort(checked)
	if slices.Sort(vetted); !slices.Equal(checked, vetted) {
		t.Errorf("check finds:\n%s\ngo vet says:\n%s", strings.Join(checked, "\n"), out)
	}
}

func TestCheckAndVetAgreeOnTheRuleTests(t *testing.T) {
	t.Setenv("CLLINT_VET_CACHE", "1") // each module is vetted once, so the standard library can be shared
	for _, name := range []string{"cgo", "dependency", "lookalike", "packages", "preamble", "relatives"} {
		t.Run(name, func(t *testing.T) {
			dir, err := filepath.Abs("../../../testdata/rules/golang/" + name)
			if err != nil {
				t.Fatal(err)
			}
			agree(t, dir, check(t, dir))
		})
	}
}
