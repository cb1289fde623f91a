package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// passedOver deals with the names that the parser took for macros. Each may be a qualifier that changes its declaration.
func (c *checker) passedOver(names []*token.Token) {
	for _, t := range names {
		if !c.isKnown(t.Text) {
			c.undeclared(nameOf(token.Range{*t}), "qualifier or macro")
		} else if !c.open && !c.uncertainty.skipped[t.Text] {
			c.forbid(token.Range{*t}, "", "the kernel source does not parse at '%s'", t.Text)
		}
	}
	for _, t := range names {
		c.uncertainty.names[t.Text] = true
	}
}

// nameOf returns the first token as a name.
func nameOf(tokens token.Range) *ast.Name {
	return &ast.Name{Range: tokens[:min(len(tokens), 1)], NamePart: ast.NamePart{Ident: tokens.First().Text}}
}

// unreadable deals with code that did not parse.
func (c *checker) unreadable(bad *ast.Bad) {
	c.broken()
	before := len(c.findings)
	if word := reservedName(bad); word != nil {
		c.rejectReserved(word)
	} else if i := blockStart(bad.Range); i >= 0 {
		c.require(200, bad.Range[i:i+1], "a block")
	} else if c.unread == 0 && c.isSyntaxError(bad) && !c.uncertainty.hold(bad.Range) {
		c.reject(token.Range{*bad.At}, "", "the kernel source does not parse at %s: %s", describe(bad.At), bad.Reason)
	}
	c.unread++
	if (len(c.findings) == before || c.muted) && c.unread == 1 && !c.garbled {
		c.gap(finding.KernelNotUnderstood, bad.Span(), "kernel code was not understood: %s", bad.Reason)
	}
}

// blockStart returns the index of the ^ that starts a block or declares one, or -1.
func blockStart(tokens token.Range) int {
	for i := 1; i < len(tokens); i++ {
		before := tokens[i-1].Kind
		if tokens[i].Kind != token.Caret || before != token.Comma && before != token.Assign && before != token.LParen {
			continue
		}
		// A literal has a body, and a declarator parameters.
		for j := i + 1; j < len(tokens); j++ {
			if tokens[j].Kind == token.LBrace || tokens[j].Kind == token.LParen && tokens[j-1].Kind == token.RParen && before == token.LParen && j <= i+4 {
				return i
			}
		}
	}
	return -1
}

// reservedName returns the keyword that made parsing fail by standing as a declaration's name, or nil.
func reservedName(bad *ast.Bad) token.Range {
	for i := 1; i+1 < len(bad.Range); i++ {
		before, after := &bad.Range[i-1], bad.Range[i+1].Kind
		typed := before.Kind == token.Star || before.Kind == token.Ident && builtinType(before.Text) != nil
		ends := after == token.Assign || after == token.Semicolon || after == token.Comma || after == token.RParen || after == token.LBracket
		if typed && ends && isReserved(bad.Range[i].Text) {
			return bad.Range[i : i+1]
		}
	}
	return nil
}

// isReserved reports whether a word is free in C, but a keyword of OpenCL C.
func isReserved(word string) bool {
	return slices.Contains([]string{"kernel", "global", "local", "constant", "private", "half"}, word)
}

func (c *checker) rejectReserved(word token.Range) {
	c.reject(word, "choose another name", "'%s' is a keyword of OpenCL C, so it cannot be a name", word.First().Text)
}

func describe(t *token.Token) string {
	if t.Kind == token.EOF {
		return "its end"
	}
	return "'" + t.Text + "'"
}

// isSyntaxError reports whether no macro, missing text or extension could make the code valid.
func (c *checker) isSyntaxError(bad *ast.Bad) bool {
	if bad.At == nil || c.open && (c.fn == nil || len(c.unknown) > 0 || bad.At.Kind == token.EOF) {
		return false
	}
	for i, t := range bad.Range {
		switch t.Kind {
		case token.Hole, token.Stray:
			return false
		case token.Percent:
			if c.open {
				return false
			}
		case token.Ident:
			declared := i > 0 && (bad.Range[i-1].Kind == token.Star || c.isTypeName(bad.Range[i-1].Text))
			member := i > 0 && (bad.Range[i-1].Kind == token.Dot || bad.Range[i-1].Kind == token.Arrow)
			known := c.isKnown(t.Text) || member || declared && t.Text != strings.ToUpper(t.Text)
			if !known && (c.open || c.mayBeProvided(t.Text, false) || c.options.mayMeanToDefine(t.Text) || c.uncertainty.skipped[t.Text]) {
				return false
			}
		}
	}
	return true
}
