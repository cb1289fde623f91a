package parse

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/token"
)

// prepare takes out pragmas, finds the keywords and pairs the brackets.
func (p *parser) prepare(tokens []token.Token) {
	p.tokens = p.withoutPragmas(tokens)
	p.keywords = make([]keyword, len(p.tokens))
	p.partners = make([]int32, len(p.tokens))
	var open []int32
	for i := range p.tokens {
		switch t := &p.tokens[i]; t.Kind {
		case token.Ident:
			p.keywords[i] = keywordOf(t.Text, p.lang, p.at(i+1))
			if t.Text == "complex" && p.lang == token.C && (isFloating(p.at(i+1)) || i > 0 && isFloating(p.at(i-1))) {
				p.keywords[i] = kwComplex
			}
		case token.LParen, token.LBracket, token.LBrace:
			open = append(open, int32(i))
		case token.RParen, token.RBracket, token.RBrace:
			open = p.pair(open, i)
		}
	}
	open = slices.DeleteFunc(open, func(i int32) bool { return p.tokens[i].Kind != token.LBrace })
	if p.unbalanced = len(open) > 0; p.unbalanced {
		p.pairByIndentation(len(open))
	}
}

func isFloating(t *token.Token) bool { return t.Is("float") || t.Is("double") }

// pair matches the closing bracket at i. Braces outrank the other brackets, so a
// half-typed call does not disturb the blocks around it.
func (p *parser) pair(open []int32, i int) []int32 {
	closer := p.tokens[i].Kind
	for len(open) > 0 {
		top := open[len(open)-1]
		if p.tokens[top].Kind.Closer() == closer {
			p.partners[top] = int32(i)
			return open[:len(open)-1]
		}
		if closer != token.RBrace {
			break
		}
		open = open[:len(open)-1]
	}
	return open
}
