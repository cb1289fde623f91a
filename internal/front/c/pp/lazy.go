package pp

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/token"
)

// deferBody passes the function body that open starts, if it does, and emits a pair of braces that stands for it.
func (p *preprocessor) deferBody(open token.Token) bool {
	before := token.Range(p.result.Tokens).Last()
	if before.Kind != token.RParen && !before.Is("const") {
		return false
	}
	rest, c := &p.rest, p.innermost()
	if c != nil {
		rest = &c.rest
	}
	body := (*rest)[:bodyLen(*rest)]
	if len(body) < 2 {
		return false
	}
	*rest = (*rest)[len(body):]
	if c != nil {
		body = slices.Clone(body) // the buffer of an expansion is used again
	}
	brace := open
	brace.Expansion = &token.Expansion{Deferred: func() []token.Token {
		p.late.Lock()
		defer p.late.Unlock()
		tokens := append(make([]token.Token, 0, len(body)+2), open)
		return append(p.expandAll(tokens, body), token.Token{})
	}}
	p.emit(&brace)
	p.emit(&body[len(body)-1])
	return true
}

// bodyLen counts the tokens up to and with the brace that closes a block. It is 0 if a directive or the end comes first.
func bodyLen(tokens []token.Token) int {
	depth := 1
	for i := range tokens {
		switch tokens[i].Kind {
		case token.Hash:
			return 0
		case token.LBrace:
			depth++
		case token.RBrace:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
