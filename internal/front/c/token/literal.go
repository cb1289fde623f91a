package token

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cllint/cllint/internal/base/source"
)

// StringValue decodes adjacent String tokens. Each starts a Boundary. The prefix is
// that of the encoding: "", "L", "u", "U" or "u8".
func StringValue(literals Range) (value source.Text, prefix string) {
	var b textBuilder
	for i := range literals {
		b.boundary = true
		if own := b.decode(&literals[i]); own != "" {
			prefix = own
		}
	}
	return b.text(), prefix
}

// CharValue returns the value of a Char token. A plain char counts as signed.
func CharValue(t *Token) (value int64, ok bool) {
	var b textBuilder
	prefix := b.decode(t)
	switch {
	case len(b.bytes) == 0 || t.Flags&Unterminated != 0:
		return 0, false
	case prefix != "" && len(b.bytes) > 1:
		r, _ := utf8.DecodeRune(b.bytes)
		return int64(r), true
	case prefix == "" && len(b.bytes) == 1:
		return int64(int8(b.bytes[0])), true
	}
	for _, c := range b.bytes {
		value = int64(int32(value<<8)) | int64(c)
	}
	return value, true
}

// Stringify returns the literal that the # operator makes of tokens. Its bytes
// keep their origins.
func Stringify(tokens Range) Token {
	b := textBuilder{bytes: []byte{'"'}}
	for i := range tokens {
		t := &tokens[i]
		if i > 0 && t.Flags&(Spaced|LineStart) != 0 {
			b.bytes = append(b.bytes, ' ')
		}
		b.mark(t.File, int(t.Off))
		if t.Kind != String && t.Kind != Char {
			b.bytes = append(b.bytes, t.Text...)
			continue
		}
		for j := range len(t.Text) {
			c := t.Text[j]
			if c == '"' || c == '\\' || c == '\n' {
				b.bytes = append(b.bytes, '\\')
				b.mark(t.File, min(int(t.Off)+j, int(t.End)))
			}
			if c == '\n' {
				c = 'n'
			}
			b.bytes = append(b.bytes, c)
		}
	}
	b.bytes = append(b.bytes, '"')
	text := b.text()
	return Token{Text: text.Bytes, File: NewFile("", text), End: int32(len(text.Bytes)), Kind: String}
}

// Quote returns the spelling of a literal that is written at a place, and whose value is a text with its own origins.
func Quote(text source.Text, at source.Span) source.Text {
	const delimiter = "embedded-text"
	here := []source.Run{{File: at.File, Line: at.Line, Col: at.Col}}
	return source.Concat(source.Text{Bytes: `R"` + delimiter + "(", Runs: here}, text, source.Text{Bytes: ")" + delimiter + `"`, Runs: here})
}

// A textBuilder makes a source.Text out of pieces of files.
type textBuilder struct {
	bytes    []byte
	runs     []source.Run
	boundary bool // the next run starts a literal
}

func (b *textBuilder) text() source.Text { return source.Text{Bytes: string(b.bytes), Runs: b.runs} }

// mark says that the next byte was written at off in file.
func (b *textBuilder) mark(file *File, off int) {
	at := file.Span(int32(off), int32(off))
	b.runs = append(b.runs, source.Run{Offset: len(b.bytes), File: at.File, Line: at.Line, Col: at.Col, Boundary: b.boundary})
	b.boundary = false
}

func (b *textBuilder) copy(file *File, off, end int) {
	if off == end {
		return
	}
	b.mark(file, off)
	runs := file.Text.Runs
	next := sort.Search(len(runs), func(i int) bool { return runs[i].Offset > off })
	b.runs[len(b.runs)-1].Guessed = next > 0 && runs[next-1].Guessed
	for _, run := range runs[next:] {
		if run.Offset >= end {
			break
		}
		run.Offset += len(b.bytes) - off
		run.Boundary = false
		b.runs = append(b.runs, run)
	}
	b.bytes = append(b.bytes, file.Text.Bytes[off:end]...)
}

// decode appends the value of a literal, and returns the prefix of its encoding.
func (b *textBuilder) decode(t *Token) string {
	file, off, end := t.File, int(t.Off), int(t.End)
	if t.Flags&Pasted != 0 {
		file, off, end = NewFile("", source.Text{Bytes: t.Text}), 0, len(t.Text)
	}
	text := file.Text.Bytes
	prefix, start, stop := literalParts(text[off:end], t.Flags)
	off, end = off+start, off+stop
	prefix, raw := strings.CutSuffix(prefix, "R")
	special := `\`
	if raw {
		special = "\r\n"
	}
	for {
		n := strings.Index(text[off:end], special)
		if n < 0 {
			b.copy(file, off, end)
			return prefix
		}
		b.copy(file, off, off+n)
		off += n
		if raw {
			off++
		} else if splice := spliceLen(text[off:end]); splice > 0 {
			off += splice
		} else {
			b.mark(file, off)
			b.bytes, n = appendEscape(b.bytes, text[off:end])
			off += n
		}
	}
}

// appendEscape decodes the escape sequence that s starts with, and returns its length.
func appendEscape(to []byte, s string) ([]byte, int) {
	if len(s) < 2 {
		return append(to, s...), len(s)
	}
	switch c := s[1]; {
	case '0' <= c && c <= '7':
		value, n := digits(s[1:], 8, 3)
		return append(to, byte(value)), 1 + n
	case c == 'x':
		value, n := digits(s[2:], 16, 8)
		if value > 0xff {
			return utf8.AppendRune(to, rune(value)), 2 + n
		}
		return append(to, byte(value)), 2 + n
	case c == 'u':
		value, n := digits(s[2:], 16, 4)
		return utf8.AppendRune(to, rune(value)), 2 + n
	case c == 'U':
		value, n := digits(s[2:], 16, 8)
		return utf8.AppendRune(to, rune(value)), 2 + n
	}
	if i := strings.IndexByte("abefnrtv", s[1]); i >= 0 {
		return append(to, "\a\b\x1b\f\n\r\t\v"[i]), 2
	}
	return append(to, s[1]), 2
}

// digits reads up to most digits from the start of s.
func digits(s string, base, most int) (value uint64, n int) {
	for ; n < min(len(s), most); n++ {
		digit, err := strconv.ParseUint(s[n:n+1], base, 8)
		if err != nil {
			break
		}
		value = value*uint64(base) + digit
	}
	return value, n
}
