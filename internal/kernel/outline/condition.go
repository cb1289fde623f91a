package outline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// holds decides the condition of a directive.
func (b *build) holds(line token.Range, at place) bool {
	switch name := line[0].Text; {
	case name == "else":
		return true
	case strings.HasSuffix(name, "def"):
		return b.isDefined(line[1:].First().Text, at) != strings.HasSuffix(name, "ndef")
	}
	return b.test(line[1:], at)
}

// test takes a condition apart at its logical operators, so that conditions with the same parts agree.
func (b *build) test(c token.Range, at place) bool {
	if len(split(c, token.Question)) > 1 {
		return b.compare(c, at)
	}
	if parts := split(c, token.OrOr); len(parts) > 1 {
		return slices.ContainsFunc(parts, func(part token.Range) bool { return b.test(part, at) })
	}
	if parts := split(c, token.AndAnd); len(parts) > 1 {
		return !slices.ContainsFunc(parts, func(part token.Range) bool { return !b.test(part, at) })
	}
	switch first := c.First(); {
	case first.Kind == token.Not && isOperand(c[1:]):
		return !b.test(c[1:], at)
	case first.Kind == token.LParen && isOperand(c):
		return b.test(c[1:len(c)-1], at)
	case first.Is("defined") && isOperand(c):
		return b.isDefined(c[len(c)/2].Text, at)
	}
	return b.compare(c, at)
}

func isOperand(c token.Range) bool {
	if c.First().Is("defined") {
		return len(c) == 2 || len(c) == 4 && c[1].Kind == token.LParen
	}
	return len(c) == 1 || c.First().Kind == token.LParen && groupLen(c) == len(c)
}

// split cuts tokens at each separator outside parentheses.
func split(tokens token.Range, separator token.Kind) (parts []token.Range) {
	start, depth := 0, 0
	for i := range tokens {
		if depth += depthChange(&tokens[i], token.LParen); depth == 0 && tokens[i].Kind == separator {
			parts, start = append(parts, tokens[start:i:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}

func (b *build) isDefined(name string, at place) bool {
	if name == "" {
		return false
	}
	definition, settled := b.macro(name, at)
	switch {
	case settled:
		return definition != nil
	case name == "__OPENCL_VERSION__" || name == "__OPENCL_C_VERSION__" || slices.Contains(b.unit.config.Opaque, name):
		return true
	}
	return b.mayBeDefined(name) && b.choose("defined "+name)
}

// mayBeDefined reports whether the device or the host may define a name that the text does not.
func (b *build) mayBeDefined(name string) bool {
	if slices.Contains([]string{"__cplusplus", "__CUDACC__", "__CUDA_ARCH__", "__HIPCC__", "__METAL_VERSION__"}, name) {
		return false
	}
	config := &b.unit.config
	return config.Open || config.OfDevice(name) || slices.Contains(config.Opaque, name)
}

// compare decides a condition that has no logical operator on top.
func (b *build) compare(c token.Range, at place) bool {
	known := true
	expanded := all(pp.NewExpander(c, func(name string) token.Range {
		definition, settled := b.macro(name, at)
		defined, asked := b.answers["defined "+name]
		known = known && name != "defined" && (settled || asked && !defined || !b.mayBeDefined(name))
		return definition
	}))
	if holds, ok := pp.Holds(expanded); ok && known {
		return holds
	}
	question := expanded.Spell()
	if strings.Contains(question, "defined") || slices.ContainsFunc(expanded, func(t token.Token) bool { return t.Kind == token.Hole }) {
		// Its spelling does not say what it asks.
		question = at.Path + strconv.Itoa(int(c.First().Off))
	}
	bound, ok := comparisonOf(expanded)
	if !ok {
		return b.choose(question)
	}
	name := expanded[0].Text
	if bound.holds = true; !isPossible(b.bounds[name], bound) {
		return false
	}
	if bound.holds = false; !isPossible(b.bounds[name], bound) {
		return true
	}
	bound.holds = b.choose(question)
	b.bounds[name] = append(b.bounds[name], bound)
	return bound.holds
}

// A comparison sets a macro against a number.
type comparison struct {
	operator token.Kind
	number   int64
	holds    bool
}

func comparisonOf(c token.Range) (comparison, bool) {
	if c.First().Kind != token.Ident {
		return comparison{}, false
	}
	if len(c) == 1 {
		return comparison{operator: token.NotEq}, true
	}
	number, err := strconv.ParseInt(c.Last().Text, 0, 32)
	operators := []token.Kind{token.Less, token.Greater, token.LessEq, token.GreaterEq, token.Eq, token.NotEq}
	return comparison{operator: c[1].Kind, number: number}, len(c) == 3 && err == nil && slices.Contains(operators, c[1].Kind)
}

func (c comparison) allows(value int64) bool {
	switch {
	case value < c.number:
		return c.holds == (c.operator == token.Less || c.operator == token.LessEq || c.operator == token.NotEq)
	case value > c.number:
		return c.holds == (c.operator == token.Greater || c.operator == token.GreaterEq || c.operator == token.NotEq)
	}
	return c.holds == (c.operator == token.Eq || c.operator == token.LessEq || c.operator == token.GreaterEq)
}

// isPossible reports whether some value meets all comparisons. If one does, so does one next to their numbers.
func isPossible(known []comparison, next comparison) bool {
	bounds := append(slices.Clip(known), next)
	for _, near := range bounds {
		for value := near.number - 1; value <= near.number+1; value++ {
			if !slices.ContainsFunc(bounds, func(c comparison) bool { return !c.allows(value) }) {
				return true
			}
		}
	}
	return false
}
