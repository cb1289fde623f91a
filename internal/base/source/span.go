// Package source holds positions, files and text that remembers where it was written.
package source

import (
	"cmp"
	"fmt"
)

// A Span is a range of a file. Lines and byte columns start at 1, and the end
// is exclusive. File is an absolute path. The zero Span is "nowhere".
type Span struct {
	File            string
	Line, Col       int32
	EndLine, EndCol int32
}

// IsValid reports whether s names a place.
func (s Span) IsValid() bool { return s.Line > 0 }

// To returns the span from the start of s to the end of last, or s if last does not follow it.
func (s Span) To(last Span) Span {
	if last.File == s.File && Compare(s, last) <= 0 {
		s.EndLine, s.EndCol = last.EndLine, last.EndCol
	}
	return s
}

// Contains reports whether another span starts within s.
func (s Span) Contains(other Span) bool {
	end := Span{File: s.File, Line: s.EndLine, Col: s.EndCol}
	return s.IsValid() && Compare(s, other) <= 0 && Compare(other, end) < 0
}

// SharesLine reports whether another span covers the line on which s starts.
func (s Span) SharesLine(other Span) bool {
	return s.File == other.File && other.Line <= s.Line && s.Line <= max(other.Line, other.EndLine)
}

func (s Span) String() string { return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Col) }

// Compare orders spans by their start.
func Compare(a, b Span) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// Closed returns s, made to end where it starts if it has no end.
func (s Span) Closed() Span {
	if s.EndLine < s.Line || s.EndLine == s.Line && s.EndCol < s.Col {
		s.EndLine, s.EndCol = s.Line, s.Col
	}
	return s
}
