package slips

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A kernel is a correct program, cut into tokens.
type kernel struct {
	name, text, options string
	tokens              []token.Token // without the final EOF
}

// newKernel takes the build options from a first line such as "// options: -DN=4".
func newKernel(name, text string) *kernel {
	tokens := token.Lex(token.NewFile(name, source.Text{Bytes: text}))
	k := &kernel{name: name, text: text, tokens: tokens[:len(tokens)-1]}
	if rest, ok := strings.CutPrefix(text, "// options: "); ok {
		k.options, _, _ = strings.Cut(rest, "\n")
	}
	return k
}

// A site is a token at which a slip may be made. Its edits return the whole new text.
type site struct {
	*kernel
	*rand.Rand
	i int
}

// word returns the text of the token so many places on, or "".
func (s site) word(n int) string {
	if s.i+n < 0 || s.i+n >= len(s.tokens) {
		return ""
	}
	return s.tokens[s.i+n].Text
}

func (s site) is(words ...string) bool { return slices.Contains(words, s.word(0)) }
func (s site) kind() token.Kind        { return s.tokens[s.i].Kind }
func (s site) move(n int) site         { return site{s.kernel, s.Rand, min(max(s.i+n, 0), len(s.tokens)-1)} }

// pick returns one of some words, which are parted by spaces.
func (s site) pick(words string) string { return s.oneOf(strings.Fields(words)...) }

func (s site) oneOf(texts ...string) string { return texts[s.IntN(len(texts))] }

func (s site) replaceThrough(n int, with string) string {
	return s.text[:s.tokens[s.i].Off] + with + s.text[s.tokens[s.i+n].End:]
}

func (s site) replace(with string) string { return s.replaceThrough(0, with) }
func (s site) prepend(text string) string { return s.replace(text + s.word(0)) }
func (s site) append(text string) string  { return s.replace(s.word(0) + text) }

// items returns the texts between the commas of the brackets that open here, and how far on those close.
func (s site) items() (items []string, end int) {
	start, depth := s.tokens[s.i].End, 0
	for n, t := range s.tokens[s.i:] {
		switch t.Kind {
		case token.LParen, token.LBracket, token.LBrace:
			depth++
		case token.RParen, token.RBracket, token.RBrace:
			if depth--; depth == 0 {
				return append(items, s.text[start:t.Off]), n
			}
		case token.Comma:
			if depth == 1 {
				items, start = append(items, s.text[start:t.Off]), t.End
			}
		}
	}
	return nil, 0
}

// editItems rewrites the list that opens here.
func (s site) editItems(edit func(items []string, at int) []string) string {
	items, end := s.items()
	if end == 0 {
		return s.text
	}
	return s.replaceThrough(end, s.word(0)+strings.Join(edit(items, s.IntN(len(items))), ",")+s.word(end))
}

// editLines rewrites the lines of the text, given the index of this token's.
func (s site) editLines(edit func(lines []string, at int) []string) string {
	return strings.Join(edit(strings.Split(s.text, "\n"), strings.Count(s.text[:s.tokens[s.i].Off], "\n")), "\n")
}

// nearName returns a name that is written close by.
func (s site) nearName() string {
	for range 100 {
		if other := s.move(s.IntN(120) - 80); other.isName() {
			return other.word(0)
		}
	}
	return "n"
}

const (
	scalars   = "char uchar short ushort int uint long ulong float double size_t bool void"
	types     = scalars + " int float int2 int4 uint4 uchar4 float2 float3 float4 float8 double2 half image2d_t image3d_t sampler_t"
	spaces    = "__global __local __constant __private"
	accesses  = "__read_only __write_only __read_write"
	modifiers = "const static inline unsigned extern volatile restrict __kernel struct typedef register"
	keywords  = "if else for while do switch case default break continue return goto sizeof union enum define pragma " + modifiers
)

// among reports whether this token is one of some words, with or without its underscores or lanes.
func (s site) among(words string) bool {
	list, word := strings.Fields(words), s.word(0)
	return slices.Contains(list, word) || slices.Contains(list, "__"+word) || slices.Contains(list, strings.TrimRight(word, "0123456789"))
}

func (s site) isWord() bool { return s.kind() == token.Ident }
func (s site) isType() bool { return s.among(types) }
func (s site) isName() bool {
	return s.isWord() && !s.among(types+" "+spaces+" "+accesses+" "+keywords)
}
func (s site) isValue() bool   { return s.isName() && s.word(1) != "(" && s.word(-1) != "." }
func (s site) isNumber() bool  { return s.kind() == token.Number }
func (s site) opensCall() bool { return s.is("(") && s.move(-1).isName() }
func (s site) opensValues() bool {
	return s.is("{") && s.word(-1) == "=" || s.is("(") && s.word(-1) == ")"
}
func (s site) startsStatement() bool {
	return s.tokens[s.i].Flags&token.LineStart != 0 && s.move(-1).is(";", "{", "}")
}
