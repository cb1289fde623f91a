package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// bad records an error node for the tokens from start up to the cursor.
func (p *parser) bad(start, at int, reason string) *ast.Bad {
	node := &ast.Bad{Range: p.since(start), At: p.at(at), Reason: reason}
	p.file.Bad = append(p.file.Bad, node)
	return node
}

// giveUp turns what failed to parse since before into an error node that ends at end.
func (p *parser) giveUp(before snapshot, end int) *ast.Bad {
	failed := p.failure
	p.restore(before)
	p.seek(end)
	reason := "expected " + failed.expected
	if at := p.at(failed.pos); at.Kind == token.Hole {
		reason = holeReason
	}
	return p.bad(before.pos, failed.pos, reason)
}

const holeReason = "the text is not known"

func (p *parser) hole() *ast.Bad {
	p.next()
	return p.bad(p.pos-1, p.pos-1, holeReason)
}

// recover turns the statement or declaration that failed into an error node.
func (p *parser) recover(before snapshot) *ast.Bad {
	end := p.resumption(before.pos, p.failure.pos)
	p.spend(end - before.pos)
	return p.giveUp(before, end)
}

// resumption returns where the next statement or declaration most likely starts.
func (p *parser) resumption(start, failed int) int {
	unclosed := false
	for pos := start; ; {
		t := &p.tokens[pos]
		switch {
		case t.Kind == token.EOF || t.Kind == token.RBrace:
			return pos
		case t.Kind == token.Semicolon:
			return pos + 1
		case pos > start && (pos >= failed || unclosed || p.isAt(pos-1, token.Assign)) && p.linesUpWith(pos, start):
			return pos
		}
		end := p.after(pos)
		if end == 0 {
			unclosed = unclosed || p.isAt(pos, token.LParen, token.LBracket, token.LBrace)
			pos++
			continue
		}
		if t.Kind == token.LBrace && end > failed && p.startsLine(end) && p.keywords[end] != kwElse {
			return end
		}
		pos = end
	}
}

// linesUpWith reports whether a word starts a line that is indented no further than the statement at start.
func (p *parser) linesUpWith(pos, start int) bool {
	return p.isAt(pos, token.Ident) && p.keywords[pos] != kwElse && p.startsLine(pos) && p.at(pos).Span().Col <= p.at(start).Span().Col
}

// strandedBody returns where a function's body opens in the declaration that failed, or 0.
func (p *parser) strandedBody(start int) int {
	if p.lang == token.OpenCL { // a kernel is of no use without its parameters
		return 0
	}
	for pos, end := start, p.resumption(start, p.failure.pos); pos < end; pos = max(pos+1, p.after(pos)) {
		switch k := p.keywords[pos]; {
		case p.tokens[pos].Kind == token.LBrace:
			if pos > start && p.groupHas(pos, token.Semicolon) {
				return pos
			}
			return 0
		case p.tokens[pos].Kind == token.Assign || kwStruct <= k && k <= kwEnum || k == kwNamespace || k == kwExtern:
			return 0
		}
	}
	return 0
}

// within parses what a pair of parentheses holds. If that fails, it passes them and returns an error node.
func (p *parser) within(parse func()) *ast.Bad {
	end := p.after(p.pos)
	p.expect(token.LParen)
	before := p.save()
	parse()
	p.expect(token.RParen)
	if !p.failure.failed || before.failure.failed || end == 0 {
		return nil
	}
	bad := p.giveUp(before, end-1)
	p.next()
	return bad
}

// atStrandedFunction reports whether a function's definition starts in the first
// column of a file that lacks a closing brace: that is where it belongs.
func (p *parser) atStrandedFunction() bool {
	if !p.unbalanced || p.kind != token.Ident || p.keyword.startsStatement() {
		return false
	}
	if first := p.token(); first.Flags&token.Spaced == 0 || first.Span().Col != 1 {
		return false
	}
	const longestHead = 16
	for pos := p.pos + 1; pos < p.pos+longestHead; pos++ {
		switch p.at(pos).Kind {
		case token.Ident, token.Star, token.Amp, token.Scope, token.Less, token.Greater:
		case token.LParen:
			return pos > p.pos+1 && p.at(p.after(pos)).Kind == token.LBrace
		default:
			return false
		}
	}
	return false
}
