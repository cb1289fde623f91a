// Package xref is the cross-reference of an OpenCL C program: what it declares, where each name is visible, and where
// it is used. Package compile makes one, for editors.
package xref

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// An Index is the cross-reference of one separately compiled text. It does not change, and is safe for concurrent use.
type Index struct {
	// Files are the text itself and then its headers. There are none if the text was refused.
	Files []*File
	// Symbols are in the order of their declarations, the macros first.
	Symbols []*Symbol
	// Blocks are the statements in braces of the text itself, each before those within it.
	Blocks   []Range
	Includes []pp.Include
	Inactive []pp.Branch
	// Settled is true if the text uses and tests no name that it lacks, so that no host is likely to change what it means.
	Settled bool
	// Before20 is true if the language is certainly OpenCL C 1.x.
	Before20 bool
	// Compile types an expression without macros, given the local symbols that it names. It returns nil for anything else.
	Compile func(expression token.Range, locals []*Symbol) tree.Expr

	// Named holds the symbols of each name, in order.
	Named map[string][]*Symbol
	// Records holds the symbol of each struct and union.
	Records map[*tree.Type]*Symbol
}

// A File is a text as it is written, with the uses of symbols in it.
type File struct {
	*token.File
	Tokens token.Range // directives and inactive branches included; the last is of kind EOF
	Uses   []Use
}

// A Use is a token that the compiler took for a symbol. One in the body of a macro may have several.
type Use struct {
	Off    int32
	Symbol *Symbol
	// Declares is true in a declaration or definition.
	Declares bool
	// Pasted is true if ## makes the name, so that the token is only a part of it.
	Pasted bool
}

// A Range is a stretch of a file's text.
type Range struct {
	File     *token.File
	Off, End int32
}

// Span returns where the range was written.
func (r Range) Span() source.Span { return r.File.Span(r.Off, r.End) }

// Kind is what a symbol is.
type Kind uint8

// The kinds.
const (
	Variable Kind = iota
	Parameter
	Function
	Kernel
	Typedef
	Record // the tag of a struct or union
	Enum   // the tag of an enumeration
	Enumerator
	Member
	Label
	Macro
)

// A Symbol is something that has a name.
type Symbol struct {
	Name string // empty for a struct or union without a tag
	Kind Kind
	// Token is its name in its definition, or else in its first declaration, and Declaration is all of that.
	Token       token.Token
	Declaration token.Range
	Defined     bool
	// Parent is the function of a local symbol, or the record of a member.
	Parent   *Symbol
	Children []*Symbol // the parameters of a function's definition, or the members of a record
	// Scope is where it is visible. The File is nil at program scope, where only From counts.
	Scope Range
	// From is its first declaration, and Until the #undef of a macro.
	From, Until Range

	Type  *tree.Type // of a value, or what a type's name stands for; nil for functions, labels and macros
	Var   *tree.Var
	Func  *tree.Func
	Field *tree.Field
	Value tree.Expr // of an enumerator
	Macro *pp.Macro
	// Option is true for a macro that the build options define, and Computed if the host works out its value as it runs.
	Option, Computed bool
}

// Span returns where the name is written in its definition, or the use of the macro that pastes it together.
// It is not valid for a macro that no text defines.
func (s *Symbol) Span() source.Span {
	if s.Token.Flags&token.Pasted != 0 {
		return s.Token.Span()
	}
	return s.Token.Spelling()
}

// IsLocal reports whether only a part of one function can name it.
func (s *Symbol) IsLocal() bool { return s.Scope.File != nil }

// An ID is equal for one definition in all programs that hold it.
type ID struct {
	Name string
	At   source.Span
}

// ID returns the symbol's identity.
func (s *Symbol) ID() ID { return ID{s.Name, s.Span()} }
