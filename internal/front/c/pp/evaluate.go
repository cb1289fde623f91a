package pp

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// An evaluator computes the condition of an #if.
type evaluator struct {
	p     *preprocessor
	rest  token.Range
	depth int

	holds     bool
	malformed bool
	unknown   bool // the condition has a hole
	undefined []token.Token
}

func (e *evaluator) next() *token.Token {
	t := e.rest.First()
	e.rest = e.rest[min(1, len(e.rest)):]
	e.unknown = e.unknown || t.Kind == token.Hole || e.rest.First().Kind == token.Hole
	return t
}

func (e *evaluator) accept(kind token.Kind) bool {
	found := e.rest.First().Kind == kind
	if found {
		e.next()
	}
	return found
}

func (e *evaluator) expect(kind token.Kind) {
	if !e.accept(kind) {
		e.malformed = true
	}
}

func (e *evaluator) enter() {
	if e.depth++; e.depth > MaxNesting {
		e.p.refuse(e.rest.First(), "a condition is nested more than %d deep", MaxNesting)
	}
}

func (e *evaluator) comma() integer {
	value := e.conditional()
	for e.accept(token.Comma) {
		value = e.conditional()
	}
	return value
}

func (e *evaluator) conditional() integer {
	value := e.binary(1)
	if !e.accept(token.Question) {
		return value
	}
	e.enter()
	chosen := e.comma()
	e.expect(token.Colon)
	other := e.conditional()
	e.depth--
	if value.n == 0 {
		chosen, other = other, chosen
	}
	return integer{n: chosen.n, unsigned: chosen.unsigned || other.unsigned}
}

func (e *evaluator) binary(least int) integer {
	x := e.unary()
	for {
		op := e.operator(e.rest.First())
		if op.Precedence() < least {
			return x
		}
		e.next()
		x = apply(op, x, e.binary(op.Precedence()+1))
	}
}

func (e *evaluator) operator(t *token.Token) token.Kind {
	if kind, ok := token.Alternative(t.Text); ok && e.p.Lang == token.CPP {
		return kind
	}
	return t.Kind
}

func (e *evaluator) unary() integer {
	e.enter()
	defer func() { e.depth-- }()
	switch t := e.next(); e.operator(t) {
	case token.Plus:
		return e.unary()
	case token.Minus:
		return apply(token.Minus, integer{}, e.unary())
	case token.Tilde:
		return apply(token.Caret, integer{n: -1}, e.unary())
	case token.Not:
		return truth(e.unary().n == 0)
	case token.LParen:
		value := e.comma()
		e.expect(token.RParen)
		return value
	case token.Ident:
		return e.name(t)
	case token.Char:
		if n, ok := token.CharValue(t); ok {
			return integer{n: n}
		}
	case token.Number:
		if n, ok := token.ParseNumber(t.Text); ok && !n.IsFloat && n.Suffix == "" {
			return integer{n: int64(n.Int), unsigned: n.Unsigned || int64(n.Int) < 0}
		}
	}
	e.malformed = true
	return integer{}
}

func (e *evaluator) name(t *token.Token) integer {
	switch {
	case t.Text == "defined":
		parenthesised := e.accept(token.LParen)
		value := e.defined()
		if parenthesised {
			e.expect(token.RParen)
		}
		return truth(value)
	case t.Text == "true" || t.Text == "false":
		return truth(t.Text == "true")
	case strings.HasPrefix(t.Text, "__has_include"):
		header, ok := headerName(e.arguments())
		return truth(ok && e.p.hasHeader(header))
	case isFeatureTest(t.Text):
		e.arguments()
		return integer{}
	}
	n, ok := e.p.constant(t.Text)
	if !ok && t.Flags&token.Painted == 0 {
		e.undefined = append(e.undefined, *t)
		e.arguments() // those of a macro from a header that was not read
	}
	return n
}

func isFeatureTest(name string) bool { return strings.HasPrefix(name, "__has_") }

// arguments consumes a list in parentheses, if there is one, and returns what it holds.
func (e *evaluator) arguments() token.Range {
	if e.rest.First().Kind != token.LParen {
		return nil
	}
	n := groupLen(e.rest)
	inside := e.rest[1:max(1, n-1)]
	e.rest = e.rest[n:]
	return inside
}

// groupLen returns the number of tokens up to the parenthesis that closes the first, inclusive.
func groupLen(tokens token.Range) int {
	depth := 0
	for i := range tokens {
		switch tokens[i].Kind {
		case token.LParen:
			depth++
		case token.RParen:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(tokens)
}

func (e *evaluator) defined() bool {
	t := e.next()
	if t.Kind != token.Ident {
		e.malformed = true
		return false
	}
	macro := e.p.lookup(t.Text)
	e.p.noteUse(macro, t)
	if _, ok := e.p.constant(t.Text); ok || macro != nil || t.Text == "__has_include" {
		return true
	}
	e.undefined = append(e.undefined, *t)
	return false
}
