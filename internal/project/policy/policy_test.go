package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
)

// leaks returns a finding for each line of text that holds "BUG".
func leaks(path, text string) ([]finding.Finding, source.Reader) {
	var findings []finding.Finding
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, "BUG") {
			findings = append(findings, finding.Finding{Rule: "leak", Severity: finding.Warning, Span: source.Span{File: path, Line: int32(i + 1), Col: 1}})
		}
	}
	return findings, source.NewFiles("", map[string]string{path: text})
}

func list(findings []finding.Finding) string {
	var items []string
	for _, f := range findings {
		items = append(items, fmt.Sprintf("%d:%s", f.Span.Line, f.Rule))
	}
	return strings.Join(items, " ")
}

func TestSuppressions(t *testing.T) {
	for text, want := range map[string]string{
		"BUG // cllint:ignore leak why\nBUG":                       "2:leak",
		"  /* cllint:ignore leak*/\r\n// more\r\nBUG\r\nBUG":       "4:leak",
		"// cllint:ignore leak\nf(a,\n  BUG);\nBUG":                "4:leak",
		"BUG\nf(BUG,\n  b); // cllint:ignore leak":                 "1:leak",
		"\"// cllint:ignore leak\\n\"\n\"BUG\\n\"":                 "",
		"BUG\nBUG\n//cllint:ignore-file leak: by design":           "",
		"BUG // cllint:ignore profiling,leak":                      "1:unused-suppression",
		"// cllint:ignore leak\n\nBUG":                             "1:unused-suppression 3:leak",
		"BUG // cllint:ignore":                                     "1:leak 1:unused-suppression",
		"puts(\"cllint:ignore leak\"); BUG":                        "1:leak",
		"x; // cllint:ignore call-failed only a run can show this": "",
		"// cllint:ignore leak":                                    "1:unused-suppression",
	} {
		findings, files := leaks("a.c", text)
		if got := list(Apply(findings, []string{"a.c"}, &config.Config{}, files)); got != want {
			t.Errorf("%q leaves %q, want %q", text, got, want)
		}
	}
}

func TestLevels(t *testing.T) {
	findings, files := leaks("a.c", "BUG\nBUG")
	findings[1].Severity = finding.Note
	raised := Apply(findings, nil, &config.Config{Levels: map[string]finding.Severity{"leak": finding.Error}}, files)
	if len(raised) != 1 || raised[0].Severity != finding.Error {
		t.Errorf("raising the rule gives %+v, want one error", raised)
	}
	for want, c := range map[string]config.Config{
		"1:leak 2:leak": {Level: finding.Note, Select: []string{"leak"}},
		"":              {Level: finding.Note, Select: []string{"profiling"}},
	} {
		if got := list(Apply(findings, nil, &c, files)); got != want {
			t.Errorf("%+v leaves %q, want %q", c, got, want)
		}
	}
}

func TestBaselineSurvivesMovedLines(t *testing.T) {
	dir := t.TempDir()
	path, code := filepath.Join(dir, "base.json"), filepath.Join(dir, "a.c")
	findings, files := leaks(code, "BUG(1);\nBUG(2);")
	baseline := stored(t, path, findings, files)
	if got, want := list(baseline.Filter(leaks(code, "\n\tBUG( 2 );\r\nBUG(3);\nBUG(1);\nBUG(1);"))), "3:leak 5:leak"; got != want {
		t.Errorf("the new findings are %q, want %q", got, want)
	}
}

func TestBaselineKnowsAFileByAnAwkwardName(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "base.json")
	findings, files := leaks(filepath.Join(dir, "caf\xe9.c"), "BUG")
	baseline := stored(t, path, findings, files)
	for _, folder := range []string{dir, link} {
		if got := list(baseline.Filter(leaks(filepath.Join(folder, "caf\xe9.c"), "BUG"))); got != "" {
			t.Errorf("in %s, %q is new", folder, got)
		}
	}
}

func TestBadBaselines(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"version\": 3, \"other\": 1}":                          ":2: unknown baseline version 3; this cllint reads versions 1 to 2",
		"{\"version\": 1,\n\"findings\": [{\n\"rule\": \"laek\"}]}": `:3: unknown rule "laek"; did you mean "leak"?`,
		"{\"version\": 1,\n\"finding\": []}":                        `:2: unknown key "finding"; did you mean "findings"?`,
		"{\n\"version\": \"1\"}":                                    ":2: version cannot be a JSON string",
		"[]":                                                        ":1: a baseline cannot be a JSON array",
		"{}":                                                        `:1: not a baseline`,
		"{\n\n<<<<<<< HEAD":                                         ":3: invalid character",
	} {
		_, err := LoadBaseline(filepath.Join(testtree.New(t, map[string]string{"base.json": text}), "base.json"))
		if err == nil || !strings.Contains(err.Error(), "base.json"+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func stored(t *testing.T, path string, findings []finding.Finding, files source.Reader) *Baseline {
	baseline := NewBaseline(path)
	baseline.Update(findings, files, Extent{})
	if err := baseline.Save(); err != nil {
		t.Fatal(err)
	}
	baseline, err := LoadBaseline(path)
	if err != nil {
		t.Fatal(err)
	}
	return baseline
}
