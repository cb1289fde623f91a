package pp

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// Generated knows the files that a build makes from kernels.
type Generated interface {
	// Missing returns the kernel text that a file which was not found would hold.
	Missing(header Include) (source.Text, bool)
	// DefinesText reports whether a file that was not found defines kernel text, and so holds no statements.
	DefinesText(header Include) bool
	// Original returns a file that was found, with its copies of kernel files replaced by those files' own text.
	Original(path, content string) (source.Text, bool)
}

func (p *preprocessor) original(path, content string) (source.Text, bool) {
	if p.Generated == nil {
		return source.Text{}, false
	}
	return p.Generated.Original(path, content)
}

// fillHole turns the hole of a missing file into a string, if it stands for a value that the build
// makes from kernels. It reports whether the token is still needed.
func (p *preprocessor) fillHole(hole *token.Token) bool {
	if p.Generated == nil {
		return true
	}
	at, head := hole.Span(), declarationHead(p.result.Tokens)
	i := slices.IndexFunc(p.result.Includes, func(header Include) bool { return header.Span.File == at.File && header.Span.Line == at.Line })
	if i < 0 {
		return true
	}
	if !expectsValue(head) {
		return !p.Generated.DefinesText(p.result.Includes[i])
	}
	names := func(words ...string) bool {
		return slices.ContainsFunc(head, func(t token.Token) bool { return slices.Contains(words, t.Text) })
	}
	ofBytes := head.Last().Kind == token.LBrace && !names("*", "string", "string_view")
	if ofBytes && (names("<") || !names("char", "uint8_t", "int8_t", "cl_uchar", "cl_char", "uchar", "auto")) {
		return true // a container or another array would take the string for one element
	}
	if text, ok := p.Generated.Missing(p.result.Includes[i]); ok {
		*hole = lex("", token.Quote(text, at)).tokens[0]
		if ofBytes {
			p.skipTerminator()
		}
	}
	return true
}

// declarationHead returns the tokens since the last declaration or statement ended.
func declarationHead(output token.Range) token.Range {
	const longest = 32
	start := len(output)
	for start > max(len(output)-longest, 0) && output[start-1].Kind != token.Semicolon && output[start-1].Kind != token.RBrace {
		// An earlier brace opens the block in which the declaration lies.
		if start < len(output) && output[start-1].Kind == token.LBrace && !expectsValue(output[max(start-longest, 0):start]) {
			break
		}
		start--
	}
	return output[start:]
}

// expectsValue reports whether an expression comes next, rather than statements or members.
func expectsValue(before token.Range) bool {
	last := before.Last()
	if last.Kind != token.LBrace {
		return last.Kind == token.String || slices.Contains([]string{"=", "(", ",", "+", "+=", "<<", "?", "return"}, last.Text)
	}
	before = before[:len(before)-1]
	opensBlock := func(t token.Token) bool {
		return slices.Contains([]string{")", "else", "do", "try", "struct", "class", "union", "enum", "namespace", ";", ":"}, t.Text)
	}
	return before.Last().Kind == token.Assign || len(before) > 0 && !slices.ContainsFunc(before[max(len(before)-2, 0):], opensBlock)
}

// skipTerminator passes over the zero that ends a list of bytes, since the string has its own.
func (p *preprocessor) skipTerminator() {
	if p.rest[0].Kind != token.EOF || len(p.includers) == 0 {
		return // the hole came through a macro
	}
	rest := &p.includers[len(p.includers)-1].rest
	for slices.Contains([]string{",", "0", "0x0", "0x00", `'\0'`}, (*rest)[0].Text) {
		*rest = (*rest)[1:]
	}
}
