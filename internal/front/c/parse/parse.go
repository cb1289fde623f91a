// Package parse is the tolerant parser for C, C++ and OpenCL C.
//
// It needs no headers. Where the grammar depends on what a name means, it uses the
// declarations that it has seen, and otherwise the reading that real code would
// intend. It recovers at each statement, member and declaration.
package parse

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// MaxNesting is the deepest tree that is parsed.
const MaxNesting = 10000

// Trying several readings may visit a token more than once, but not more often than this on average.
const (
	maxVisits  = 200
	freeVisits = 1 << 16 // for short texts
)

type parser struct {
	lang     token.Lang
	cpp      bool
	tokens   token.Range
	keywords []keyword // of each token
	partners []int32   // the closing bracket of each opening one, or 0
	packs    []packing
	// unbalanced is true if a brace is never closed.
	unbalanced bool
	// abandoned holds, for each brace that indentation shows to be the unclosed one, the column at which its line starts.
	abandoned map[int]int32

	cursor
	failure failure
	names   scopes
	objects objects
	file    *ast.File

	depth     int
	visits    int
	inAngles  bool         // a > ends the expression
	notAngles map[int]bool // the places of each < that has turned out to be a comparison
}

// A cursor is the place of the parser. After a failure it reads as EOF, which ends every loop.
type cursor struct {
	pos     int
	kind    token.Kind // differs from the token's when half of a >> is left
	keyword keyword
}

type failure struct {
	failed   bool
	pos      int
	expected string
}

// File parses preprocessed tokens, which end with one of kind EOF. What it does not
// understand becomes an *ast.Bad. The error, if any, is a *token.LimitError.
func File(tokens []token.Token, lang token.Lang) (file *ast.File, err error) {
	defer token.CatchLimit(&err)
	p := newParser(tokens, lang, nil)
	for {
		p.file.Decls = p.declarations(p.file.Decls, place{})
		if p.kind == token.EOF {
			return p.file, nil
		}
		p.next()
		p.file.Decls = append(p.file.Decls, p.bad(p.pos-1, p.pos-1, "'}' closes nothing"))
	}
}

func newParser(tokens []token.Token, lang token.Lang, declared *binding) *parser {
	p := &parser{lang: lang, cpp: lang == token.CPP, names: scopesAt(declared)}
	p.prepare(tokens)
	p.file = &ast.File{Range: p.tokens, Lang: lang}
	p.seek(0)
	return p
}

func (p *parser) seek(pos int) {
	if !p.failure.failed {
		p.cursor = cursor{pos: pos, kind: p.tokens[pos].Kind, keyword: p.keywords[pos]}
	}
}

func (p *parser) next() {
	if p.kind == token.EOF {
		return
	}
	p.spend(1)
	p.seek(p.pos + 1)
}

func (p *parser) spend(visits int) {
	if p.visits += visits; p.visits > maxVisits*len(p.tokens)+freeVisits {
		p.refuse("the code is too ambiguous to parse")
	}
}

func (p *parser) token() *token.Token { return &p.tokens[p.pos] }

// at returns the token at a position, or the final EOF.
func (p *parser) at(pos int) *token.Token { return &p.tokens[min(pos, len(p.tokens)-1)] }

func (p *parser) peek(n int) token.Kind { return p.at(p.pos + n).Kind }

func (p *parser) keywordAt(pos int) keyword { return p.keywords[min(pos, len(p.tokens)-1)] }

// isAt reports whether the token at a position is of one of the kinds.
func (p *parser) isAt(pos int, kinds ...token.Kind) bool {
	return slices.Contains(kinds, p.at(pos).Kind)
}

// isRefAt reports whether the & or && of a reference stands at a position.
func (p *parser) isRefAt(pos int) bool { return p.cpp && p.isAt(pos, token.Amp, token.AndAnd) }

// isName reports whether an identifier that is no keyword stands at a position.
func (p *parser) isName(pos int) bool { return p.at(pos).Kind == token.Ident && p.keywordAt(pos) == 0 }

func (p *parser) atName() bool { return p.kind == token.Ident && p.keyword == 0 }

func (p *parser) atWord(word string) bool { return p.kind == token.Ident && p.token().Text == word }

// startsLine reports whether the token at a position is on a later line than the one before it.
func (p *parser) startsLine(pos int) bool {
	t := p.at(pos)
	if t.Flags&token.LineStart != 0 || t.Expansion == nil || pos == 0 {
		return t.Flags&token.LineStart != 0
	}
	return t.Span().Line != p.tokens[pos-1].Span().EndLine
}

func (p *parser) accept(kind token.Kind) bool {
	found := p.kind == kind
	if found {
		p.next()
	}
	return found
}

func (p *parser) acceptKeyword(word keyword) bool {
	found := p.keyword == word
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(kind token.Kind) {
	if !p.accept(kind) {
		p.fail("'" + kind.String() + "'")
	}
}

func (p *parser) identifier() string {
	text := p.token().Text
	if !p.atName() {
		p.fail("a name")
	}
	p.next()
	return text
}

// skipGroup passes the brackets that open here.
func (p *parser) skipGroup() {
	if end := p.after(p.pos); end > 0 {
		p.seek(end)
	} else {
		p.fail("a closing bracket")
	}
}

// after returns the position behind the brackets that open at pos, or 0.
func (p *parser) after(pos int) int {
	if pos >= len(p.partners) || p.partners[pos] == 0 {
		return 0
	}
	return int(p.partners[pos]) + 1
}

// since returns the tokens from start up to the cursor.
func (p *parser) since(start int) token.Range {
	end := p.pos
	if p.kind != p.tokens[end].Kind {
		end++
	}
	return p.tokens[min(start, end):end:end]
}

// fail gives up the construct at hand, up to the nearest attempt or point of recovery.
func (p *parser) fail(expected string) {
	if !p.failure.failed {
		p.failure = failure{failed: true, pos: p.pos, expected: expected}
		p.kind, p.keyword = token.EOF, 0
	}
}

// A snapshot is a state to go back to.
type snapshot struct {
	cursor
	failure      failure
	bad, guessed int
}

func (p *parser) save() snapshot {
	return snapshot{cursor: p.cursor, failure: p.failure, bad: len(p.file.Bad), guessed: len(p.file.Guessed)}
}

func (p *parser) restore(s snapshot) {
	p.cursor, p.failure = s.cursor, s.failure
	p.file.Bad, p.file.Guessed = p.file.Bad[:s.bad], p.file.Guessed[:s.guessed]
}

// attempt runs parse, and goes back unless it succeeds and returns true.
func (p *parser) attempt(parse func() bool) bool {
	before := p.save()
	if parse() && !p.failure.failed {
		return true
	}
	p.restore(before)
	return false
}

// descend counts a level of the tree. Its result is for ascend.
func (p *parser) descend() int {
	if p.depth++; p.depth > MaxNesting {
		p.refuse(fmt.Sprintf("the code is nested more than %d deep", MaxNesting))
	}
	return p.depth - 1
}

func (p *parser) ascend(depth int) { p.depth = depth }

func (p *parser) refuse(reason string) {
	panic(&token.LimitError{Span: p.token().Span(), Reason: reason})
}

// groupHas reports whether the brackets that open at a position hold a token, outside inner brackets.
func (p *parser) groupHas(open int, kind token.Kind) bool {
	for pos, end := open+1, p.after(open); pos < end; pos = max(pos+1, p.after(pos)) {
		if p.tokens[pos].Kind == kind {
			return true
		}
	}
	return false
}
