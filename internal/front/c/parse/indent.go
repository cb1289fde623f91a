package parse

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/token"
)

// pairByIndentation pairs the braces again, in a file in which some are never closed. A closing
// brace that lines up with the next outer opening one, and not with the innermost, leaves that open.
func (p *parser) pairByIndentation(unclosed int) {
	type opener struct {
		pos    int
		indent int32
	}
	var open []opener
	var indent int32
	resumed := map[int32]int32{} // the indentation that a closing parenthesis goes back to
	p.abandoned = map[int]int32{}
	for i := range p.tokens {
		column, first := p.indentation(i)
		if first {
			indent = column
		}
		switch top := len(open) - 1; p.tokens[i].Kind {
		case token.LParen:
			resumed[p.partners[i]] = indent
		case token.RParen:
			indent = cmp.Or(resumed[int32(i)], indent)
		case token.LBrace:
			open, p.partners[i] = append(open, opener{pos: i, indent: indent}), 0
		case token.RBrace:
			if first && len(p.abandoned) < unclosed && top > 0 && column < open[top].indent && column == open[top-1].indent {
				p.abandoned[open[top].pos] = open[top].indent
				top--
			}
			if top >= 0 {
				p.partners[open[top].pos], open = int32(i), open[:top]
			}
		}
	}
}

// indentation returns the column of the token at a position, if it is the first of its line.
func (p *parser) indentation(pos int) (column int32, first bool) {
	file, off, _ := p.tokens[pos].Place()
	if p.tokens[pos].Flags&token.LineStart == 0 || file == nil {
		return 0, false
	}
	_, column = file.Position(off)
	return column, true
}

// leavesAbandoned reports whether the block that opens at start is never closed, and ends here by its indentation.
func (p *parser) leavesAbandoned(start int) bool {
	indent, abandoned := p.abandoned[start]
	if !abandoned {
		return false
	}
	column, first := p.indentation(p.pos)
	return p.kind == token.RBrace || first && column <= indent && p.peek(1) != token.Colon && p.keyword != kwCase
}
