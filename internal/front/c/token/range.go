package token

import (
	"iter"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// A Range is a run of tokens. Every syntax node embeds the one it was parsed from.
type Range []Token

var nowhere Token

// Tokens returns r itself, for the nodes that embed it.
func (r Range) Tokens() Range { return r }

// First returns the first token, or a token that is nowhere if r is empty.
func (r Range) First() *Token {
	if len(r) == 0 {
		return &nowhere
	}
	return &r[0]
}

// Last returns the last token, or a token that is nowhere if r is empty.
func (r Range) Last() *Token {
	if len(r) == 0 {
		return &nowhere
	}
	return &r[len(r)-1]
}

// Idents yields the text of each identifier or keyword.
func (r Range) Idents() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range r {
			if r[i].Kind == Ident && !yield(r[i].Text) {
				return
			}
		}
	}
}

// Span returns where the user sees r: the text of a macro's argument if both
// ends are in one, else the whole use of each macro at its ends.
func (r Range) Span() source.Span {
	at, _ := r.place()
	return at.file.Span(at.off, at.end)
}

// Editable reports whether a fix may replace Span, and change nothing but r.
func (r Range) Editable() bool {
	return (r.First().Flags|r.Last().Flags)&Repeated == 0 && r.IsWritten()
}

// IsWritten reports whether Span holds exactly r.
func (r Range) IsWritten() bool {
	at, whole := r.place()
	return whole && r.fills(at)
}

// Source returns r as the user wrote it, with macros unexpanded where Span holds
// exactly r, and otherwise as its tokens spell it.
func (r Range) Source() string {
	at, whole := r.place()
	if !whole || !r.fills(at) {
		return r.Spell()
	}
	text := at.file.Text.Bytes[at.off:at.end]
	if strings.ContainsAny(text, "\n\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// Spell returns the tokens' texts, with one space where there was any.
func (r Range) Spell() string {
	if len(r) == 1 {
		return r[0].Text
	}
	var text strings.Builder
	for i := range r {
		if i > 0 && r[i].Flags&(Spaced|LineStart) != 0 {
			text.WriteByte(' ')
		}
		text.WriteString(r[i].Text)
	}
	return text.String()
}

// A stretch is written text: in an argument of a macro use, or outside all if in is nil.
type stretch struct {
	file     *File
	off, end int32
	in       *Expansion
}

func (t *Token) stretch() stretch {
	if t.InMacroBody() {
		return t.Expansion.stretch()
	}
	return stretch{file: t.File, off: t.Off, end: t.End, in: t.Expansion}
}

func (e *Expansion) stretch() stretch {
	return stretch{file: e.File, off: e.Off, end: e.End, in: e.Parent}
}

func (e *Expansion) depth() int {
	n := 0
	for ; e != nil; e = e.Parent {
		n++
	}
	return n
}

// place returns the smallest stretch that holds all of r. If there is none, as
// when r crosses an #include, it returns one for the start.
func (r Range) place() (at stretch, whole bool) {
	head, tail := r.First().stretch(), r.Last().stretch()
	for {
		if head.in == tail.in {
			at = head
			at.end = tail.end
			ordered := head.file != nil && head.file == tail.file && head.off <= tail.off
			if ordered && (at.in == nil || r.within(at)) {
				return at, true
			}
			if at.in == nil {
				return head, false
			}
		}
		if head.in.depth() >= tail.in.depth() {
			head = head.in.stretch()
		} else {
			tail = tail.in.stretch()
		}
	}
}

func (r Range) within(at stretch) bool {
	for i := range r {
		if file, off, end := r[i].Place(); file != at.file || off < at.off || end > at.end {
			return false
		}
	}
	return true
}

// fills reports whether r has all tokens of the macro uses at the ends of at.
func (r Range) fills(at stretch) bool {
	for _, edge := range [...]*Token{r.First(), r.Last()} {
		use := edge.useIn(at.in)
		if use == nil {
			if edge.Flags&Pasted != 0 {
				return false
			}
			continue
		}
		count := 0
		for i := range r {
			if r[i].useIn(at.in) == use {
				count++
			}
		}
		if count != use.Len {
			return false
		}
	}
	return true
}

// useIn returns the macro use written directly in parent that t comes from, or nil.
func (t *Token) useIn(parent *Expansion) *Expansion {
	use := t.Expansion
	for use != nil && use.Parent != parent {
		use = use.Parent
	}
	return use
}
