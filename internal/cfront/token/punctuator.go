package token

import "strings"

func scanPunctuator(s string) (Kind, int) {
	kind := single(s[0])
	if len(s) == 1 {
		return kind, 1
	}
	pair := double(kind, s[1])
	if len(s) > 2 {
		switch {
		case (pair == Shl || pair == Shr) && s[2] == '=':
			return pair - Plus + PlusAssign, 3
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
	'<': Less, '>': Greater, '=': Assign, 0x1a: Hole,
}

func single(c byte) Kind {
	if kind := singles[c]; kind != EOF {
		return kind
	}
	return Stray
}

// double returns the punctuator that first makes with the next character, or EOF.
func double(first Kind, next byte) Kind {
	if next == '=' && Plus <= first && first <= Caret {
		return first - Plus + PlusAssign
	}
	switch int(first)<<8 | int(next) {
	case int(Colon)<<8 | ':':
		return Scope
	case int(Minus)<<8 | '>':
		return Arrow
	case int(Dot)<<8 | '*':
		return DotStar
	case int(Hash)<<8 | '#':
		return HashHash
	case int(Plus)<<8 | '+':
		return Inc
	case int(Minus)<<8 | '-':
		return Dec
	case int(Less)<<8 | '<':
		return Shl
	case int(Greater)<<8 | '>':
		return Shr
	case int(Less)<<8 | '=':
		return LessEq
	case int(Greater)<<8 | '=':
		return GreaterEq
	case int(Assign)<<8 | '=':
		return Eq
	case int(Not)<<8 | '=':
		return NotEq
	case int(Amp)<<8 | '&':
		return AndAnd
	case int(Pipe)<<8 | '|':
		return OrOr
	case int(Less)<<8 | ':':
		return LBracket
	case int(Colon)<<8 | '>':
		return RBracket
	case int(Less)<<8 | '%':
		return LBrace
	case int(Percent)<<8 | '>':
		return RBrace
	}
	return EOF
}
