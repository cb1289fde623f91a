// Package token splits C, C++ and OpenCL C text into tokens that remember where they were written.
package token

import "github.com/cllint/cllint/internal/base/source"

// Lang is a language of the C family.
type Lang uint8

// The languages.
const (
	C Lang = iota
	CPP
	OpenCL
)

// A Token is a preprocessing token. Keywords are of kind Ident.
type Token struct {
	// Text is the spelling, with line splices removed and curly quotes straightened.
	Text string
	// File holds the spelling, from byte Off up to End of File.Text. For a pasted
	// token that is one of its parts.
	File     *File
	Off, End int32
	// Expansion is the macro use whose body or argument holds the token, or nil.
	Expansion *Expansion
	Kind      Kind
	Flags     Flags
}

// An Expansion is a use of a macro that is written outside any macro's body. The
// macros that its body uses have no Expansion of their own.
type Expansion struct {
	Macro    string
	File     *File
	Off, End int32      // from the name to the closing parenthesis
	Parent   *Expansion // the use in whose argument this one is written, or nil
	Len      int        // the number of tokens that it puts into the unit
	// Deferred, on the first of an empty pair of braces, expands the block that they stand for. An EOF follows it.
	Deferred func() []Token
}

// Span returns where the macro is used.
func (e *Expansion) Span() source.Span { return e.File.Span(e.Off, e.End) }

// Flags are facts about a token.
type Flags uint16

// The flags.
const (
	// LineStart marks the first token of a line.
	LineStart Flags = 1 << iota
	// Spaced marks a token that follows white space or a comment.
	Spaced
	// FromArg marks a token that is written in an argument of its Expansion.
	FromArg
	// Pasted marks the result of ##.
	Pasted
	// Repeated marks a token of a macro's argument, outside its parentheses, that the macro uses more than once.
	Repeated
	// Curly marks a literal that was written with curly quotes.
	Curly
	// Unterminated marks a literal that lacks its closing quote.
	Unterminated
	// Painted marks a macro's name that was met in its own expansion, and stays as it is.
	Painted
	// Swallowed marks the first token of a line that some compilers take for part of the comment above. See CommentLen.
	Swallowed
	// Renamed marks the callee in a macro that has the name of an OpenCL function. Its spelling is that name, where it is used.
	Renamed
	// Missing marks a hole that stands for an included file which was not found.
	Missing
)

// Is reports whether t is the identifier or keyword name.
func (t *Token) Is(name string) bool { return t.Kind == Ident && t.Text == name }

// InMacroBody reports whether t is written in the definition of a macro.
func (t *Token) InMacroBody() bool { return t.Expansion != nil && t.Flags&FromArg == 0 }

// Macro returns the name of the outermost macro whose body holds t, or "".
func (t *Token) Macro() string {
	if t.InMacroBody() {
		return t.Expansion.Macro
	}
	return ""
}

// Spelling returns where t is written, which may be in the definition of a macro.
// It is not valid for predefined macros and computed text.
func (t *Token) Spelling() source.Span { return t.File.Span(t.Off, t.End) }

// Span returns where the user sees t: the use of the macro whose body holds it,
// else its spelling.
func (t *Token) Span() source.Span {
	file, off, end := t.Place()
	return file.Span(off, end)
}

// Place returns Span as a range of bytes in a file's text.
func (t *Token) Place() (file *File, off, end int32) {
	if t.InMacroBody() {
		return t.Expansion.File, t.Expansion.Off, t.Expansion.End
	}
	return t.File, t.Off, t.End
}
