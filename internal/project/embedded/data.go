package embedded

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A dataFile is a file that defines nothing but constants.
type dataFile struct {
	literals []literal
	numbers  []token.Token // outside the literals; they may be lengths
}

// A literal is a run of adjacent strings, or a list of bytes.
type literal struct {
	name       string // of the variable, if it is declared in the file
	value      string // without a terminator
	start, end int
	ofBytes    bool
}

// shortestLiteral is the size in bytes of the least text that is worth tracing.
const shortestLiteral = 32

// readData returns the long literals of a file. It finds none in a file with functions, which somebody has written.
func readData(path, content string) *dataFile {
	tokens := token.Range(token.Lex(token.NewFile(path, source.FileText(path, content))))
	data, name := new(dataFile), ""
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		value, length := bytesAt(tokens, i)
		switch {
		case t.Kind == token.RParen && tokens[i+1].Kind == token.LBrace:
			return new(dataFile)
		case t.Kind == token.Ident && slices.Contains([]string{"=", "[", "{"}, tokens[i+1].Text):
			name = t.Text
		case t.Kind == token.String:
			length = slices.IndexFunc(tokens[i:], func(t token.Token) bool { return t.Kind != token.String })
			text, _ := token.StringValue(tokens[i : i+length])
			value = text.Bytes
		case t.Kind == token.Number && length == 0:
			data.numbers = append(data.numbers, *t)
		}
		if len(value) >= shortestLiteral {
			data.literals = append(data.literals, literal{
				name: name, value: strings.TrimRight(value, "\x00"), start: int(t.Off), end: int(tokens[i+length-1].End), ofBytes: t.Kind != token.String,
			})
		}
		i += max(length-1, 0)
	}
	if !slices.ContainsFunc(data.literals, func(l literal) bool { return strings.Contains(l.value, "kernel") }) {
		return new(dataFile)
	}
	return data
}

// bytesAt returns the list of numbers that initialises an array from a token on, or is all of the file, and its length in tokens.
func bytesAt(tokens token.Range, start int) (value string, length int) {
	if start > 0 && (start < 3 || tokens[start-1].Kind != token.LBrace || tokens[start-2].Kind != token.RBracket && tokens[start-3].Kind != token.RBracket) {
		return "", 0
	}
	var bytes []byte
	end := start
	for ; tokens[end].Kind == token.Number || tokens[end].Kind == token.Comma; end++ {
		if tokens[end].Kind == token.Number {
			n, _ := token.ParseNumber(tokens[end].Text)
			bytes = append(bytes, byte(n.Int))
		}
	}
	if tokens[end].Kind != token.RBrace && tokens[end].Kind != token.EOF {
		return "", 0
	}
	return string(bytes), end - start
}
