package rules_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A condition is a function of a file in testdata/rules/conditions, under a comment that starts with an error code.
type condition struct {
	code        string
	first, last int32 // lines
}

func readConditions(t *testing.T, path string) (conditions []condition) {
	heading := regexp.MustCompile(`^// (CL_\w+): `)
	for i, line := range strings.Split(testtree.Read(t, path), "\n") {
		if match := heading.FindStringSubmatch(line); match != nil {
			conditions = append(conditions, condition{code: match[1], first: int32(i + 1)})
		} else if n := len(conditions); line == "}" && n > 0 && conditions[n-1].last == 0 {
			conditions[n-1].last = int32(i + 1)
		}
	}
	return conditions
}

// TestEachErrorConditionHasAFinding wants an error or a warning for each, and their counts in the manual.
func TestEachErrorConditionHasAFinding(t *testing.T) {
	manual := testtree.Read(t, "../../docs/error-conditions.md")
	paths, err := filepath.Glob(absolute(t, "../../testdata/rules/conditions/*.c"))
	if rows := strings.Count(manual, "\n| `cl"); err != nil || len(paths) != rows || rows == 0 {
		t.Fatalf("%d files for the %d calls of the manual: %v", len(paths), rows, err)
	}
	total := 0
	for _, path := range paths {
		call, conditions := strings.TrimSuffix(filepath.Base(path), ".c"), readConditions(t, path)
		total += len(conditions)
		if !regexp.MustCompile(fmt.Sprintf("\n\\| `%s` \\| \\d+ \\| %d \\|", call, len(conditions))).MatchString(manual) {
			t.Errorf("the manual does not give %d conditions for %s", len(conditions), call)
		}
		findings := check(t, path, shortTestSettings(t, path, func(string) bool { return false })).Findings
		for _, c := range conditions {
			if code := clapi.LookupConstant(c.code); code == nil || code.Family != clapi.ErrorCodes {
				t.Errorf("%s:%d: %s is no error code", call, c.first, c.code)
			}
			if !slices.ContainsFunc(findings, func(f finding.Finding) bool {
				return f.Span.File == path && c.first < f.Span.Line && f.Span.Line < c.last && f.Severity != finding.Note
			}) {
				t.Errorf("%s:%d: no finding for %s", call, c.first, c.code)
			}
		}
	}
	if !strings.Contains(manual, fmt.Sprintf("all %d ", total)) {
		t.Errorf("the manual does not give the total of %d", total)
	}
}
