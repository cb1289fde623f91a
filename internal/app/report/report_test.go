package report

import (
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif" // for its copy of the schema
	"github.com/xeipuuv/gojsonschema"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

var update = flag.Bool("update", false, "rewrite the expected reports")

// sample has text that each format must take care to keep as text.
func sample(t *testing.T, format string) string {
	const path = "/project/src/a, b%.c"
	at := func(line, col, endCol int32) source.Span {
		return source.Span{File: path, Line: line, Col: col, EndLine: line, EndCol: endCol}
	}
	unchecked := func(line int32) finding.Finding {
		return finding.Finding{Rule: "unchecked-error", Severity: finding.Warning, Message: "clFinish is not checked", Span: at(line, 1, 9), Function: "main"}
	}
	r := finding.Report{
		Findings: []finding.Finding{{
			Rule: "use-after-unmap", Severity: finding.Error, Message: "'p' is read, 100% \x1b[2J <after>", Span: at(1, 13, 17), Function: "main",
			Notes: []finding.Step{{Span: at(2, 1, 9), Message: "unmapped here"}}, Help: "move the unmap",
			Fixes:        []finding.Fix{{Title: "Use q", Certain: true, Edits: []finding.Edit{{Span: at(1, 13, 14), Text: "q"}}}},
			Confirmation: &finding.Confirmation{Verdict: finding.Confirmed, Device: "cpu", Evidence: "first\n::error::second"},
		}, {
			Rule: "uninit-handle", Severity: finding.Warning, Message: "'q' is NULL", Span: at(2, 10, 11),
			Assumptions: evidence.Of(
				evidence.Assumption{Kind: evidence.Returns, Span: at(1, 2, 3), Message: "'die\x1b' returns"},
				evidence.Assumption{Kind: evidence.Branch, Message: "'GPU' is defined"}),
		}, unchecked(2), unchecked(3)},
		Coverage: finding.Coverage{Files: 1, Calls: 4, CallsAnalysed: 3, Launches: 1, Gaps: []finding.Gap{{Span: at(4, 1, 2), Cause: finding.NotUnderstood, Reason: "not understood"}}},
	}
	files := source.NewFiles("", map[string]string{path: "\t/*日本*/ p[i]; // \xe9\x07\r\nclFinish(q);\nclFinish(q);\n?"})
	var out strings.Builder
	if err := Write(&out, r, Options{Format: format, Dir: "/project", Files: files}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	for _, format := range []string{"text", "json", "github"} {
		path, got := filepath.Join("testdata", "sample."+format), sample(t, format)
		if *update {
			testtree.Write(t, path, got)
		}
		if got != testtree.Read(t, path) {
			t.Errorf("%s differs from:\n%s", path, got)
		}
	}
}

func TestSARIF(t *testing.T) {
	log := sample(t, "sarif")
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(officialSchema(t)), gojsonschema.NewStringLoader(log))
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range result.Errors() {
		t.Error(fault)
	}
	for _, want := range []string{
		`"uri": "src/a,%20b%25.c"`, `"startColumn": 9`, `"relatedLocations"`, `"insertedContent"`, `"cllint/v1"`, `"markdown"`, "not understood",
		`"kind": "returns"`, `"text": "this assumes that 'GPU' is defined"`, "declare it noreturn",
	} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
}

// officialSchema returns the OASIS schema of SARIF 2.1.0, which go-sarif holds in an unexported constant.
func officialSchema(t *testing.T) string {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(testtree.Read(t, filepath.Join(strings.TrimSpace(string(dir)), "schema.go")), "`")[1]
}

func TestExcerptOfALongLine(t *testing.T) {
	line := strings.Repeat("é", 500) + "bug" + strings.Repeat("é", 500)
	code, marks := excerpt(line, source.Span{Line: 1, Col: 1001, EndLine: 1, EndCol: 1004})
	if want := "..." + strings.Repeat("é", 30) + "bug" + strings.Repeat("é", 48) + "..."; code != want {
		t.Errorf("the excerpt is %q", code)
	}
	if want := strings.Repeat(" ", 33) + "^~~"; marks != want {
		t.Errorf("the marks are %q", marks)
	}
}

func TestNoTextBecomesACommand(t *testing.T) {
	const path = "/project/ ::warning::##[error]\x1b\u009b.c"
	at := source.Span{File: path, Line: 1, Col: 5, EndLine: 1, EndCol: 6}
	r := finding.Report{
		Findings: []finding.Finding{{Rule: "leak", Severity: finding.Error, Message: "'##vso[x]'", Span: at, Notes: []finding.Step{{Span: at, Message: "a\n\t::warning::b"}}}},
		Coverage: finding.Coverage{Gaps: []finding.Gap{{Span: at, Reason: "a\r::warning::b"}}},
	}
	obeyed := regexp.MustCompile(`(?m)^\s*::warning|##(vso)?\[|[\x1b\r\x{9b}]`)
	for _, format := range Formats {
		var out strings.Builder
		if err := Write(&out, r, Options{Format: format, Dir: "/project", Files: source.NewFiles("", map[string]string{path: "// ##[error]"})}); err != nil {
			t.Fatal(err)
		}
		if command := obeyed.FindString(out.String()); command != "" {
			t.Errorf("%s holds %q:\n%s", format, command, out.String())
		}
		var decoded struct{ Findings []struct{ File string } }
		if format == "json" && (json.Unmarshal([]byte(out.String()), &decoded) != nil || "/project/"+decoded.Findings[0].File != path) {
			t.Errorf("JSON changes the name: %+v", decoded)
		}
	}
}
