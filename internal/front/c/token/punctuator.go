package token

import "strings"

func scanPunctuator(s string) (Kind, int) {
	kind := single(s[0])
	if len(s) == 1 {
		return kind, 1
	}
	pair := double(s)
	if len(s) > 2 {
		switch {
		case (pair == Shl || pair == Shr) && s[2] == '=':
			return pair.compound(), 3
		case pair == LessEq && s[2] == '>':
			return Spaceship, 3
		case pair == Arrow && s[2] == '*':
			return ArrowStar, 3
		case kind == Dot && strings.HasPrefix(s, "..."):
			return Ellipsis, 3
		case pair == LBracket && s[2] == ':': // vector<::T> holds no digraph
			return Less, 1
		}
	}
	if pair != EOF {
		return pair, 2
	}
	return kind, 1
}

var singles = [256]Kind{
	'(': LParen, ')': RParen, '[': LBracket, ']': RBracket, '{': LBrace, '}': RBrace,
	',': Comma, ';': Semicolon, ':': Colon, '?': Question, '.': Dot, '#': Hash, '!': Not, '~': Tilde,
	'+': Plus, '-': Minus, '*': Star, '/': Slash, '%': Percent, '&': Amp, '|': Pipe, '^': Caret,
	'<': Less, '>': Greater, '=': Assign,
	0x1a: Hole, // source.Hole
}

func single(c byte) Kind {
	if kind := singles[c]; kind != EOF {
		return kind
	}
	return Stray
}

// double returns the punctuator that s starts with if that has two characters, or EOF.
func double(s string) Kind {
	switch s[:2] {
	case "::":
		return Scope
	case "->":
		return Arrow
	case ".*":
		return DotStar
	case "##":
		return HashHash
	case "++":
		return Inc
	case "--":
		return Dec
	case "<<":
		return Shl
	case ">>":
		return Shr
	case "<=":
		return LessEq
	case ">=":
		return GreaterEq
	case "==":
		return Eq
	case "!=":
		return NotEq
	case "&&":
		return AndAnd
	case "||":
		return OrOr
	case "<:":
		return LBracket
	case ":>":
		return RBracket
	case "<%":
		return LBrace
	case "%>":
		return RBrace
	}
	if first := single(s[0]); s[1] == '=' && Plus <= first && first <= Caret {
		return first.compound()
	}
	return EOF
}
