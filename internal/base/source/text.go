package source

import (
	"regexp"
	"sort"
	"strings"
)

// Hole stands in a Text for a stretch whose content and length are unknown.
const Hole = "\x1a"

// Fitting returns a pattern for the strings that a text with holes can stand for.
func Fitting(text string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(text, "?")), Hole, ".*") + "$")
}

// Text is a string value that remembers where its bytes were written, so that
// a finding in an embedded kernel lands inside the host's literal. It is immutable.
type Text struct {
	Bytes string
	Runs  []Run // sorted by Offset
}

// A Run maps the bytes from Offset up to the next run one to one onto a file.
// An escape sequence, which is longer in the file than in the text, ends a run.
type Run struct {
	Offset    int
	File      string // empty for bytes that were computed
	Line, Col int32
	Boundary  bool // a separately written literal, or a separate piece of a program, starts here
	Guessed   bool // that the build embeds these bytes of the file is an assumption
}

// FileText returns the whole content of a file as a Text.
func FileText(path, content string) Text {
	return Text{Bytes: content, Runs: []Run{{File: path, Line: 1, Col: 1}}}
}

// Known reports whether t has no holes.
func (t Text) Known() bool { return !strings.Contains(t.Bytes, Hole) }

// Span returns where the bytes from start up to end were written. It is not
// valid if they were computed.
func (t Text) Span(start, end int) Span {
	first := t.runAt(start)
	if first.File == "" {
		return Span{}
	}
	last := t.runAt(max(start, end-1))
	return first.span().To(last.span())
}

func (r Run) span() Span {
	return Span{File: r.File, Line: r.Line, Col: r.Col, EndLine: r.Line, EndCol: r.Col + 1}
}

// runAt returns the run that would start at offset.
func (t Text) runAt(offset int) Run {
	offset = min(offset, len(t.Bytes))
	i := sort.Search(len(t.Runs), func(i int) bool { return t.Runs[i].Offset > offset }) - 1
	if i < 0 {
		return Run{Offset: offset}
	}
	run := t.Runs[i]
	passed := t.Bytes[run.Offset:offset]
	if lineEnd := strings.LastIndexByte(passed, '\n'); lineEnd >= 0 {
		run.Line += int32(strings.Count(passed, "\n"))
		run.Col = int32(len(passed) - lineEnd)
	} else {
		run.Col += int32(len(passed))
	}
	run.Offset, run.Boundary = offset, run.Boundary && passed == ""
	return run
}

// Slice returns the bytes from start up to end, with their origins.
func (t Text) Slice(start, end int) Text {
	if start == 0 && end == len(t.Bytes) {
		return t
	}
	first := t.runAt(start)
	first.Offset = 0
	part := Text{Bytes: t.Bytes[start:end], Runs: []Run{first}}
	for _, run := range t.Runs {
		if start < run.Offset && run.Offset < end {
			run.Offset -= start
			part.Runs = append(part.Runs, run)
		}
	}
	return part
}

// Concat joins texts, keeping their origins.
func Concat(parts ...Text) Text {
	if len(parts) == 1 {
		return parts[0]
	}
	var bytes strings.Builder
	var runs []Run
	for _, part := range parts {
		if part.Bytes == "" {
			continue
		}
		if len(part.Runs) == 0 || part.Runs[0].Offset > 0 {
			runs = append(runs, Run{Offset: bytes.Len()})
		}
		for _, run := range part.Runs {
			run.Offset += bytes.Len()
			runs = append(runs, run)
		}
		bytes.WriteString(part.Bytes)
	}
	return Text{Bytes: bytes.String(), Runs: runs}
}
