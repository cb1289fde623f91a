package origin

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
)

// A syntax is how a host language writes strings.
type syntax struct {
	// lexemes matches what hides quotes, such as comments, and then a group for each kind of string.
	lexemes *regexp.Regexp
	// rawGroups is how many of the groups, from the first, know no escapes.
	rawGroups int
}

// syntaxOf returns nil for a file that is no host's source.
func syntaxOf(extension string) *syntax {
	switch extension {
	case ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".go":
		return cAndGo()
	case ".py":
		return python()
	}
	return nil
}

const doubleQuoted = `"((?:[^"\\\n]|\\\r?.)*)"`

var cAndGo = sync.OnceValue(func() *syntax {
	const hiding, rawCPP, rawGo = `//[^\n]*|/\*.*?\*/|'(?:[^'\\\n]|\\.)'`, `R"\w*\((.*?)\)\w*"`, "`([^`]*)`"
	return &syntax{regexp.MustCompile(`(?s)` + hiding + `|` + rawCPP + `|` + rawGo + `|` + doubleQuoted), 2}
})

var python = sync.OnceValue(func() *syntax {
	// Even in a raw string, a backslash keeps a quote from ending it.
	const long = `((?:[^\\]|\\.)*?)`
	const forms = `(?:"""` + long + `"""|'''` + long + `'''|` + doubleQuoted + `|'((?:[^'\\\n]|\\\r?.)*)')`
	return &syntax{regexp.MustCompile(`(?s)#[^\n]*|\b(?i:[bf]?r|r[bf])` + forms + `|` + forms), 4}
})

func unescape(written source.Text) source.Text {
	var parts []source.Text
	for at, end := 0, len(written.Bytes); at < end; {
		rest := written.Bytes[at:]
		plain, _, _ := strings.Cut(rest, `\`)
		value, _, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case plain != "":
			parts, at = append(parts, written.Slice(at, at+len(plain))), at+len(plain)
		case err == nil:
			escape := written.Slice(at, at+1)
			escape.Bytes = string([]byte{byte(value)})
			parts, at = append(parts, escape), end-len(tail)
		default: // a line that is continued, or an escape that stands for its second character
			at = end - len(strings.TrimPrefix(strings.TrimPrefix(rest[1:], "\r"), "\n"))
		}
	}
	return source.Concat(parts...)
}
