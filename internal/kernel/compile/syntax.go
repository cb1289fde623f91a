package compile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/pp"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
)

// survey settles how much of the program is known, from what the preprocessor met.
func (c *checker) survey(text *pp.Result, headers map[string]source.Text) {
	for _, file := range text.Files {
		for _, run := range file.Text.Runs {
			if run.File != "" && (len(c.Files) == 0 || c.Files[len(c.Files)-1] != run.File) {
				c.Files = append(c.Files, run.File)
			}
		}
	}
	for _, include := range text.Includes {
		if _, embedded := headers[include.Name]; include.Path == "" && !embedded {
			c.missingHeader(include, len(text.Inactive) == 0)
		}
	}
	c.doubts = findDoubts(text, c.open, c.options.vague)
	for _, problem := range text.Problems {
		at := token.Range{problem.At}
		switch {
		case problem.Kind == pp.CurlyQuote:
			c.report(at, finding.Finding{Message: "curly quotes do not make a literal", Help: "use plain quotes"})
		case problem.Kind == pp.Unreadable || c.open || c.doubts.hold(at):
			c.open = true
			c.gap(at.Span(), "kernel code is analysed without the host's text and options, and meets: %s", problem.Message)
		default:
			c.report(at, finding.Finding{Message: "the preprocessor stops here: " + problem.Message})
			c.unread++
		}
	}
}

// missingHeader makes the text open. A header of the host's C library is a fault
// if it is certainly included and no option could lead to one of that name.
func (c *checker) missingHeader(include pp.Include, unconditional bool) {
	ofHost := slices.Contains([]string{"stdio.h", "stdlib.h", "string.h", "math.h", "iostream", "CL/cl.h"}, include.Name)
	if ofHost && unconditional && !c.open && len(c.options.includeDirs) == 0 {
		c.report(nil, finding.Finding{
			Span: include.Span, Severity: finding.Warning,
			Message: "the kernel includes '" + include.Name + "', a header of the host that OpenCL C does not have",
			Help:    "remove it; the mathematical functions and printf are built in",
		})
		return
	}
	c.open = true
	c.gap(include.Span, "the kernel header '%s' was not found", include.Name)
}

// screen deals with pragmas and stray characters, and returns the tokens to parse.
func (c *checker) screen(tokens []token.Token) []token.Token {
	strays := false
	for i := range tokens {
		switch t := &tokens[i]; t.Kind {
		case token.Pragma:
			c.pragma(t.Text)
		case token.Stray:
			strays = true
			c.stray(tokens[i : i+1])
		case token.Scope:
			c.muted = true
		case token.Ident:
			c.muted = c.muted || isForeign(t, &tokens[i+1])
		}
	}
	if strays {
		return slices.DeleteFunc(tokens, isWideSpace)
	}
	return tokens
}

// isForeign reports whether two tokens show the text to be C++, or a template that the host fills in.
func isForeign(t, next *token.Token) bool {
	switch t.Text {
	case "template":
		return next.Kind == token.Less
	case "class", "namespace":
		return next.Kind == token.Ident
	}
	return strings.Contains(t.Text, "$")
}

// isWideSpace reports whether t is a space outside ASCII, which clang lets pass with a warning.
func isWideSpace(t token.Token) bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return t.Kind == token.Stray && unicode.IsSpace(r)
}

func (c *checker) pragma(text string) {
	rest, ok := strings.CutPrefix(text, "OPENCL EXTENSION ")
	name, state, _ := strings.Cut(rest, ":")
	name = strings.TrimSpace(name)
	if ok && strings.TrimSpace(state) == "enable" && !slices.Contains(c.Unit.Extensions, name) {
		c.Unit.Extensions = append(c.Unit.Extensions, name)
	}
}

func (c *checker) stray(at token.Range) {
	t := at.First()
	r, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case isWideSpace(*t):
	case r < utf8.RuneSelf && c.open:
		// Hosts fill in placeholders such as @TYPE@ before they build.
		c.muted = true
	case r == utf8.RuneError:
		c.reject(at, "", "the stray byte 0x%02X is not OpenCL C", t.Text[0])
	case !unicode.IsLetter(r):
		c.reject(at, "", "the stray character %q (U+%04X) is not OpenCL C", r, r)
	}
}

// passedOver deals with the names that the parser took for macros. Each may be a qualifier that changes its declaration.
func (c *checker) passedOver(names []*token.Token) {
	for _, t := range names {
		if !c.isKnown(t.Text) {
			c.undeclared(nameOf(token.Range{*t}), "qualifier or macro")
		}
	}
	for _, t := range names {
		c.doubts.names[t.Text] = true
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
	} else if c.unread == 0 && c.isSyntaxError(bad) && !c.doubts.hold(bad.Range) {
		c.reject(token.Range{*bad.At}, "", "the kernel source does not parse at %s: %s", describe(bad.At), bad.Reason)
	}
	c.unread++
	if (len(c.findings) == before || c.muted) && c.unread == 1 && !c.garbled {
		c.gap(bad.Span(), "kernel code was not understood: %s", bad.Reason)
	}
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
		case token.Hole, token.Stray, token.Caret:
			return false
		case token.Percent:
			if c.open {
				return false
			}
		case token.Ident:
			declared := i > 0 && (bad.Range[i-1].Kind == token.Star || c.isTypeName(bad.Range[i-1].Text))
			member := i > 0 && (bad.Range[i-1].Kind == token.Dot || bad.Range[i-1].Kind == token.Arrow)
			known := c.isKnown(t.Text) || member || declared && t.Text != strings.ToUpper(t.Text)
			if !known && (c.open || isVendorName(t.Text) || c.doubts.skipped[t.Text]) {
				return false
			}
		}
	}
	return true
}

func (c *checker) isTypeName(name string) bool {
	s := c.symbols[name]
	return s != nil && s.typ.Type != nil || builtinType(name) != nil
}

func (c *checker) isKnown(name string) bool {
	switch strings.TrimPrefix(name, "__") {
	case "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto",
		"sizeof", "const", "volatile", "restrict", "signed", "unsigned", "struct", "union", "enum", "typedef",
		"static", "inline", "kernel", "global", "local", "constant", "private", "read_only", "write_only":
		return true
	}
	return c.symbols[name] != nil || builtinType(name) != nil || isBuiltin(name) || builtinConstant(name, c.home) != nil
}
