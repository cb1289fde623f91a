package rules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A label is the case.json of a program that comes as a bad and a good twin.
type label struct {
	Expect []bug
	Forbid []string // rules that would be a wrong diagnosis
}

type bug struct {
	place
	Rules []string // any of them will do
	Also  []place
}

type place struct {
	File  string
	Lines []int32
}

// TestCases wants every bug of each bad twin, and silence and full coverage on each good one.
func TestCases(t *testing.T) {
	top := absolute(t, "../../testdata/cases")
	entries, err := os.ReadDir(top)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(top, entry.Name())
			if strings.HasPrefix(entry.Name(), "go-") {
				dir = withModules(t, dir)
			}
			checkGoodTwin(t, filepath.Join(dir, "good"))
			if l := readLabel(t, dir); len(l.Expect) > 0 {
				checkBadTwin(t, filepath.Join(dir, "bad"), l)
			}
		})
	}
}

// withModules returns a copy of a Go case in which each twin is a module.
func withModules(t *testing.T, dir string) string {
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	for _, twin := range []string{"bad", "good"} {
		testtree.Write(t, filepath.Join(copied, twin, "go.mod"), testtree.GoMod(t))
	}
	return copied
}

func readLabel(t *testing.T, dir string) (l label) {
	data, err := os.ReadFile(filepath.Join(dir, "case.json"))
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func checkGoodTwin(t *testing.T, dir string) {
	result := check(t, dir, nil)
	for _, got := range remarks(result) {
		if got.rule != "gap" {
			t.Errorf("good: unexpected %v", got)
		}
	}
	if c := result.Coverage; c.Calls == 0 || c.CallsAnalysed < c.Calls {
		t.Errorf("good: %d of %d calls analysed: %v", c.CallsAnalysed, c.Calls, c.Gaps[:min(3, len(c.Gaps))])
	}
}

func checkBadTwin(t *testing.T, dir string, l label) {
	result := check(t, dir, nil)
	for _, f := range result.Findings {
		if slices.Contains(l.Forbid, f.Rule) {
			t.Errorf("bad: wrong diagnosis at %v: %s [%s]", f.Span, f.Message, f.Rule)
		}
	}
	for _, b := range l.Expect {
		if !b.foundIn(result, dir) {
			t.Errorf("bad: missed %v at %s:%v", b.Rules, b.File, b.Lines)
		}
	}
}

func (b bug) foundIn(result *pipeline.Result, dir string) bool {
	accepted := func(step finding.Step) bool {
		return slices.ContainsFunc(append(b.Also, b.place), func(p place) bool {
			return filepath.Join(dir, p.File) == step.Span.File && slices.Contains(p.Lines, step.Span.Line)
		})
	}
	return slices.ContainsFunc(result.Findings, func(f finding.Finding) bool {
		return slices.Contains(b.Rules, f.Rule) && (accepted(finding.Step{Span: f.Span}) || slices.ContainsFunc(f.Notes, accepted))
	})
}
