package policy

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

// A suppression is one rule named by one comment.
type suppression struct {
	rule        string
	span        source.Span // from the marker to the end of the rules
	comment     source.Span // what to delete to remove it; not valid if more than this would go
	wholeFile   bool
	first, last int32 // the lines it covers
	used        bool
}

func (s *suppression) covers(rule string, line int32) bool {
	return s.rule == rule && (s.wholeFile || s.first <= line && line <= s.last)
}

// unused returns the finding for a suppression that suppressed nothing.
func (s *suppression) unused() finding.Finding {
	f := finding.Finding{Rule: rules.UnusedSuppression, Severity: finding.Warning, Span: s.span}
	switch err := config.OneOf("rule", s.rule, rules.IDs()); {
	case s.rule == "":
		f.Message, f.Help = "this comment names no rule, so it suppresses nothing", "write '"+Marker+" RULE reason'"
	case err != nil:
		f.Message = "this comment suppresses nothing: " + err.Error()
	default:
		f.Message, f.Help = fmt.Sprintf("there is no '%s' finding here to suppress", s.rule), "remove the comment"
		if s.comment.IsValid() {
			f.Fixes = []finding.Fix{{Title: "Remove the comment", Edits: []finding.Edit{{Span: s.comment}}}}
		}
	}
	return f
}

// suppressions holds the comments of the files that were asked about.
type suppressions struct {
	files  source.Reader
	byFile map[string][]*suppression
}

func (s *suppressions) in(path string) []*suppression {
	list, ok := s.byFile[path]
	if !ok {
		content, _ := s.files.Read(path) // a file that cannot be read suppresses nothing
		list = parseSuppressions(path, content)
		s.byFile[path] = list
	}
	return list
}

// suppress reports whether a comment covers the finding. One at a note counts too,
// so that a fault inside a shared helper can be accepted for one caller.
func (s *suppressions) suppress(f finding.Finding) bool {
	suppressed := false
	for i, step := range slices.Concat([]finding.Step{{Span: f.Span}}, f.Notes) {
		for _, candidate := range s.in(step.Span.File) {
			named := candidate.covers(f.Rule, step.Span.Line) || f.FormerRule != "" && candidate.covers(f.FormerRule, step.Span.Line)
			if named && (i == 0 || !candidate.wholeFile || step.Span == f.Within.Span) {
				candidate.used, suppressed = true, true
			}
		}
	}
	return suppressed
}
