package policy

import (
	"regexp"
	"sort"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// statements gives the code around places in a form that layout and comments do not change.
type statements struct {
	files  source.Reader
	byFile map[string]*code
}

// code is lexed text. Go's tokens are near enough to C's.
type code struct {
	text   string
	lines  []int // the offset of each
	tokens token.Range
	isGo   bool
}

func newStatements(files source.Reader) *statements {
	return &statements{files: files, byFile: map[string]*code{}}
}

func lex(text string, isGo bool) *code {
	return &code{text: text, tokens: token.Lex(token.NewFile("", source.Text{Bytes: text})), isGo: isGo}
}

func (s *statements) code(path string) *code {
	if s.byFile[path] == nil {
		text, _ := s.files.Read(path) // a file that is gone has no statements
		c, offset := lex(text, strings.HasSuffix(path, ".go")), 0
		for line := range strings.Lines(text) {
			c.lines, offset = append(c.lines, offset), offset+len(line)
		}
		s.byFile[path] = c
	}
	return s.byFile[path]
}

// at returns the statement that holds the start of a span, without white space.
func (s *statements) at(span source.Span) string {
	c := s.code(span.File)
	if !span.IsValid() || int(span.Line) > len(c.lines) {
		return ""
	}
	// Wrapping a Go call adds a comma.
	return strings.ReplaceAll(withoutSpace(c.statement(c.lines[span.Line-1]+max(int(span.Col), 1)-1)), ",)", ")")
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func (c *code) statement(offset int) string {
	tokens := c.tokens[:len(c.tokens)-1] // less the EOF
	at := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].End) > offset })
	switch {
	case at == len(tokens) || c.isInComment(offset, at):
		return c.commentAt(offset)
	case tokens[at].Kind == token.String && offset > int(tokens[at].Off):
		return c.statementInString(at, offset)
	}
	first, last := at, at
	for first > 0 && !c.endsAfter(first-1) {
		first--
	}
	for last+1 < len(tokens) && !c.endsAfter(last) {
		last++
	}
	return tokens[first : last+1].Spell()
}

func (c *code) isInComment(offset, next int) bool {
	return offset < int(c.tokens[next].Off) && strings.TrimSpace(c.text[offset:c.tokens[next].Off]) != ""
}

// commentAt serves places in suppression and launch comments, and in cgo's preamble, which is C inside a comment.
func (c *code) commentAt(offset int) string {
	offset = min(offset, len(c.text))
	if own, _, _ := strings.Cut(c.text[offset:], "\n"); strings.HasPrefix(own, "cllint:") {
		return own
	}
	next := sort.Search(len(c.tokens), func(i int) bool { return int(c.tokens[i].Off) >= offset })
	start, end := 0, int(c.tokens[next].Off)
	if next > 0 {
		start = min(int(c.tokens[next-1].End), offset)
	}
	inner := lex(commentMarks.ReplaceAllStringFunc(c.text[start:end], blank), false)
	if len(inner.tokens) == 1 || inner.text == c.text {
		return ""
	}
	return inner.statement(offset - start)
}

var (
	commentMarks = regexp.MustCompile(`(?m)^\s*//|\A\s*/\*`)
	stringMarks  = regexp.MustCompile(`\\.|"`)
)

func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, text)
}

// statementInString reads adjacent string literals as the kernel text that they hold, byte for byte in place.
func (c *code) statementInString(at, offset int) string {
	first, last := at, at
	for first > 0 && c.tokens[first-1].Kind == token.String {
		first--
	}
	for c.tokens[last+1].Kind == token.String {
		last++
	}
	start := int(c.tokens[first].Off)
	text := stringMarks.ReplaceAllStringFunc(c.text[start:c.tokens[last].End], func(mark string) string {
		if mark == `\n` {
			return " \n"
		}
		return strings.Repeat(" ", len(mark))
	})
	return lex(text, false).statement(offset - start)
}

// endsAfter reports whether a statement or directive ends with token i.
func (c *code) endsAfter(i int) bool {
	t, next := &c.tokens[i], &c.tokens[i+1]
	switch {
	case t.Kind == token.Semicolon || t.Kind == token.LBrace || t.Kind == token.RBrace:
		return true
	case next.Flags&token.LineStart == 0:
		return false
	case c.isGo && strings.ContainsAny(t.Text[len(t.Text)-1:], ")]`") || c.isGo && (t.Kind <= token.String || t.Kind == token.Inc || t.Kind == token.Dec):
		return true // Go puts a semicolon here
	}
	for i > 0 && c.tokens[i].Flags&token.LineStart == 0 {
		i--
	}
	return c.tokens[i].Kind == token.Hash || next.Kind == token.Hash
}
