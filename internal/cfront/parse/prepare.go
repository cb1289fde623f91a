package parse

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/cfront/token"
)

// A packing is the #pragma pack in force from a position on.
type packing struct{ from, bytes int }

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
	opener := p.tokens[i].Kind - 1
	for len(open) > 0 {
		top := open[len(open)-1]
		if p.tokens[top].Kind == opener {
			p.partners[top] = int32(i)
			return open[:len(open)-1]
		}
		if opener != token.LBrace {
			break
		}
		open = open[:len(open)-1]
	}
	return open
}

func (p *parser) withoutPragmas(tokens []token.Token) []token.Token {
	if !slices.ContainsFunc(tokens, func(t token.Token) bool { return t.Kind == token.Pragma }) {
		return tokens
	}
	kept := make([]token.Token, 0, len(tokens))
	stack := []int{0}
	for i := range tokens {
		if tokens[i].Kind != token.Pragma {
			kept = append(kept, tokens[i])
		} else if operands, ok := strings.CutPrefix(tokens[i].Text, "pack"); ok {
			stack = applyPack(stack, operands)
			p.packs = append(p.packs, packing{len(kept), stack[len(stack)-1]})
		}
	}
	return kept
}

// applyPack carries out "(push, 1)" and its kin. The top of the stack is in force.
func applyPack(stack []int, operands string) []int {
	for operand := range strings.SplitSeq(strings.Trim(operands, "() "), ",") {
		top := len(stack) - 1
		operand = strings.TrimSpace(operand)
		bytes, err := strconv.Atoi(operand)
		switch {
		case operand == "push":
			stack = append(stack, stack[top])
		case operand == "pop" && top > 0:
			stack = stack[:top]
		case operand == "" || err == nil:
			stack[top] = bytes
		}
	}
	return stack
}

func (p *parser) packAt(pos int) int {
	if i := sort.Search(len(p.packs), func(i int) bool { return p.packs[i].from > pos }); i > 0 {
		return p.packs[i-1].bytes
	}
	return 0
}
