package process

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A run has only the text, in which 1,5 may as well be two numbers. So it reports a comma that cannot part a list.

var (
	commaInDigits = regexp.MustCompile(`\d,\d`)
	directive     = regexp.MustCompile(`%[-+ #0-9.*]*[hlL]*.`)
	defineOption  = regexp.MustCompile(`(?:^|\s)-D\s*(\S+)`)
)

func checkDecimalCommas(c *model.Context, build *model.Build) {
	program := build.Program
	// This spares most builds the preprocessor.
	if !commaInDigits.MatchString(program.Options) && !commaInDigits.MatchString(program.Source.Bytes) {
		return
	}
	config := pp.Config{Lang: token.OpenCL, Reader: c.Files()}
	for _, define := range defineOption.FindAllStringSubmatch(program.Options, -1) {
		config.Defines = append(config.Defines, define[1])
	}
	unit, err := pp.Run("", source.Text{Bytes: program.Source.Bytes}, config)
	if err != nil {
		return
	}
	if number := decimalComma(unit.Tokens); number != "" {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("the program is built with %s, a number with a decimal comma", number),
			Notes:   []finding.Step{model.Note(literalBefore(c, program.Options+"\n"+program.Source.Bytes, number), "the text before it is written here")},
			Created: build.Object.Created(), Help: localeHelp,
		})
	}
}

// literalBefore returns the string, in the files of the current calls, that best explains what precedes a number in a text.
func literalBefore(c *model.Context, text, number string) (best source.Span) {
	const between = " =(" // a helper often adds these itself
	before, _, _ := strings.Cut(text, number)
	before, longest := strings.TrimRight(before, between+"-"), 2
	for site := c.Site(); site != nil; site = site.Caller {
		content, _ := c.Files().Read(site.Span.File) // without it there is no note
		for _, t := range token.Lex(token.NewFile(site.Span.File, source.FileText(site.Span.File, content))) {
			if t.Kind != token.String {
				continue
			}
			literal, _ := token.StringValue(token.Range{t})
			for _, part := range directive.Split(literal.Bytes, -1) {
				if part = strings.TrimRight(part, between); len(part) > longest && strings.HasSuffix(before, part) {
					best, longest = t.Span(), len(part)
				}
			}
		}
	}
	return best
}

// decimalComma returns the first number that is written with a comma, or "".
func decimalComma(tokens []token.Token) string {
	var open []int // the brackets around the current token
	for i, t := range tokens {
		switch t.Kind {
		case token.LParen, token.LBrace, token.LBracket:
			open = append(open, i)
		case token.RParen, token.RBrace, token.RBracket:
			open = open[:max(len(open)-1, 0)]
		case token.Comma:
			if i == 0 || !joinsDigits(tokens[i-1], t, tokens[i+1]) {
				continue
			}
			// 5f is no number at all.
			if fraction := tokens[i+1].Text; strings.Trim(fraction, "0123456789") == "f" || !holdsList(tokens, open, i) {
				return tokens[i-1].Text + "," + fraction
			}
		}
	}
	return ""
}

func joinsDigits(whole, comma, fraction token.Token) bool {
	return whole.Kind == token.Number && strings.Trim(whole.Text, "0123456789") == "" && (comma.Flags|fraction.Flags)&token.Spaced == 0 &&
		fraction.Kind == token.Number && strings.Trim(fraction.Text, "0123456789eEf+-") == ""
}

// holdsList reports whether the innermost bracket around a comma can be that of a call, a vector literal or an initialiser.
func holdsList(tokens []token.Token, open []int, comma int) bool {
	if len(open) == 0 || open[len(open)-1] == 0 {
		return false
	}
	at := open[len(open)-1]
	if tokens[at].Kind == token.LBrace {
		end := comma + slices.IndexFunc(tokens[comma:], func(t token.Token) bool {
			return t.Kind == token.Semicolon || t.Kind == token.RBrace || t.Kind == token.EOF
		})
		return tokens[end].Kind != token.Semicolon
	}
	before := tokens[at-1]
	return tokens[at].Kind == token.LParen && (before.Kind == token.Ident && before.Text != "return" || before.Kind == token.RParen || before.Kind == token.LParen)
}
