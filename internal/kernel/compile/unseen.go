package compile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// noteUnseen settles how much of the program is known, from what the preprocessor met.
func (c *checker) noteUnseen(text *pp.Result, headers map[string]source.Text) {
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
	c.uncertainty = findUncertainty(text, c.open, c.options.unknownMacros, c.driver)
	for _, problem := range text.Problems {
		at := token.Range{problem.At}
		switch {
		case problem.Kind == pp.CurlyQuote:
			c.report(at, finding.Finding{Message: "curly quotes do not make a literal", Help: "use plain quotes"})
		case problem.Kind == pp.Swallowed:
			c.gap(finding.Unreadable, at.Span(), "%s", problem.Message)
		case problem.Kind == pp.Unreadable:
			c.open = true
			c.gap(finding.Unreadable, at.Span(), "%s", problem.Message)
		case c.open || c.uncertainty.hold(at):
			c.open = true
			c.gap(finding.KernelOptions, at.Span(), "kernel code is analysed without the host's text and options, and meets: %s", problem.Message)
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
	c.gap(finding.KernelOptions, include.Span, "the kernel header '%s' was not found", include.Name)
}

// filterTokens deals with pragmas and stray characters, and returns the tokens to parse.
func (c *checker) filterTokens(tokens []token.Token) []token.Token {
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
			if t.Text == "clBuildProgram" && !c.open && c.unread == 0 {
				c.reject(token.Range{*t}, "give the program the text of the kernels alone", "host code is built as the kernel source")
				c.unread++ // every name of the host would be reported too
			}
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
	c.halves = c.halves || name == "cl_khr_fp16" || name == "all"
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
