package xref

import (
	"slices"
	"sort"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A Cursor is a place between two bytes of one of an index's files.
type Cursor struct {
	*Index
	File *File
	Off  int32
	// Word is the identifier that touches the cursor, or nil.
	Word *token.Token
	// Before holds the file's tokens that start before the word, or before the cursor if there is none.
	Before token.Range
}

// Locate returns the cursor at the start of a span, if the program holds that place.
func (x *Index) Locate(at source.Span) (Cursor, bool) {
	for _, file := range x.Files {
		if off, ok := file.Text.Offset(at); ok {
			return x.At(file, int32(off)), true
		}
	}
	return Cursor{}, false
}

// At returns the cursor at an offset.
func (x *Index) At(file *File, off int32) Cursor {
	tokens := file.Tokens
	n := sort.Search(len(tokens)-1, func(i int) bool { return tokens[i].Off >= off })
	c := Cursor{Index: x, File: file, Off: off, Before: tokens[:n]}
	if next := &tokens[n]; next.Kind == token.Ident && next.Off == off {
		c.Word = next
	} else if last := c.Before.Last(); last.Kind == token.Ident && last.End >= off {
		c.Word, c.Before = last, tokens[:n-1]
	}
	return c
}

// After returns the file's tokens from the word on, or from the cursor if there is none.
func (c Cursor) After() token.Range { return c.File.Tokens[len(c.Before):] }

// Prefix returns the part of the word that lies before the cursor.
func (c Cursor) Prefix() string {
	if c.Word == nil {
		return ""
	}
	return c.File.Text.Bytes[c.Word.Off:c.Off]
}

// InCode reports whether the cursor is in no comment, and in no literal.
func (c Cursor) InCode() bool {
	last, text := c.Before.Last(), c.File.Text.Bytes
	if c.Word != nil {
		return true
	}
	isLiteral := last.Kind == token.String || last.Kind == token.Char || last.Kind == token.Stray
	if isLiteral && (c.Off < last.End || c.Off == last.End && last.Flags&token.Unterminated != 0) {
		return false
	}
	for off := last.End; off < c.Off; off++ {
		if text[off] != '/' {
			continue
		}
		end := off + int32(token.CommentLen(text[off:]))
		if end > c.Off || end == c.Off && !strings.HasPrefix(text[off:], "/*") {
			return false
		}
		off = max(off, end-1)
	}
	return true
}

// Directive returns the directive that the cursor is in, from its # on, or nil.
func (c Cursor) Directive() token.Range {
	tokens, i := c.File.Tokens, len(c.Before)
	if c.Word == nil {
		if i--; i < 0 || strings.Contains(unspliced.Replace(c.File.Text.Bytes[min(tokens[i].End, c.Off):c.Off]), "\n") {
			return nil
		}
	}
	for tokens[i].Flags&token.LineStart == 0 {
		i--
	}
	if tokens[i].Kind != token.Hash {
		return nil
	}
	end := i + 1
	for tokens[end].Flags&token.LineStart == 0 {
		end++
	}
	return tokens[i:end]
}

var unspliced = strings.NewReplacer("\\\n", "", "\\\r\n", "")

// MacroParams returns the parameters of the macro whose definition the cursor is in.
func (c Cursor) MacroParams() []string {
	line := c.Directive()
	if len(line) < 4 || !line[1].Is("define") || line[3].Kind != token.LParen || line[3].Flags&token.Spaced != 0 {
		return nil
	}
	end := slices.IndexFunc(line, func(t token.Token) bool { return t.Kind == token.RParen })
	return slices.Collect(line[4:max(end, 4)].Idents())
}

// Branch returns the inactive branch that the cursor is in, or nil.
func (c Cursor) Branch() *pp.Branch {
	for i := range c.Inactive {
		b := &c.Inactive[i]
		// The token after the branch is the # that ends it.
		if first, last := b.Tokens.First(), b.Tokens.Last(); first.File == c.File.File && first.Off <= c.Off && c.Before.Last().Off <= last.Off {
			return b
		}
	}
	return nil
}
