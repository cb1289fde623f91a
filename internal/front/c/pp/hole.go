package pp

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// includeHole reads a hole in place of a host's file that was not found. It may be text that the build generates.
func (p *preprocessor) includeHole(at *token.Token) {
	if p.Lang == token.OpenCL {
		return
	}
	hole, end := *at, *at
	hole.Kind, hole.Text, hole.Flags = token.Hole, source.Hole, token.LineStart|token.Spaced|token.Missing
	end.Kind, end.Text = token.EOF, ""
	p.includers = append(p.includers, p.reading)
	p.reading = reading{file: p.file, rest: []token.Token{hole, end}, base: len(p.conditionals)}
}

// A nesting follows the brackets of the output, as far as it has been asked about.
type nesting struct {
	seen  int
	depth int // brackets that are open, but for those of namespaces and extern "C"
}

// betweenDeclarations reports whether the output ends where a header belongs, rather than within a declaration.
func (n *nesting) betweenDeclarations(output token.Range) bool {
	for ; n.seen < len(output); n.seen++ {
		switch output[n.seen].Kind {
		case token.LParen, token.LBracket, token.LBrace:
			if n.depth > 0 || output[n.seen].Kind != token.LBrace || !endsInNamespaceHead(output[:n.seen]) {
				n.depth++
			}
		case token.RParen, token.RBracket, token.RBrace:
			n.depth = max(n.depth-1, 0)
		}
	}
	last := output.Last().Kind
	return n.depth == 0 && last != token.String && last != token.Assign
}

func endsInNamespaceHead(tokens token.Range) bool {
	for _, t := range slices.Backward(tokens) {
		switch {
		case t.Is("namespace") || t.Kind == token.String:
			return true
		case t.Kind != token.Ident && t.Kind != token.Scope:
			return false
		}
	}
	return false
}
