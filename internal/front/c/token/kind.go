package token

// Kind is the class of a token.
type Kind uint8

// The kinds. Digraphs have the kind of what they stand for. Each closing bracket follows
// its opening one, and the compound assignments are in the order of their operators.
const (
	EOF Kind = iota
	Ident
	Number
	Char
	String
	Hole   // source.Hole: text that is not known
	Stray  // a character that belongs to no token
	Pragma // a pack or OPENCL pragma; Text is what follows "#pragma", with single spaces

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Comma
	Semicolon
	Colon
	Scope
	Question
	Dot
	Arrow
	DotStar
	ArrowStar
	Ellipsis
	Hash
	HashHash
	Inc
	Dec
	Not
	Tilde
	Plus
	Minus
	Star
	Slash
	Percent
	Amp
	Pipe
	Caret
	Shl
	Shr
	Less
	Greater
	LessEq
	GreaterEq
	Spaceship
	Eq
	NotEq
	AndAnd
	OrOr
	Assign
	PlusAssign
	MinusAssign
	StarAssign
	SlashAssign
	PercentAssign
	AmpAssign
	PipeAssign
	CaretAssign
	ShlAssign
	ShrAssign
)

var kindNames = [...]string{
	"end of file", "identifier", "number", "character", "string", "unknown text", "stray character", "pragma",
	"(", ")", "[", "]", "{", "}", ",", ";", ":", "::", "?", ".", "->", ".*", "->*", "...", "#", "##",
	"++", "--", "!", "~", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>",
	"<", ">", "<=", ">=", "<=>", "==", "!=", "&&", "||",
	"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
}

// String returns the spelling of a punctuator, or the name of another kind.
func (k Kind) String() string { return kindNames[k] }

// IsAssign reports whether k is = or a compound assignment.
func (k Kind) IsAssign() bool { return k >= Assign }

// Operator returns + for +=, and so on. Other kinds are returned unchanged.
func (k Kind) Operator() Kind {
	if k > Assign {
		return k - PlusAssign + Plus
	}
	return k
}

// compound is the inverse of Operator.
func (k Kind) compound() Kind { return k - Plus + PlusAssign }

// Closer returns the bracket that closes an opening one.
func (k Kind) Closer() Kind { return k + 1 }

// Precedence returns how tightly a binary operator binds, from 1 for || upward,
// or 0 if k is not one. Assignments and the comma are not counted.
func (k Kind) Precedence() int {
	switch k {
	case OrOr:
		return 1
	case AndAnd:
		return 2
	case Pipe:
		return 3
	case Caret:
		return 4
	case Amp:
		return 5
	case Eq, NotEq:
		return 6
	case Less, Greater, LessEq, GreaterEq:
		return 7
	case Spaceship:
		return 8
	case Shl, Shr:
		return 9
	case Plus, Minus:
		return 10
	case Star, Slash, Percent:
		return 11
	case DotStar, ArrowStar:
		return 12
	}
	return 0
}

// Alternative returns the operator that a word such as "and" stands for in C++.
func Alternative(word string) (Kind, bool) {
	switch word {
	case "and":
		return AndAnd, true
	case "or":
		return OrOr, true
	case "not":
		return Not, true
	case "not_eq":
		return NotEq, true
	case "xor":
		return Caret, true
	case "bitand":
		return Amp, true
	case "bitor":
		return Pipe, true
	case "compl":
		return Tilde, true
	}
	return EOF, false
}
