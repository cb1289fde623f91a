package parse

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// A packing is the #pragma pack in force from a position on.
type packing struct{ from, bytes int }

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
			p.packs = append(p.packs, packing{from: len(kept), bytes: stack[len(stack)-1]})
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
