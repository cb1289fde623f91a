package report

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/rules"
)

const shownFoldedLines = 20

// foldUnchecked makes one entry of each function's unchecked calls, so that they cannot bury the errors.
func foldUnchecked(findings []finding.Finding) []finding.Finding {
	type function struct {
		file, name string
		level      finding.Severity
		verdict    finding.Verdict
		advice     string // only the first of an entry is shown, so all must assume the same
	}
	var folded []finding.Finding
	first, others := map[function]int{}, map[int][]string{}
	for _, f := range findings {
		if f.Rule == rules.UncheckedError {
			key := function{file: f.Span.File, name: f.Function, level: f.Severity, advice: finding.Finding{Assumptions: f.Assumptions}.Advice()}
			if f.Confirmation != nil {
				key.verdict = f.Confirmation.Verdict
			}
			if i, ok := first[key]; ok {
				others[i] = append(others[i], strconv.Itoa(int(f.Span.Line)))
				continue
			}
			first[key] = len(folded)
		}
		folded = append(folded, f)
	}
	for i, lines := range others {
		folded[i].Notes = append([]finding.Step{{Message: moreUnchecked(folded[i].Function, lines)}}, folded[i].Notes...)
	}
	return folded
}

func moreUnchecked(function string, lines []string) string {
	text := Count(len(lines), "more unchecked call", "more unchecked calls")
	if function != "" {
		text += " in '" + function + "'"
	}
	if len(lines) == 1 {
		return text + ", on line " + lines[0]
	}
	if len(lines) > shownFoldedLines {
		lines = append(lines[:shownFoldedLines], "...")
	}
	return text + ", on lines " + strings.Join(lines, ", ")
}
