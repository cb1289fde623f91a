package source

import "strings"

// HasWord reports whether a name occurs in a text other than as a part of a longer one.
func HasWord(text, name string) bool {
	inWord := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i] == '_' || text[i]|0x20-'a' < 26 || text[i]-'0' < 10)
	}
	for start := 0; name != ""; start++ {
		i := strings.Index(text[start:], name)
		if i < 0 {
			break
		}
		if start += i; !inWord(start-1) && !inWord(start+len(name)) {
			return true
		}
	}
	return false
}
