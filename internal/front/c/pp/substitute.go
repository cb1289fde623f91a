package pp

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/token"
)

// A substitution puts the arguments of one call into a macro's body.
type substitution struct {
	p     *preprocessor
	macro *Macro
	use   *token.Expansion
	args  []argument
}

type argument struct {
	raw      []token.Token
	expanded []token.Token // nil until it is needed
}

const spacing = token.Spaced | token.LineStart

// substitute appends the replacement of body to out.
func (s *substitution) substitute(out []token.Token, body token.Range) []token.Token {
	left := len(out) // where the left operand of a ## starts
	for len(body) > 0 {
		pasting := body[0].Kind == token.HashHash && len(body) > 1
		if pasting {
			body = body[1:]
		} else {
			left = len(out)
		}
		first, start := &body[0], len(out)
		out, body = s.operand(out, body, pasting)
		switch {
		case pasting && start > left && out[start-1].Kind == token.Comma && s.isVariadic(first):
			if len(out) == start { // GNU: ", ## __VA_ARGS__" drops the comma before nothing
				out = out[:start-1]
			}
		case len(out) == start:
		case pasting && start > left:
			out = s.paste(out, start)
		default:
			out[start].Flags = out[start].Flags&^spacing | first.Flags&token.Spaced
		}
	}
	return out
}

// operand appends the replacement of what body starts with, and returns the rest of body.
func (s *substitution) operand(out []token.Token, body token.Range, pasting bool) ([]token.Token, token.Range) {
	t, rest := body[0], body[1:]
	if arg := s.argument(&t); arg != nil {
		tokens := arg.raw
		if !pasting && rest.First().Kind != token.HashHash {
			tokens = s.expand(arg)
		}
		if len(out)+len(tokens) > MaxExpansion {
			s.p.refuse(&token.Token{Expansion: s.use}, tooLarge, MaxExpansion)
		}
		out = append(out, tokens...)
		if s.macro.repeats(t.Text) {
			markRepeated(out[len(out)-len(tokens):])
		}
		return out, rest
	}
	if s.startsOption(body) {
		return s.option(out, rest)
	}
	if t.Kind == token.Hash && (s.argument(rest.First()) != nil || s.startsOption(rest)) {
		var tokens []token.Token
		tokens, rest = s.operand(s.p.buffer(), rest, true)
		t = s.stringify(tokens)
		s.p.release(tokens)
	}
	t.Expansion = s.use
	t.Flags &^= token.LineStart
	return append(out, t), rest
}

// repeats reports whether the body uses a parameter more than once.
func (m *Macro) repeats(param string) bool {
	if m.uses == nil {
		m.uses = make([]int, len(m.Params))
		for name := range m.Body.Idents() {
			if i := slices.Index(m.Params, name); i >= 0 {
				m.uses[i]++
			}
		}
	}
	return m.uses[slices.Index(m.Params, param)] > 1
}

// markRepeated leaves out what is in parentheses: each copy of a whole call means the same.
func markRepeated(tokens []token.Token) {
	depth := 0
	for i := range tokens {
		if tokens[i].Kind == token.RParen {
			depth--
		}
		if depth <= 0 {
			tokens[i].Flags |= token.Repeated
		}
		if tokens[i].Kind == token.LParen {
			depth++
		}
	}
}

func (s *substitution) stringify(tokens []token.Token) token.Token {
	at, size := &token.Token{Expansion: s.use}, 0
	for i := range tokens {
		size += len(tokens[i].Text)
	}
	if size > MaxExpansion {
		s.p.refuse(at, "a macro makes a string of more than %d bytes", MaxExpansion)
	}
	s.p.spend(size, at)
	return token.Stringify(tokens)
}

func (s *substitution) argument(t *token.Token) *argument {
	if t.Kind == token.Ident {
		if i := slices.Index(s.macro.Params, t.Text); i >= 0 {
			return &s.args[i]
		}
	}
	return nil
}

func (s *substitution) isVariadic(t *token.Token) bool {
	return s.macro.Variadic && t.Is(s.macro.Params[len(s.args)-1])
}

func (s *substitution) expand(arg *argument) []token.Token {
	if arg.expanded == nil {
		arg.expanded = s.p.expandAll(s.p.buffer(), arg.raw)
	}
	return arg.expanded
}

func (s *substitution) startsOption(body token.Range) bool {
	return s.macro.Variadic && len(body) > 2 && body[0].Is("__VA_OPT__") && body[1].Kind == token.LParen
}

// option replaces the parentheses that follow __VA_OPT__.
func (s *substitution) option(out []token.Token, body token.Range) ([]token.Token, token.Range) {
	n := groupLen(body)
	s.p.spend(n, &body[0])
	if len(s.expand(&s.args[len(s.args)-1])) > 0 {
		out = s.substitute(out, body[1:n-1])
	}
	return out, body[n:]
}

// paste joins out[right] to the token before it, unless that makes no token.
func (s *substitution) paste(out []token.Token, right int) []token.Token {
	joined := out[right-1]
	text := joined.Text + out[right].Text
	s.p.spend(len(text)/bytesPerStep, &joined)
	kind, ok := token.Whole(text)
	if !ok {
		return out
	}
	space := joined.Flags & spacing
	if joined.InMacroBody() && !out[right].InMacroBody() {
		joined = out[right] // the part that the user wrote at this use
	}
	joined.Text, joined.Kind = text, kind
	joined.Flags = joined.Flags&token.FromArg | space | token.Pasted
	out[right-1] = joined
	return slices.Delete(out, right, right+1)
}
