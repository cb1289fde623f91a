package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/source"
)

// Marker starts a comment that suppresses findings.
const Marker = "cllint:ignore"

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
	switch err := config.CheckRules(s.rule); {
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

// parseSuppressions finds the comments in a file of any of the languages. They may also
// stand inside a string that holds a kernel, so lines are searched, not tokens.
func parseSuppressions(path, content string) []*suppression {
	if !strings.Contains(content, Marker) {
		return nil
	}
	var all []*suppression
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		before, after, found := strings.Cut(line, Marker)
		code, isComment := cutCommentStart(before)
		if !found || !isComment {
			continue
		}
		after, wholeFile := strings.CutPrefix(after, "-file")
		names := firstWord(after)
		end := len(line) - len(after) + strings.Index(after, names) + len(names)
		s := suppression{span: lineSpan(path, i, len(before), end), wholeFile: wholeFile}
		first, last := coveredLines(lines, i, code)
		s.first, s.last = int32(first+1), int32(last+1)
		if !strings.Contains(names, ",") && strings.HasPrefix(line[len(code):], "//") && strings.Count(code, `"`)%2 == 0 {
			s.comment = commentSpan(path, i, line, code)
		}
		for name := range strings.SplitSeq(names, ",") {
			s.rule = name
			all = append(all, new(s))
		}
	}
	return all
}

// cutCommentStart returns the text before a comment that opens at the end of text.
func cutCommentStart(text string) (code string, ok bool) {
	text = strings.TrimRight(text, " \t")
	if code, ok = strings.CutSuffix(text, "//"); ok {
		return strings.TrimRight(code, "/"), true
	}
	return strings.CutSuffix(text, "/*")
}

func firstWord(text string) string {
	text = strings.TrimLeft(text, " \t")
	if end := strings.IndexAny(text, " \t\r:*\\\""); end >= 0 {
		text = text[:end]
	}
	return strings.TrimSuffix(text, ",")
}

// coveredLines returns the indexes of the lines that the comment on line at applies to: its own
// line if code precedes it, else the next code, and in both cases the rest of a call that spans lines.
func coveredLines(lines []string, at int, code string) (first, last int) {
	const longestCall = 20
	first = at
	if strings.Trim(code, " \t\"") == "" {
		for first++; first < len(lines)-1 && isCommentLine(lines[first]); {
			first++
		}
	}
	depth := 0
	for last = first; last < len(lines) && last < first+longestCall; last++ {
		text, _, _ := strings.Cut(lines[last], "//")
		if depth += strings.Count(text, "(") - strings.Count(text, ")"); depth <= 0 {
			break
		}
	}
	// A comment that ends a call's last line speaks for the whole call.
	for start := first - 1; depth < 0 && start >= max(0, at-longestCall); start-- {
		text, _, _ := strings.Cut(lines[start], "//")
		if depth += strings.Count(text, "(") - strings.Count(text, ")"); depth >= 0 {
			first = start
		}
	}
	return min(first, at), last
}

func isCommentLine(line string) bool {
	line = strings.Trim(line, " \t\r\"")
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") && strings.HasSuffix(line, "*/")
}

func lineSpan(path string, index, start, end int) source.Span {
	return source.Span{File: path, Line: int32(index + 1), Col: int32(start + 1), EndLine: int32(index + 1), EndCol: int32(end + 1)}
}

func commentSpan(path string, index int, line, code string) source.Span {
	kept := strings.TrimRight(code, " \t")
	span := lineSpan(path, index, len(kept), len(strings.TrimSuffix(line, "\r")))
	if kept == "" {
		span.EndLine, span.EndCol = span.Line+1, 1
	}
	return span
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
			if candidate.covers(f.Rule, step.Span.Line) && (i == 0 || !candidate.wholeFile) {
				candidate.used, suppressed = true, true
			}
		}
	}
	return suppressed
}
