package mutation

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A code is a run of the tokens of a text, without its directives.
type code struct {
	text   string
	tokens []token.Token
}

func lex(text string) code {
	c, directive := code{text: text}, false
	for _, t := range token.Lex(token.NewFile("", source.Text{Bytes: text})) {
		if t.Flags&token.LineStart != 0 {
			directive = t.Kind == token.Hash
		}
		if !directive && t.Kind != token.EOF {
			c.tokens = append(c.tokens, t)
		}
	}
	return c
}

func (c code) len() int              { return len(c.tokens) }
func (c code) cut(from, to int) code { return code{c.text, c.tokens[from:to]} }
func (c code) from(i int) code       { return c.cut(i, c.len()) }

func (c code) String() string {
	if c.len() == 0 {
		return ""
	}
	return c.text[c.tokens[0].Off:c.tokens[c.len()-1].End]
}

// at returns the spelling of a token, or "" beyond the ends.
func (c code) at(i int) string {
	if i < 0 || i >= c.len() {
		return ""
	}
	return c.cut(i, i+1).String()
}

func (c code) isName(i int) bool { return 0 <= i && i < c.len() && c.tokens[i].Kind == token.Ident }

// has reports whether any token, at any depth, is one of the words.
func (c code) has(words ...string) bool {
	for i := range c.tokens {
		if slices.Contains(words, c.at(i)) {
			return true
		}
	}
	return false
}

// after returns the index that follows a token or, if that opens a bracket, its closing one.
func (c code) after(i int) int {
	for depth := 0; i < c.len(); {
		switch c.at(i) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// inside returns what lies between the bracket at an index and its closing one.
func (c code) inside(i int) code { return c.cut(i+1, max(i+1, c.after(i)-1)) }

// find returns the index of the first of the words outside all brackets, or -1.
func (c code) find(words ...string) int {
	for i := 0; i < c.len(); i = c.after(i) {
		if slices.Contains(words, c.at(i)) {
			return i
		}
	}
	return -1
}

// split cuts the code at each separator outside all brackets.
func (c code) split(separator string) []code {
	if i := c.find(separator); i >= 0 {
		return append([]code{c.cut(0, i)}, c.from(i+1).split(separator)...)
	}
	return []code{c}
}

// replaced returns the text of c with some of its parts, which are in order, changed.
func (c code) replaced(parts []code, change func(code) string) string {
	var edits []edit
	for _, part := range parts {
		if part.len() > 0 {
			start := int(part.tokens[0].Off - c.tokens[0].Off)
			edits = append(edits, edit{start, start + len(part.String()), change(part)})
		}
	}
	return apply(c.String(), edits...)
}

// A statement is one statement, taken apart one level deep.
type statement struct {
	code
	keyword string // "{" for a block, ":" for a label, and "" for an expression, a declaration or a jump
	head    code   // what is in the parentheses after the keyword
	parts   []code // the statements in it
}

// firstStatement returns the statement that some code starts with.
func firstStatement(c code) statement {
	s, end := statement{keyword: c.at(0)}, 1
	part := func() {
		s.parts = append(s.parts, firstStatement(c.from(min(end, c.len()))).code)
		end += s.parts[len(s.parts)-1].len()
	}
	switch {
	case s.keyword == "{":
		for last := c.after(0) - 1; end < last; {
			part()
		}
		end++
	case slices.Contains([]string{"if", "for", "while", "switch"}, s.keyword) && c.at(1) == "(":
		s.head, end = c.inside(1), c.after(1)
		if part(); s.keyword == "if" && c.at(end) == "else" {
			end++
			part()
		}
	case s.keyword == "do":
		part()
		end = c.after(end+1) + 1
	case s.keyword == "try":
		for part(); c.at(end) == "catch"; part() {
			end = c.after(end + 1)
		}
	case s.keyword == "case" || c.at(1) == ":":
		s.keyword, end = ":", c.find(":")+1
		part()
	default:
		s.keyword, end = "", max(c.find(";", "}")+1, 1)
	}
	s.code = c.cut(0, min(end, c.len()))
	return s
}

// restructure passes each statement of each function through change, inner ones first.
// A function with a conditional directive is left alone, as its statements may differ from build to build.
func restructure(text string, change func(statement) string) string {
	var visit func(code) string
	visit = func(c code) string {
		return change(firstStatement(lex(c.replaced(firstStatement(c).parts, visit))))
	}
	all := lex(text)
	var edits []edit
	for i := 0; i < all.len(); i++ {
		if all.at(i) != "{" || all.at(i-1) != ")" && all.at(i-1) != "const" {
			continue
		}
		body := all.cut(i, all.after(i))
		if start := int(body.tokens[0].Off); !strings.Contains(body.String(), "#if") {
			edits = append(edits, edit{start, start + len(body.String()), visit(body)})
		}
		i += body.len() - 1
	}
	return apply(text, edits...)
}

// assignment splits a statement such as "x += y;" or "int x = y;". The operator is empty for any other.
func (s statement) assignment() (left code, operator string, right code) {
	i := s.find("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=")
	if s.keyword != "" || i < 0 || s.find(",", "return") >= 0 {
		return code{}, "", code{}
	}
	return s.cut(0, i), s.at(i), s.cut(i+1, s.len()-1)
}

// declares reports whether code starts with a declaration.
func (c code) declares() bool {
	i := 0
	for c.isName(i) && c.at(i+1) == "::" {
		i += 2
	}
	jumps := slices.Contains([]string{"return", "goto", "throw", "delete"}, c.at(0))
	return c.isName(i) && !jumps && (c.isName(i+1) || slices.Contains([]string{"*", "&", "<", "{"}, c.at(i+1)))
}

// changesNothing reports whether an expression may be evaluated twice, or out of turn.
func (c code) changesNothing() bool {
	for i, t := range c.tokens {
		if t.Kind.IsAssign() || t.Kind == token.Inc || t.Kind == token.Dec || strings.HasPrefix(c.at(i), "atom") {
			return false
		}
	}
	return true
}
