package token

import (
	"strings"
	"unicode/utf8"
)

// quoteAt returns the straight quote that s starts with or stands for, and its length.
func quoteAt(s string) (quote byte, n int) {
	switch r, n := utf8.DecodeRuneInString(s); r {
	case '"', '“', '”', '„', '″':
		return '"', n
	case '\'', '‘', '’', '′':
		return '\'', n
	}
	return 0, 0
}

// scanPrefixed measures a literal whose quote is at s[at]. The length is 0 if what
// stands before the quote is no prefix.
func scanPrefixed(s string, at int) (Kind, int, Flags) {
	switch s[:at] {
	case "L", "u", "U", "u8":
		return scanQuoted(s, at)
	case "R", "LR", "uR", "UR", "u8R":
		const longestDelimiter = 16
		rest := s[at+1:]
		open := strings.IndexByte(rest[:min(len(rest), longestDelimiter+1)], '(')
		if s[at] != '"' || open < 0 || strings.ContainsAny(rest[:open], " \n\\)\"") {
			break
		}
		if n := strings.Index(rest, ")"+rest[:open]+`"`); n >= 0 {
			return String, at + 1 + n + open + 2, 0
		}
		return String, len(s), Unterminated
	}
	return EOF, 0, 0
}

func scanQuoted(s string, at int) (Kind, int, Flags) {
	quote, open := quoteAt(s[at:])
	kind := String
	if quote == '\'' {
		kind = Char
	}
	if open == 1 {
		if n, closed := closeQuote(s, at+open, quote, false); closed {
			return kind, n, 0
		} else if n = TrailByteEnd(s[:n]); n > 0 && kind == String {
			return kind, n, 0
		}
	}
	n, closed := closeQuote(s, at+open, quote, true)
	if !closed {
		return kind, n, Unterminated
	}
	return kind, n, Curly
}

// TrailByteEnd is given a string literal that lacks its closing quote. If a quote in it only seems
// to be escaped, as it follows a character that ends in 0x5C, it returns the end of that quote, or else 0.
func TrailByteEnd(literal string) int {
	const longest = 4096 // each try reads the line again
	if len(literal) > longest || utf8.ValidString(literal) {
		return 0
	}
	for off := 0; ; {
		n := strings.Index(literal[off:], `\"`)
		if n < 0 {
			return 0
		}
		if off += n + len(`\"`); endsInTrailByte(literal[:off-1]) {
			return off
		}
	}
}

// closeQuote returns the end of a literal, or else that of its line.
func closeQuote(s string, n int, quote byte, curly bool) (end int, closed bool) {
	for ; n < len(s); n++ {
		switch c := s[n]; {
		case c == quote:
			return n + 1, true
		case c == '\n':
			return len(strings.TrimSuffix(s[:n], "\r")), false
		case c == '\\':
			n += max(spliceLen(s[n:])-1, 1)
		case curly && c >= utf8.RuneSelf:
			if q, size := quoteAt(s[n:]); q == quote {
				return n + size, true
			}
		}
	}
	return len(s), false
}

// cleanLiteral removes line splices from a literal, and straightens its quotes.
func cleanLiteral(s string, flags Flags) string {
	if flags&Curly != 0 {
		prefix, start, end := literalParts(s, flags)
		quote, _ := quoteAt(s[len(prefix):])
		s = prefix + string(quote) + s[start:end] + string(quote)
	}
	if !strings.Contains(s, "\n") || strings.HasSuffix(literalPrefix(s), "R") {
		return s
	}
	var clean strings.Builder
	for i := 0; i < len(s); i++ {
		if n := spliceLen(s[i:]); n > 0 {
			i += n - 1
		} else {
			clean.WriteByte(s[i])
		}
	}
	return clean.String()
}

func literalPrefix(s string) string { return s[:identLen(s)] }

// literalParts returns the prefix of a literal, and the bounds of what its quotes hold.
func literalParts(s string, flags Flags) (prefix string, start, end int) {
	prefix = literalPrefix(s)
	_, open := quoteAt(s[len(prefix):])
	_, closing := utf8.DecodeLastRuneInString(s)
	start = len(prefix) + open
	if strings.HasSuffix(prefix, "R") {
		delimiter := strings.IndexByte(s[start:], '(') + 1
		start += delimiter
		closing += delimiter
	}
	if flags&Unterminated != 0 {
		closing = 0
	}
	return prefix, start, max(start, len(s)-closing)
}
