package loader

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// These bound the searches around a mention, in tokens, so that long tables and functions stay cheap.
const (
	longestStatement = 100
	longestFunction  = 2000
)

func (f *finder) kind(i int) token.Kind {
	if i < 0 || i >= len(f.tokens) {
		return token.EOF
	}
	return f.tokens[i].Kind
}

func (f *finder) endsStatement(i int) bool {
	kind := f.kind(i)
	return kind == token.Semicolon || kind == token.LBrace || kind == token.RBrace || kind == token.EOF
}

func (f *finder) statementStart(i int) int {
	start := i
	for start > i-longestStatement && !f.endsStatement(start-1) {
		start--
	}
	return start
}

// closer returns the end of the brackets that open at a position, or -1 if it is further than limit.
func (f *finder) closer(open, limit int) int {
	depth := 0
	for i := open; i < min(open+limit, len(f.tokens)); i++ {
		switch f.kind(i) {
		case token.LParen, token.LBracket, token.LBrace:
			depth++
		case token.RParen, token.RBracket, token.RBrace:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// beforeBrackets goes from the end of "name[]" to the name.
func (f *finder) beforeBrackets(i int) int {
	if f.kind(i) == token.RBracket && f.kind(i-1) == token.LBracket {
		return i - 2
	}
	return i
}

// isList tells the braces of an initialiser from those of a block.
func (f *finder) isList(open int) bool {
	before := f.kind(open - 1)
	return before == token.Assign || before == token.Comma || before == token.LBrace && f.kind(open+1) != token.Ident ||
		before == token.LBrace && f.kind(open-2) == token.Assign
}

// arguments returns the last name in each of the items in some brackets, but for the item that holds position own.
func (f *finder) arguments(open, own int) []int {
	var names []int
	from, last, end := open, -1, f.closer(open, longestStatement)
	for i := open + 1; i <= end; i++ {
		switch kind := f.kind(i); {
		case kind == token.Comma || i == end:
			if last >= 0 && (own < from || own > i) {
				names = append(names, last)
			}
			from, last = i, -1
		case kind == token.Ident:
			last = i
		}
	}
	return names
}

// assigned returns the name that is assigned last between two positions, or -1.
func (f *finder) assigned(start, end int) int {
	for i := end; i > start; i-- {
		if f.kind(i) != token.Assign {
			continue
		}
		// In "*(void **)(&p) =" it stands before one bracket, and in "int (*p)(int) =" before a pair.
		target := i - 1
		for open := start; open < target && f.kind(target) == token.RParen; open++ {
			if f.kind(open) == token.LParen && f.kind(open+1) == token.Star && f.kind(open+3) == token.RParen {
				return open + 2
			}
		}
		for f.kind(target) == token.RParen {
			target--
		}
		return target
	}
	return -1
}

// copyOf returns the name that the variable at target is copied to soon after position from, or -1.
func (f *finder) copyOf(target, from int) int {
	name := f.tokens[target].Text
	for i := from; i < min(from+longestStatement, len(f.tokens)) && f.kind(target) == token.Ident; i++ {
		if !f.tokens[i].Is(name) {
			continue
		}
		if f.kind(i+1) == token.Assign {
			break
		}
		if f.kind(i+1) == token.Semicolon || f.kind(i+1) == token.RParen && f.kind(i+2) == token.Semicolon && f.kind(i-2) == token.Greater {
			return f.assigned(f.statementStart(i), i)
		}
	}
	return -1
}

// scopeOf returns the function around the token at hand, if the name at a position is one of its variables.
func (f *finder) scopeOf(at int) source.Span {
	if before := f.kind(at - 1); before == token.Dot || before == token.Arrow || before == token.Scope {
		return source.Span{}
	}
	for _, open := range f.open {
		if f.kind(open) != token.LBrace || !f.opensFunction(open) {
			continue
		}
		for i := max(open, at-longestFunction); i <= at; i++ {
			if f.tokens[i].Is(f.tokens[at].Text) && f.isDeclared(i) {
				return f.function(open)
			}
		}
		break
	}
	return source.Span{}
}

// function returns the body that opens at a position.
func (f *finder) function(open int) source.Span {
	if _, known := f.functions[open]; !known {
		f.functions[open] = f.tokens[open].Span().To(f.tokens[max(f.closer(open, len(f.tokens)), open)].Span())
	}
	return f.functions[open]
}

func (f *finder) opensFunction(open int) bool {
	return f.kind(open-1) == token.RParen || f.kind(open-1) == token.Ident && f.kind(open-2) == token.RParen
}

// isDeclared reports whether the name at a position follows a type.
func (f *finder) isDeclared(i int) bool {
	switch f.kind(i - 1) {
	case token.Ident:
		return !f.tokens[i-1].Is("return") && !f.tokens[i-1].Is("else")
	case token.Star:
		return f.kind(i-2) == token.Ident || f.kind(i-2) == token.LParen && f.kind(i-3) == token.Ident
	case token.RParen: // decltype(&clFinish) p
		return f.kind(i-2) == token.Ident && TypeOf(f.tokens[i-2].Text) != nil && f.kind(i-3) == token.Amp
	}
	return false
}
