package prescan

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A lexeme is an identifier or one byte of punctuation. The empty lexeme ends the text.
type lexeme struct {
	text string
	off  int
	word bool
}

// A lexer passes over comments, literals and numbers, and allocates nothing.
type lexer struct {
	text      string
	off       int
	directive bool // the text ends with the line
	// firstKernel is the offset of the first kernel in a string that has been passed, or 0.
	firstKernel int
	ofOpenCL    func() bool // see startsKernel; nil if kernels are not looked for
	namesCall   bool        // a string that has been passed is the name of an OpenCL function
}

func isWordByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '$'
}

func (l *lexer) next() lexeme {
	for l.off < len(l.text) {
		start, c := l.off, l.text[l.off]
		l.off++
		switch {
		case c == '\n' && l.directive:
			l.off--
			return lexeme{off: start}
		case c <= ' ':
		case isWordByte(c):
			if word := l.word(start); word != "" {
				return lexeme{word, start, true}
			}
		case c == '\\':
			_ = l.skip("\n") || l.skip("\r\n")
		case c == '"' || c == '\'':
			l.skipLiteral(c)
			l.noteLiteral(start)
		case c == '/' && l.skip("*"):
			l.skipPast("*/")
		case c == '/' && l.skip("/"):
			l.off = start + token.CommentLen(l.text[start:])
		default:
			return lexeme{text: l.text[start:l.off], off: start}
		}
	}
	return lexeme{off: l.off}
}

func (l *lexer) peek() string {
	ahead := *l
	return ahead.next().text
}

// word finishes an identifier. It returns "" for a number or a raw string.
func (l *lexer) word(start int) string {
	text, end := l.text, l.off
	number := text[start]-'0' < 10
	for end < len(text) && (isWordByte(text[end]) || number && text[end] == '\'') {
		end++
	}
	l.off = end
	switch word := text[start:end]; {
	case number:
	case word[len(word)-1] == 'R' && (len(word) == 1 || word == "LR" || word == "uR" || word == "UR" || word == "u8R") && l.skip(`"`):
		delimiter, _, _ := strings.Cut(text[l.off:], "(")
		l.skipPast(")" + delimiter + `"`)
		l.noteLiteral(start)
	default:
		return word
	}
	return ""
}

// noteLiteral looks into the literal that has just been passed.
func (l *lexer) noteLiteral(start int) {
	l.namesCall = l.namesCall || clapi.Lookup(strings.Trim(l.text[start:l.off], `"`)) != nil
	if l.firstKernel == 0 && l.ofOpenCL != nil {
		if at := quotedKernel(l.text[start:l.off], l.ofOpenCL); at >= 0 {
			l.firstKernel = start + at
		}
	}
}

func (l *lexer) skip(prefix string) bool {
	found := strings.HasPrefix(l.text[l.off:], prefix)
	if found {
		l.off += len(prefix)
	}
	return found
}

func (l *lexer) skipPast(end string) {
	_, rest, _ := strings.Cut(l.text[l.off:], end)
	l.off = len(l.text) - len(rest)
}

// skipLiteral stops after the closing quote, or before the end of the line.
func (l *lexer) skipLiteral(quote byte) {
	start := l.off
	for l.off < len(l.text) && l.text[l.off] != '\n' {
		c := l.text[l.off]
		l.off++
		if c == quote {
			return
		}
		if c == '\\' && !l.skip("\r\n") && l.off < len(l.text) {
			l.off++
		}
	}
	if n := token.TrailByteEnd(l.text[start:l.off]); n > 0 {
		l.off = start + n
	}
}
