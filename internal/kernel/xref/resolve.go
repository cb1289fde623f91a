package xref

import (
	"iter"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// Symbols returns what the word stands for. In the body of a macro that can differ from use to use.
func (c Cursor) Symbols() (symbols []*Symbol) {
	if c.Word == nil {
		return nil
	}
	for _, use := range c.Compiled() {
		if !slices.Contains(symbols, use.Symbol) {
			symbols = append(symbols, use.Symbol)
		}
	}
	if symbols == nil {
		if s := c.guess(); s != nil {
			return []*Symbol{s}
		}
	}
	return symbols
}

// Compiled returns the uses that the compiler saw at the word, those of the word as it stands first.
func (c Cursor) Compiled() (uses []Use) {
	var pasted []Use
	for _, use := range c.File.Uses {
		switch {
		case use.Off != c.Word.Off:
		case use.Pasted:
			pasted = append(pasted, use)
		default:
			uses = append(uses, use)
		}
	}
	return append(uses, pasted...)
}

// guess goes by scope, for a word that the compiler did not get to: in half-typed code, or in a macro that is never used.
func (c Cursor) guess() *Symbol {
	name, before := c.Word.Text, c.Before.Last()
	if slices.Contains(c.MacroParams(), name) || before.Kind == token.Hash && before.Flags&token.LineStart != 0 {
		return nil
	}
	if macro := c.Lookup(name, Macro); macro != nil {
		return macro
	}
	switch {
	case c.IsAttribute():
		return nil
	case c.IsMember():
		for member := range c.Members(c.Owner()) {
			if member.Name == name {
				return member
			}
		}
		return nil
	case before.Is("struct") || before.Is("union") || before.Is("enum"):
		return c.Lookup(name, Record, Enum)
	case before.Is("goto"):
		return c.Lookup(name, Label)
	}
	if s := c.Lookup(name, ordinary...); s != nil || c.Directive() == nil {
		return s
	}
	// A macro's body may name what is declared after it.
	for _, s := range c.Named[name] {
		if !s.IsLocal() && (s.Kind == Macro || slices.Contains(ordinary, s.Kind)) {
			return s
		}
	}
	return nil
}

// IsAttribute reports whether the cursor is where __attribute__ lists its names.
func (c Cursor) IsAttribute() bool {
	open, _ := OpenCall(c.Before)
	return open > 1 && c.Before[open-1].Kind == token.LParen && strings.HasPrefix(c.Before[open-2].Text, "__attribute")
}

// ordinary are the kinds that share the name space of variables.
var ordinary = []Kind{Variable, Parameter, Function, Kernel, Typedef, Enumerator}

// Lookup returns the innermost symbol of a name, and of one of some kinds, that is visible at the cursor, or nil.
func (c Cursor) Lookup(name string, kinds ...Kind) *Symbol {
	for _, s := range slices.Backward(c.Named[name]) {
		if slices.Contains(kinds, s.Kind) && c.sees(s) {
			return s
		}
	}
	return nil
}

// Visible yields the symbols that the code at the cursor can name, inner ones before those that they hide.
func (c Cursor) Visible() iter.Seq[*Symbol] {
	return func(yield func(*Symbol) bool) {
		for _, s := range slices.Backward(c.Index.Symbols) {
			if s.Kind != Member && s.Name != "" && c.sees(s) && !yield(s) {
				return
			}
		}
	}
}

// sees goes by the token before the cursor. What another file declares counts from the start.
func (c Cursor) sees(s *Symbol) bool {
	file, at := c.File.File, int32(-1)
	if len(c.Before) > 0 {
		at = c.Before.Last().Off
	}
	switch {
	case s.IsLocal() && (s.Scope.File != file || at < s.Scope.Off || at >= s.Scope.End):
		return false
	case s.Until.End > 0 && (s.Until.File != file || s.Until.Off <= at):
		return false
	}
	return s.Kind == Label || s.From.File != file || s.From.Off <= at
}

// Occurrences yields a cursor at each identifier that is spelled as a name, or that is pasted into it.
func (x *Index) Occurrences(name string) iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		for _, file := range x.Files {
			// A copy with only the uses that matter keeps the search linear.
			narrowed, pasted := *file, map[int32]bool{}
			byOffset := map[int32][]Use{}
			for _, use := range file.Uses {
				if use.Pasted || use.Symbol.Name == name {
					byOffset[use.Off] = append(byOffset[use.Off], use)
					pasted[use.Off] = pasted[use.Off] || use.Pasted && use.Symbol.Name == name
				}
			}
			for i := range file.Tokens {
				if t := &file.Tokens[i]; t.Is(name) || t.Kind == token.Ident && pasted[t.Off] {
					narrowed.Uses = byOffset[t.Off]
					if !yield(Cursor{Index: x, File: new(narrowed), Off: t.Off, Word: t, Before: file.Tokens[:i]}) {
						return
					}
				}
			}
		}
	}
}
