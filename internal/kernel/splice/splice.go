// Package splice finds where the pieces of an embedded program join differently
// from how they look: the host file shows a line break, and the text has none.
package splice

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// Kind is what goes wrong at the boundary between two pieces.
type Kind uint8

// The kinds.
const (
	Glued     Kind = iota // two words become one
	Comment               // a // comment runs on into code
	Directive             // a directive runs on into code
	Buried                // a directive does not start its line
)

// A Fault is a boundary that needs a space or a newline.
type Fault struct {
	Kind Kind
	// Offset is the boundary. Start and End enclose the glued words, or what lies before
	// the boundary of the comment or directive, or the name of the buried directive.
	Offset, Start, End int
	// MayBeMeant is true if the text reads as a comment that is written in pieces, and a newline ends it.
	MayBeMeant bool
}

// Faults returns the faults of a text in order. After each, the text is read as if it had been mended.
func Faults(text source.Text) []Fault {
	s := scanner{origins: text, text: text.Bytes, boundaries: boundaries(text)}
	if len(s.boundaries) == 0 {
		return nil
	}
	for start := 0; start < len(s.text); {
		start = s.line(start)
	}
	return s.faults
}

// boundaries returns the offsets at which the text goes on from another literal or line, without a newline.
func boundaries(text source.Text) []int {
	var offsets []int
	for _, run := range text.Runs {
		at := run.Offset
		if at == 0 || at >= len(text.Bytes) || text.Bytes[at-1] == '\n' || text.Bytes[at] == '\n' || run.File == "" {
			continue
		}
		if before := text.Span(at-1, at); run.Boundary || before.IsValid() && (before.File != run.File || before.Line != run.Line) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

type scanner struct {
	origins    source.Text
	text       string
	boundaries []int
	faults     []Fault
}

func (s *scanner) isBoundary(offset int) bool {
	_, found := slices.BinarySearch(s.boundaries, offset)
	return found
}

// until returns where the next closer is, or the end of the text.
func (s *scanner) until(from int, closer string) int {
	if n := strings.Index(s.text[from:], closer); n >= 0 {
		return from + n
	}
	return len(s.text)
}

// piece returns the text from a boundary up to the next boundary or newline, trimmed.
func (s *scanner) piece(boundary int) string {
	end := len(s.text)
	if i, _ := slices.BinarySearch(s.boundaries, boundary+1); i < len(s.boundaries) {
		end = s.boundaries[i]
	}
	piece, _, _ := strings.Cut(s.text[boundary:end], "\n")
	return strings.TrimSpace(piece)
}

// line reads from start to where the next line starts, or was meant to start.
func (s *scanner) line(start int) int {
	directive, blank := -1, true
	for i := start; i < len(s.text); i++ {
		if i > start && s.isBoundary(i) && !blank && s.endsLine(directive, i) {
			return i
		}
		switch rest := s.text[i:]; {
		case rest[0] == '\n':
			return i + 1
		case strings.HasPrefix(rest, "\\\n"):
			i++
		case strings.HasPrefix(rest, "//"):
			return s.comment(i)
		case strings.HasPrefix(rest, "/*"):
			i = s.until(i+2, "*/") + 1
		case rest[0] == '"' || rest[0] == '\'':
			i = s.literalEnd(i)
		case rest[0] == '#' && blank:
			directive = i
		}
		blank = blank && i < len(s.text) && s.text[i] <= ' '
	}
	return len(s.text)
}

func (s *scanner) literalEnd(open int) int {
	i := open + 1
	for ; i < len(s.text) && s.text[i] != s.text[open] && s.text[i] != '\n'; i++ {
		if s.text[i] == '\\' {
			i++
		}
	}
	return i
}

// endsLine records what is wrong at a boundary in code, and reports whether a newline is missing there.
func (s *scanner) endsLine(directive, boundary int) bool {
	next := s.piece(boundary)
	switch {
	case directive >= 0 && s.swallows(strings.TrimSpace(s.text[directive:boundary]), boundary):
		s.faults = append(s.faults, Fault{Kind: Directive, Offset: boundary, Start: directive, End: boundary})
		return true
	case directive < 0 && isDirective(next):
		hash := s.until(boundary, "#")
		s.faults = append(s.faults, Fault{Kind: Buried, Offset: boundary, Start: hash, End: wordEnd(s.text, hash+1)})
		return true
	}
	start, end := wordStart(s.text, boundary), wordEnd(s.text, boundary)
	if start < boundary && boundary < end && s.isGlued(s.text[start:boundary], s.text[boundary:end]) {
		s.faults = append(s.faults, Fault{Kind: Glued, Offset: boundary, Start: start, End: end})
	}
	return false
}

func isDirective(piece string) bool {
	rest, ok := strings.CutPrefix(piece, "#")
	rest = strings.TrimSpace(rest)
	switch rest[:wordEnd(rest, 0)] {
	case "define", "undef", "include", "pragma", "if", "ifdef", "ifndef", "elif", "else", "endif":
		return ok
	}
	return false
}

// swallows reports whether the text at a boundary cannot be meant as the rest of a directive.
func (s *scanner) swallows(directive string, boundary int) bool {
	next := s.piece(boundary)
	words := strings.Fields(strings.TrimPrefix(directive, "#"))
	switch {
	case len(words) == 0 || next == "" || strings.HasPrefix(next, "/"):
		return false
	case isDirective(next):
		return true
	case words[0] != "define":
		return isCode(next) || startsKernel(next)
	}
	// A macro's body may well be written in pieces, but then a newline ends it.
	hasValue := len(words) > 2 && !strings.Contains(words[1], "(")
	return hasValue && startsKernel(next) || s.until(boundary, "\n") == len(s.text) && (isCode(next) || startsKernel(next))
}

func startsKernel(piece string) bool {
	return strings.TrimPrefix(piece[:wordEnd(piece, 0)], "__") == "kernel" && (strings.Contains(piece, "void") || piece[0] == '_')
}

// isCode reports whether a piece is code rather than prose.
func isCode(piece string) bool {
	piece, _, _ = strings.Cut(piece, "//")
	piece = strings.TrimSpace(piece)
	return piece != "" && strings.ContainsAny(piece[len(piece)-1:], ";{}") && !isProse(piece) || isDirective(piece)
}

// isProse reports whether three plain words follow each other, which in code only keywords and macros do.
func isProse(piece string) bool {
	piece, _, _ = strings.Cut(piece, `"`)
	piece, _, _ = strings.Cut(piece, "/*")
	run := 0
	for word := range strings.FieldsSeq(piece) {
		if run++; isKeyword(word) || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" {
			run = 0
		}
		if run == 3 {
			return true
		}
	}
	return false
}

// comment reads the // comment at start, and returns where code goes on.
func (s *scanner) comment(start int) int {
	end := s.until(start, "\n")
	first, _ := slices.BinarySearch(s.boundaries, start+2)
	last, _ := slices.BinarySearch(s.boundaries, end)
	inside := s.boundaries[first:last]
	swallowed := func(boundary int) bool { return isCode(s.piece(boundary)) || startsKernel(s.piece(boundary)) }
	i := slices.IndexFunc(inside, func(boundary int) bool { return s.isBelow(boundary, start) })
	if i < 0 || !slices.ContainsFunc(inside[i:], swallowed) {
		return end + 1
	}
	continued := end < len(s.text) && strings.ContainsAny(s.text[inside[i]-1:inside[i]], " ,:/")
	s.faults = append(s.faults, Fault{Kind: Comment, Offset: inside[i], Start: start, End: inside[i], MayBeMeant: continued})
	return inside[i]
}

// isBelow reports whether the text at a boundary is written just below that at an earlier
// offset. Text from further away is a variable's, and may be put into a comment on purpose.
func (s *scanner) isBelow(boundary, earlier int) bool {
	const nearby = 3
	upper, lower := s.origins.Span(earlier, earlier+1), s.origins.Span(boundary, boundary+1)
	return upper.File == lower.File && upper.Line < lower.Line && lower.Line <= upper.Line+nearby
}

// isGlued reports whether two touching words are meant as two: one is a keyword,
// and together they make no word that the program knows.
func (s *scanner) isGlued(left, right string) bool {
	if !isKeyword(left) || isKeyword(left+right) || right[0] <= '9' && left != "return" && left != "case" {
		return false
	}
	return strings.Count(s.text, left+right) == 1 || isKeyword(right)
}

func isKeyword(word string) bool {
	switch strings.TrimRight(strings.TrimPrefix(word, "__"), "123468") {
	case "kernel", "global", "local", "constant", "private", "read_only", "write_only", "read_write",
		"const", "volatile", "restrict", "static", "inline", "typedef", "struct", "union", "enum", "signed", "unsigned",
		"void", "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double",
		"size_t", "sampler_t", "event_t", "image2d_t", "image3d_t", "else", "do", "return", "case", "goto":
		return true
	}
	return false
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|' ' && b|' ' <= 'z'
}

func wordStart(text string, end int) int {
	for end > 0 && isWordByte(text[end-1]) {
		end--
	}
	return end
}

func wordEnd(text string, start int) int {
	for start < len(text) && isWordByte(text[start]) {
		start++
	}
	return start
}
