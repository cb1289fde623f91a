package token

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTokens is the most tokens that Lex reads of one file.
const MaxTokens = 4 << 20

// Lex reads up to sampleTokens before it estimates the room for all.
const sampleTokens = 64

// Lex returns all tokens of a file, directives and inactive branches included,
// and then one of kind EOF. A comment that never ends is an Unterminated Stray.
func Lex(file *File) []Token { return LexInto(nil, file) }

// LexInto is Lex, using the memory of buffer if that is enough.
func LexInto(buffer []Token, file *File) []Token {
	text := file.Text.Bytes
	tokens := slices.Grow(buffer[:0], min(len(text)/2, sampleTokens)+2)
	off, flags := skipSpace(text, 0)
	flags |= LineStart
	for off < len(text) && len(tokens) < MaxTokens {
		kind, n, own := scan(text[off:])
		spelling := text[off : off+n]
		switch {
		case kind == String || kind == Char:
			spelling = cleanLiteral(spelling, own)
		case own&Unterminated != 0:
			spelling = "/*"
		case continuesAfterSplice(text[off+n:]):
			kind, n, spelling = scanSpliced(text[off:])
		}
		if len(tokens)+1 == cap(tokens) {
			tokens = slices.Grow(tokens, tokensLeft(len(tokens), off, len(text)))
		}
		tokens = append(tokens, Token{Text: spelling, File: file, Off: int32(off), End: int32(off + n), Kind: kind, Flags: flags | own})
		off, flags = skipSpace(text, off+n)
	}
	return append(tokens, Token{File: file, Off: int32(off), End: int32(off), Flags: LineStart})
}

// tokensLeft estimates how many tokens follow the first count, which end at off.
// The rest of a text is likely as dense as its start.
func tokensLeft(count, off, size int) int {
	likely := count * (size - off) / (off + 1)
	return min(likely+likely/8+2, MaxTokens+1-count)
}

// Whole returns the kind of text if it is exactly one token.
func Whole(text string) (Kind, bool) {
	kind, n, flags := scan(text)
	return kind, n == len(text) && flags&Unterminated == 0
}

// skipSpace passes white space and comments.
func skipSpace(text string, off int) (int, Flags) {
	var flags Flags
	for off < len(text) {
		n := 1
		switch c := text[off]; c {
		case '\n':
			flags |= LineStart
		case ' ', '\t', '\r', '\f', '\v', 0:
		case '\\':
			if n = spliceLen(text[off:]); n == 0 {
				return off, flags
			}
			off += n
			continue
		case '/':
			if n = CommentLen(text[off:]); endsInTrailByte(text[off:off+n]) && holdsCode(text[off+n:]) {
				flags |= Swallowed
			}
		default:
			if c < utf8.RuneSelf {
				return off, flags
			}
			n = wideSpaceLen(text[off:])
		}
		if n == 0 {
			break
		}
		off += n
		flags |= Spaced
	}
	return off, flags
}

func wideSpaceLen(s string) int {
	if r, n := utf8.DecodeRuneInString(s); unicode.IsSpace(r) || r == '\uFEFF' {
		return n
	}
	return 0
}

// spliceLen returns the length of the backslash and line end that s starts with, or 0.
// Compilers allow blanks between the two.
func spliceLen(s string) int {
	if s == "" || s[0] != '\\' {
		return 0
	}
	n := 1
	for n < len(s) && (s[n] == ' ' || s[n] == '\t' || s[n] == '\r') {
		n++
	}
	if n < len(s) && s[n] == '\n' {
		return n + 1
	}
	return 0
}

// CommentLen returns the length of the comment that s starts with, or 0. A line comment
// goes on after a backslash, but not after a character that only ends in the same byte.
func CommentLen(s string) int {
	if strings.HasPrefix(s, "/*") {
		if n := strings.Index(s[2:], "*/"); n >= 0 {
			return n + 4
		}
		return 0
	}
	if !strings.HasPrefix(s, "//") {
		return 0
	}
	for start := 0; ; {
		n := strings.IndexByte(s[start:], '\n')
		if n < 0 {
			return len(s)
		}
		if line := s[start : start+n]; !strings.HasSuffix(strings.TrimRight(line, " \t\r"), `\`) || endsInTrailByte(line) {
			return start + n
		}
		start += n + 1
	}
}

// endsInTrailByte reports whether a line ends in a character of Shift-JIS, GBK or Big5 whose second byte is 0x5C.
func endsInTrailByte(line string) bool {
	rest, ok := strings.CutSuffix(strings.TrimRight(line, " \t\r"), `\`)
	return ok && rest != "" && rest[len(rest)-1] > utf8.RuneSelf && !utf8.ValidString(rest)
}

// holdsCode reports whether the line after the line end that s starts with is more than a line comment.
func holdsCode(s string) bool {
	line, _, _ := strings.Cut(strings.TrimPrefix(s, "\n"), "\n")
	line = strings.TrimSpace(line)
	return line != "" && !strings.HasPrefix(line, "//")
}

func continuesAfterSplice(s string) bool {
	n := spliceLen(s)
	return n > 0 && n < len(s) && s[n] > ' ' && s[n] != '"' && s[n] != '\''
}

// scanSpliced scans a token that a line splice may cut in two.
func scanSpliced(s string) (kind Kind, n int, spelling string) {
	const longest = 128
	var joined [longest]byte
	var ends [longest]int
	count := 0
	for off := 0; off < len(s) && count < longest && s[off] != '\n'; {
		if n := spliceLen(s[off:]); n > 0 {
			off += n
			continue
		}
		joined[count], ends[count] = s[off], off+1
		count++
		off++
	}
	spelling = string(joined[:count])
	kind, n, _ = scan(spelling)
	if kind == String || kind == Char || kind == Stray {
		kind, n, _ = scan(s)
		return kind, n, s[:n]
	}
	return kind, ends[n-1], spelling[:n]
}

// scan measures the token that s starts with.
func scan(s string) (Kind, int, Flags) {
	switch c := s[0]; {
	case isLetter(c):
		n := identLen(s)
		if n <= 3 && n < len(s) && (s[n] == '"' || s[n] == '\'') {
			if kind, length, flags := scanPrefixed(s, n); length > 0 {
				return kind, length, flags
			}
		}
		return Ident, n, 0
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return Number, numberLen(s), 0
	case c == '"' || c == '\'':
		return scanQuoted(s, 0)
	case c >= utf8.RuneSelf:
		if quote, _ := quoteAt(s); quote != 0 {
			return scanQuoted(s, 0)
		}
		if n := identLen(s); n > 0 {
			return Ident, n, 0
		}
		_, n := utf8.DecodeRuneInString(s)
		return Stray, n, 0
	case c == '/' && strings.HasPrefix(s, "/*"):
		return Stray, len(s), Unterminated
	}
	kind, n := scanPunctuator(s)
	return kind, n, 0
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c == '$' }
func isDigit(c byte) bool  { return c-'0' < 10 }

func identLen(s string) int {
	n := 0
	for n < len(s) {
		c := s[n]
		if isLetter(c) || isDigit(c) {
			n++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
			break
		}
		n += size
	}
	return n
}

func numberLen(s string) int {
	n := 1
	for ; n < len(s); n++ {
		c := s[n]
		sign := (c == '+' || c == '-') && (s[n-1]|0x20 == 'e' || s[n-1]|0x20 == 'p')
		separator := c == '\'' && n+1 < len(s) && (isDigit(s[n+1]) || isLetter(s[n+1]))
		if !isDigit(c) && !isLetter(c) && c != '.' && !sign && !separator {
			break
		}
	}
	return n
}
