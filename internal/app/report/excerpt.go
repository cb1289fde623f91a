package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

const (
	excerptBytes = 160 // of a longer line, only this much is shown
	leadBytes    = 60  // of which this much before the finding
)

// excerpt returns a line of code as it can be shown, and the marks that go under span.
func excerpt(line string, span source.Span) (code, marks string) {
	start := runeStart(line, int(span.Col)-1)
	end := len(strings.TrimRight(line, " \t"))
	if span.EndLine <= span.Line {
		end = int(span.EndCol) - 1
	}
	end = runeStart(line, max(start, end))

	from, to := 0, len(line)
	var cutBefore, cutAfter string
	if len(line) > excerptBytes {
		if from = runeStart(line, start-leadBytes); from > 0 {
			cutBefore = "..."
		}
		if to = runeStart(line, from+excerptBytes); to < len(line) {
			cutAfter, end = "...", min(end, to)
		}
	}
	before, marked := cutBefore+finding.Printable(line[from:start]), finding.Printable(line[start:end])
	code = strings.TrimRight(before+marked+finding.Printable(line[end:to])+cutAfter, " ")
	if span.Col == 0 {
		return code, ""
	}
	return code, strings.Repeat(" ", columns(before)) + "^" + strings.Repeat("~", max(columns(marked)-1, 0))
}

// runeStart returns the nearest offset in line, at or before offset, at which a character starts.
func runeStart(line string, offset int) int {
	offset = min(max(offset, 0), len(line))
	for back := 0; back < utf8.UTFMax && back <= offset && offset < len(line); back++ {
		if _, size := utf8.DecodeRuneInString(line[offset-back:]); size > back && utf8.RuneStart(line[offset-back]) {
			return offset - back
		}
	}
	return offset
}

// columns returns the width of printable text on a terminal.
func columns(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		case !unicode.Is(unicode.Mn, r):
			total++
		}
	}
	return total
}
