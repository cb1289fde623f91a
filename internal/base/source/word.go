package source

import (
	"iter"
	"strings"
)

// InWord reports whether a byte can be a part of a name in C.
func InWord(b byte) bool { return b == '_' || b|0x20-'a' < 26 || b-'0' < 10 }

// HasWord reports whether a name occurs in a text other than as a part of a longer one.
func HasWord(text, name string) bool {
	for range WordOffsets(text, name) {
		return true
	}
	return false
}

// WordOffsets yields where a name occurs in a text other than as a part of a longer one.
func WordOffsets(text, name string) iter.Seq[int] {
	inWord := func(i int) bool { return 0 <= i && i < len(text) && InWord(text[i]) }
	return func(yield func(int) bool) {
		for start := 0; name != ""; start++ {
			i := strings.Index(text[start:], name)
			if i < 0 {
				return
			}
			if start += i; !inWord(start-1) && !inWord(start+len(name)) && !yield(start) {
				return
			}
		}
	}
}

// Words yields the names and numbers of a text.
func Words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r > 0x7f || !InWord(byte(r)) })
}

// WordAround returns where the word starts and ends that touches an offset. Both are that offset if there is none.
func WordAround(text string, off int) (start, end int) {
	start, end = off, off
	for start > 0 && InWord(text[start-1]) {
		start--
	}
	for end < len(text) && InWord(text[end]) {
		end++
	}
	return start, end
}
