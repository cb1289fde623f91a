package policy

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// Marker starts a comment that suppresses findings.
const Marker = "cllint:ignore"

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
		inString := strings.Count(code, `"`)%2 != 0
		if !strings.Contains(names, ",") && strings.HasPrefix(line[len(code):], "//") && !inString {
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
	if standsAlone := strings.Trim(code, " \t\"") == ""; standsAlone {
		first++
		for first < len(lines)-1 && isCommentLine(lines[first]) {
			first++
		}
	}
	depth := 0
	for last = first; last < len(lines) && last < first+longestCall; last++ {
		if depth += openedBy(lines[last]); depth <= 0 {
			break
		}
	}
	// A comment that ends a call's last line speaks for the whole call.
	for start := first - 1; depth < 0 && start >= max(0, at-longestCall); start-- {
		if depth += openedBy(lines[start]); depth >= 0 {
			first = start
		}
	}
	return min(first, at), last
}

// openedBy returns how many more parentheses a line opens than it closes.
func openedBy(line string) int {
	code, _, _ := strings.Cut(line, "//")
	return strings.Count(code, "(") - strings.Count(code, ")")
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
