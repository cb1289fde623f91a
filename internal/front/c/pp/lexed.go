package pp

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// lexed is a file with its tokens. It is immutable.
type lexed struct {
	*token.File
	tokens []token.Token
	guard  string // the macro that, once defined, leaves nothing of the file
}

func lex(path string, text source.Text) *lexed {
	file := token.NewFile(path, text)
	return &lexed{File: file, tokens: token.Lex(file)}
}

// lexLine returns the tokens of text that is written nowhere.
func lexLine(text string) []token.Token {
	tokens := lex("", source.Text{Bytes: text}).tokens
	return tokens[:len(tokens)-1]
}

// includeGuard returns X if all tokens are within #ifndef X.
func includeGuard(tokens []token.Token) string {
	if !startsDirective(&tokens[0]) {
		return ""
	}
	line, rest := splitLine(tokens)
	if len(line) != 3 || !line[1].Is("ifndef") {
		return ""
	}
	rest = rest[branchLen(rest):]
	if rest[0].Kind == token.EOF || !rest[1].Is("endif") {
		return ""
	}
	if _, rest = splitLine(rest); len(rest) > 1 {
		return ""
	}
	return line[2].Text
}
