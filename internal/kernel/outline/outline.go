// Package outline reads OpenCL C whose macros are not all known. It keeps the directives, types and
// function heads of a text with the #ifs that they lie under, and drops the rest. From that it finds
// every kernel, and each parameter list that a kernel can have. Only the conditions that a list
// depends on are ever decided, so the cost does not grow with the other #ifs of the text.
package outline

import (
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// An Outline is one text without its function bodies and initialisers. It is immutable.
type Outline struct {
	Path string // of the file that holds the text
	// Quotes is true if a string or a macro's argument in it may hold a kernel.
	Quotes bool

	macros   map[string][]*item // each #define and #undef, in order
	types    map[string][]*item // a tag is kept under "struct NAME" and the like
	includes []*item
	chunks   []chunk // the declarations that are no types

	once  bool // it has an include guard
	packs bool // it has a #pragma pack
	holes bool
}

// An item is a directive or the declaration of a type.
type item struct {
	off      int32
	in       *branch
	operands token.Range // nil for an #undef
	chunk    chunk
}

// A branch is a part of a conditional. Nil stands for text outside all.
type branch struct {
	parent, previous *branch
	line             token.Range // from the directive's name on
	guard            bool
}

// A chunk is a declaration, with the tokens of all branches within it.
type chunk struct {
	tokens token.Range
	in     []*branch // of each token
}

func (c chunk) slice(start, end int) chunk {
	return chunk{c.tokens[start:end:end], c.in[start:end:end]}
}

// A nesting is where the reader is within a declaration.
type nesting struct {
	pending chunk
	parens  int
	members int // open braces of a struct, union or enum
	dropped int // open braces of a body or an initialiser
}

// A conditional is an #if whose #endif has not been reached.
type conditional struct {
	before nesting
	chunks int // that were finished before it
}

type reader struct {
	*Outline
	nesting
	in       *branch
	open     []conditional
	finished int
}

// buffers hold the tokens of a text while it is read. An outline copies those that it keeps.
var buffers = sync.Pool{New: func() any { return new(token.Range) }}

// Read outlines a text that the file at path holds.
func Read(path string, text source.Text) *Outline {
	r := reader{Outline: &Outline{Path: path, macros: map[string][]*item{}, types: map[string][]*item{}, holes: !text.Known()}}
	buffer := buffers.Get().(*token.Range)
	defer buffers.Put(buffer)
	tokens := token.Range(token.LexInto(*buffer, token.NewFile(path, text)))
	*buffer = tokens
	guard := guardOf(tokens)
	for i := 0; tokens[i].Kind != token.EOF; {
		if !startsDirective(&tokens[i]) {
			r.code(tokens[i:])
			i++
			continue
		}
		n := lineLen(tokens[i:])
		if n > 1 {
			r.directive(slices.Clone(tokens[i+1:i+n]), i == guard)
		}
		i += n
	}
	r.finish()
	return r.Outline
}

func startsDirective(t *token.Token) bool {
	return t.Kind == token.Hash && t.Flags&token.LineStart != 0
}

func lineLen(tokens token.Range) int {
	n := 1
	for n < len(tokens) && tokens[n].Flags&token.LineStart == 0 {
		n++
	}
	return n
}

// guardOf returns the index of the directive that starts an include guard, or -1. A lone default, as
// in "#ifndef N / #define N 4 / #endif", is none.
func guardOf(tokens token.Range) int {
	start := 0
	for startsDirective(&tokens[start]) && tokens[start+1].Is("pragma") {
		start += lineLen(tokens[start:])
	}
	line := tokens[start : start+lineLen(tokens[start:])]
	rest := tokens[start+len(line):]
	negated := len(line) == 3 && line[1].Is("ifndef") || len(line) > 4 && len(line) < 8 && line[2].Kind == token.Not && line[3].Is("defined")
	if !negated || len(rest) < 4 || !rest[1].Is("define") || !slices.ContainsFunc(line, func(t token.Token) bool { return t.Is(rest[2].Text) }) {
		return -1
	}
	rest = rest[lineLen(rest):]
	for i, depth := 0, 1; i+1 < len(rest); i++ {
		if !startsDirective(&rest[i]) {
			continue
		}
		switch rest[i+1].Text {
		case "if", "ifdef", "ifndef":
			depth++
		case "endif":
			if depth--; depth == 0 && i > 0 && i+lineLen(rest[i:]) == len(rest)-1 {
				return start
			} else if depth == 0 {
				return -1
			}
		}
	}
	return -1
}

func (r *reader) directive(line token.Range, guard bool) {
	it := &item{off: line[0].Off, in: r.in, operands: line[1:]}
	switch name := line[0].Text; name {
	case "if", "ifdef", "ifndef":
		r.in, r.once = &branch{parent: r.in, line: line, guard: guard}, r.once || guard
		r.open = append(r.open, conditional{r.nesting, r.finished})
	case "elif", "elifdef", "elifndef", "else":
		if r.in != nil {
			r.in = &branch{parent: r.in.parent, previous: r.in, line: line}
			r.rewind(r.open[len(r.open)-1])
		}
	case "endif":
		if r.in != nil {
			if r.in.previous == nil && r.in.isNever() {
				r.rewind(r.open[len(r.open)-1])
			}
			r.in, r.open = r.in.parent, r.open[:len(r.open)-1]
		}
	case "define", "undef":
		if name == "undef" {
			it.operands = nil
		}
		if len(line) > 1 && line[1].Kind == token.Ident {
			r.macros[line[1].Text] = append(r.macros[line[1].Text], it)
		}
	case "include":
		if r.parens+r.members > 0 && r.dropped == 0 {
			hole := line[0]
			hole.Kind, hole.Text = token.Hole, source.Hole
			r.keep(&hole)
		}
		r.includes = append(r.includes, it)
	case "pragma":
		r.once, r.packs = r.once || it.operands.First().Is("once"), r.packs || it.operands.First().Is("pack")
	}
}

// rewind goes back to the brackets that were open at an #if, since each of its branches may open or close them.
func (r *reader) rewind(to conditional) {
	pending := r.pending
	r.nesting = to.before
	if r.pending = r.pending.slice(0, len(r.pending.tokens)); r.finished == to.chunks {
		r.pending = pending
	}
}

func (b *branch) isNever() bool { return len(b.line) == 2 && b.line[1].Text == "0" }

// code reads the first of some tokens.
func (r *reader) code(tokens token.Range) {
	t := &tokens[0]
	r.Quotes = r.Quotes || t.Kind == token.String && strings.Contains(t.Text, "kernel")
	if t.Is("typedef") && r.dropped == 0 || isKernel(t) && tokens[1].Is("void") {
		// Brackets that a template or a macro leaves open must not hide what follows.
		r.Quotes = r.Quotes || r.parens > 0
		r.parens, r.members, r.dropped = 0, 0, 0
	}
	if r.dropped > 0 {
		r.dropped += depthChange(t, token.LBrace)
		return
	}
	before := r.pending.tokens
	r.keep(t)
	r.parens = max(0, r.parens+depthChange(t, token.LParen))
	switch {
	case r.parens > 0:
	case r.members > 0 || t.Kind == token.LBrace && endsInTag(before):
		r.members += depthChange(t, token.LBrace)
	case t.Kind == token.LBrace:
		r.finish()
		if !opensScope(before) {
			r.dropped = 1
		}
	case t.Kind == token.Semicolon || t.Kind == token.RBrace:
		r.finish()
	}
}

func isKernel(t *token.Token) bool { return t.Is("__kernel") || t.Is("kernel") }
func isTag(t *token.Token) bool    { return t.Is("struct") || t.Is("union") || t.Is("enum") }

func isAttribute(t *token.Token) bool { return t.Is("__attribute__") || t.Is("__attribute") }

func depthChange(t *token.Token, opening token.Kind) int {
	switch t.Kind {
	case opening:
		return 1
	case opening + 1:
		return -1
	}
	return 0
}

// groupLen counts the tokens up to and with the partner of the first. It is 0 if there is none.
func groupLen(tokens token.Range) int {
	depth := 0
	for i := range tokens {
		if depth += depthChange(&tokens[i], tokens[0].Kind); depth == 0 {
			return i + 1
		}
	}
	return 0
}

// endsInTag reports whether a brace after the tokens starts the members of a type.
func endsInTag(tokens token.Range) bool {
	depth := 0
	for i := len(tokens) - 1; i >= 0; i-- {
		t := &tokens[i]
		switch depth -= depthChange(t, token.LParen); {
		case depth > 0:
		case t.Kind == token.LParen && isAttribute(tokens[:i].Last()):
		case t.Kind != token.Ident:
			return false
		case isTag(t):
			return true
		}
	}
	return false
}

func opensScope(before token.Range) bool {
	return before.Last().Kind == token.String || before.First().Is("namespace")
}

func (r *reader) keep(t *token.Token) {
	r.pending.tokens, r.pending.in = append(r.pending.tokens, *t), append(r.pending.in, r.in)
}

func (r *reader) finish() {
	c := r.pending
	r.pending, r.finished = chunk{}, r.finished+1
	start := slices.IndexFunc(c.tokens, func(t token.Token) bool { return t.Is("typedef") || isTag(&t) })
	if start >= 0 && c.tokens.Last().Kind == token.Semicolon {
		r.declare(c.slice(start, len(c.tokens)))
		c = c.slice(0, start) // a macro before it may have made a kernel
	}
	if len(c.tokens) > 0 {
		r.chunks = append(r.chunks, c)
	}
}

// declare files a declaration under the tags and typedef names that it defines.
func (r *reader) declare(c chunk) {
	tokens, depth, tag := c.tokens, 0, ""
	for i := range len(tokens) - 1 {
		t, next := &tokens[i], &tokens[i+1]
		depth += depthChange(t, token.LParen) + depthChange(t, token.LBrace) + depthChange(t, token.LBracket)
		name := t.Text
		switch {
		case depth > 0 || t.Kind != token.Ident:
			continue
		case isTag(t):
			tag = t.Text
			continue
		case next.Kind == token.LBrace:
			name = tag + " " + name
		case !tokens[0].Is("typedef"):
			continue
		case next.Kind != token.Semicolon && next.Kind != token.Comma && next.Kind != token.LBracket && (!isAttribute(next) || i < 2):
			continue
		}
		r.types[name] = append(r.types[name], &item{off: tokens[0].Off, in: c.in[i], chunk: c})
	}
}
