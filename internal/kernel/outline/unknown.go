package outline

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// A shape is a parameter, sorted into what is known of it and what is not.
type shape struct {
	space, name *token.Token
	typed       bool // it names a known type
	pointer     bool
	// The unknown words, holes and macro calls before the address space, after it, and after a star.
	leading, inner, trailing []*token.Token
}

// plain returns a parameter of a list in a form that parses, whatever its unknown words are. It fails with
// a token that may stand for other parameters than this one.
func (u *Unit) plain(param, list token.Range) (tokens token.Range, doubt *token.Token) {
	s, doubt := u.shapeOf(param)
	if doubt != nil {
		return nil, doubt
	}
	// Between a star and the name there is room for a qualifier, but a macro may also follow the name.
	for _, t := range s.trailing {
		if !strings.Contains(strings.ToLower(t.Text), "restrict") && (!isUpper(t.Text) || isUpper(s.name.Text)) {
			return nil, t
		}
	}
	// Unknown words must supply what the parameter lacks. One more, in front, may be other parameters.
	lacks := 0
	if !s.typed && len(s.inner) == 0 {
		lacks++
	}
	if s.pointer && s.space == nil {
		lacks++
	}
	for len(s.leading) > lacks && isRepeated(s.leading[0], list) {
		s.trailing, s.leading = append(s.trailing, s.leading[0]), s.leading[1:]
	}
	switch unknown := slices.Concat(s.leading, s.inner); {
	case len(s.leading) > lacks || !s.pointer && len(unknown) > 1:
		return nil, unknown[0]
	case !s.typed && len(unknown) == 0:
		return nil, param.Last()
	case len(unknown)+len(s.trailing) == 0:
		return param, nil
	case len(unknown) == 0:
		return slices.DeleteFunc(slices.Clone(param), func(t token.Token) bool {
			return slices.ContainsFunc(s.trailing, func(other *token.Token) bool { return other.Text == t.Text })
		}), nil
	}
	if s.space != nil && s.pointer {
		tokens = append(tokens, *s.space)
	}
	tokens = append(tokens, token.Token{Kind: token.Ident, Text: unknownType})
	if s.pointer {
		tokens = append(tokens, token.Token{Kind: token.Star, Text: "*"})
	}
	if s.name != nil {
		tokens = append(tokens, *s.name)
	}
	return tokens, nil
}

// isRepeated reports whether a word starts several parameters. It then declares none itself, or their names would clash.
func isRepeated(word *token.Token, list token.Range) bool {
	count := 0
	for i := range len(list) - 1 {
		if list[i].Is(word.Text) && list[i+1].Kind == token.Ident && (i == 0 || list[i-1].Kind == token.Comma) {
			count++
		}
	}
	return count > 1
}

// unknownType names, in a Form, a type that is not known.
const unknownType = "__unknown_type"

func (u *Unit) shapeOf(param token.Range) (s shape, doubt *token.Token) {
	rest := param
	if i := slices.IndexFunc(param, func(t token.Token) bool { return t.Kind == token.LBracket }); i >= 0 && param.Last().Kind == token.RBracket {
		rest, s.pointer = param[:i], true
	}
	if last := rest.Last(); last.Kind == token.Ident && !isKeyword(last.Text) && !u.config.IsType(last.Text) {
		rest, s.name = rest[:len(rest)-1], last
	} else if call := slices.IndexFunc(rest, func(t token.Token) bool { return t.Kind == token.LParen }); last.Kind == token.RParen && call > 0 {
		return s, &rest[call-1]
	} else if last.Kind != token.Ident && last.Kind != token.Star {
		return s, last
	}
	for starred := false; len(rest) > 0; {
		t := &rest[0]
		rest = rest[1:]
		switch {
		case t.Kind == token.Star:
			s.pointer, starred = true, true
		case t.Kind != token.Ident && t.Kind != token.Hole:
			return s, t
		case isSpace(t.Text):
			s.space = t
		case isQualifier(t.Text):
		case isTag(t):
			s.typed, rest = true, rest[min(1, len(rest)):]
		case isKeyword(t.Text) || t.Kind == token.Ident && u.isType(t.Text):
			s.typed = true
		case starred && s.name == nil:
			return s, t
		case starred:
			s.trailing = append(s.trailing, t)
		default:
			if rest.First().Kind == token.LParen {
				rest = rest[groupLen(rest):]
			}
			if s.space == nil {
				s.leading = append(s.leading, t)
			} else {
				s.inner = append(s.inner, t)
			}
		}
	}
	return s, nil
}

func (u *Unit) isType(name string) bool {
	declares := func(other *Unit) bool { return len(other.collect(name, typesOf)) > 0 }
	return u.config.IsType(name) || declares(u) || slices.ContainsFunc(u.lenders(name), declares)
}
