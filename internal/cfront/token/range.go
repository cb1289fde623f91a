package token

import (
	"strings"

	"github.com/cllint/cllint/internal/source"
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

// Span returns where the user sees r: the text of a macro's argument if both
// ends are in one, else the whole use of each macro at its ends.
func (r Range) Span() source.Span {
	file, off, end, _ := r.place()
	return file.Span(off, end)
}

// Editable reports whether Span holds exactly r, so that a fix may replace it.
func (r Range) Editable() bool {
	_, _, _, exact := r.place()
	return exact
}

// Source returns r as the user wrote it, with macros unexpanded where Span holds
// exactly r, and otherwise as its tokens spell it.
func (r Range) Source() string {
	file, off, end, exact := r.place()
	if !exact {
		return r.Spell()
	}
	text := file.Text.Bytes[off:end]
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
		if i > 0 && r[i].Flags&Spaced != 0 {
			text.WriteByte(' ')
		}
		text.WriteString(r[i].Text)
	}
	return text.String()
}

func (r Range) place() (file *File, off, end int32, exact bool) {
	first, last := r.First(), r.Last()
	head, tail := first.Expansion, last.Expansion
	if head != nil && head == tail && first.Flags&last.Flags&FromArg != 0 &&
		first.File == last.File && first.Off <= last.Off {
		return first.File, first.Off, last.End, r.allFromArg()
	}
	file, off, end, exact = first.File, first.Off, first.End, true
	if head != nil {
		file, off, end, exact = head.File, head.Off, head.End, first.Flags&OpensExpansion != 0
	}
	lastFile, lastEnd := last.File, last.End
	if tail != nil {
		lastFile, lastEnd, exact = tail.File, tail.End, exact && last.Flags&ClosesExpansion != 0
	}
	if file == nil || lastFile != file || lastEnd < end {
		return file, off, end, false
	}
	return file, off, lastEnd, exact
}

func (r Range) allFromArg() bool {
	for i := range r {
		if r[i].Flags&(FromArg|Pasted) != FromArg {
			return false
		}
	}
	return true
}
