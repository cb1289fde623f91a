package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/rules"
)

const shownFoldedLines = 30

// entries returns what the text lists: the worst findings first, and at the end one
// entry for each file's unchecked calls, so that they cannot bury the rest.
func entries(findings []finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	var listed []finding.Finding
	var files []string
	unchecked := map[string][]finding.Finding{}
	for _, f := range findings {
		if f.Rule != rules.UncheckedError {
			listed = append(listed, f)
			continue
		}
		if unchecked[f.Span.File] == nil {
			files = append(files, f.Span.File)
		}
		unchecked[f.Span.File] = append(unchecked[f.Span.File], f)
	}
	for _, file := range files {
		first := unchecked[file][0]
		first.Notes = slices.Concat(first.Notes, moreUnchecked(first, unchecked[file][1:]))
		listed = append(listed, first)
	}
	return listed
}

// moreUnchecked gives the lines of the other calls, in one note for each level and verdict.
func moreUnchecked(first finding.Finding, others []finding.Finding) (notes []finding.Step) {
	var labels []string
	lines := map[string][]string{}
	for _, f := range others {
		var label string
		if f.Severity != first.Severity {
			label = " at level " + f.Severity.String()
		}
		if f.Confirmation != nil {
			label += " (" + string(f.Confirmation.Verdict) + ")"
		}
		if lines[label] == nil {
			labels = append(labels, label)
		}
		lines[label] = append(lines[label], strconv.Itoa(int(f.Span.Line)))
	}
	for _, label := range labels {
		calls := Count(len(lines[label]), "more unchecked call", "more unchecked calls")
		notes = append(notes, finding.Step{Message: "this file has " + calls + label + ", on " + lineList(slices.Compact(lines[label]))})
	}
	return notes
}

func lineList(lines []string) string {
	switch {
	case len(lines) == 1:
		return "line " + lines[0]
	case len(lines) > shownFoldedLines:
		return "lines " + strings.Join(lines[:shownFoldedLines], ", ") + ", ...; --format json lists them all"
	}
	return "lines " + strings.Join(lines, ", ")
}
