// Package ast is the syntax tree of C, C++ and OpenCL C.
//
// Names are not resolved. Declarators are already folded into types, and a
// declaration of several names is a node for each. Every node embeds its
// tokens, which give First, Last, Span, Source and Editable. Trees are
// immutable, and may be shared between goroutines.
package ast

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A Node is any part of the tree.
type Node interface {
	Tokens() token.Range
	First() *token.Token
	Last() *token.Token
	Span() source.Span
	Source() string
	Editable() bool
}

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// A Decl is a declaration.
type Decl interface {
	Node
	decl()
}

// A Type is a type as written.
type Type interface {
	Node
	typ()
}

// A File is a translation unit.
type File struct {
	token.Range
	Lang  token.Lang
	Decls []Decl
	Bad   []*Bad // every error node of the tree
	// Guessed holds the unknown names that were taken for macros and passed over.
	Guessed []*token.Token
}

// Bad is code that was not understood. It may stand for any kind of node.
type Bad struct {
	token.Range
	At     *token.Token // where parsing failed
	Reason string       // such as "expected ';'"
}

// A Name is a possibly qualified name: x, ::x, std::vector<int>::size. As an
// expression it is also how true, false, nullptr, this and __func__ appear.
type Name struct {
	token.Range
	Global bool       // it starts with ::
	Scope  []NamePart // the parts before the last
	NamePart
}

// A NamePart is one step of a Name.
type NamePart struct {
	// Ident is an identifier, "~T", "operator+", "operator()", "operator[]",
	// "operator new", "operator delete[]", or Conversion. For decltype(x)::y it is "decltype",
	// and Args holds the TypeofType.
	Ident string
	// Args are the template arguments, each a Type or an Expr; not nil after <>.
	// A lone name is a *NamedType unless it is known to be a value, so accept either.
	Args []Node
}

// Conversion is the Ident of a conversion function. Its target is the function's
// result type, and also Args[0].
const Conversion = "operator"

// IsSimple reports whether n is a lone identifier.
func (n *Name) IsSimple() bool { return !n.Global && n.Scope == nil && n.Args == nil }

// String returns the name without template arguments, or "" for nil.
func (n *Name) String() string {
	if n == nil {
		return ""
	}
	if len(n.Scope) == 0 {
		return n.Ident
	}
	var text strings.Builder
	for _, part := range n.Scope {
		text.WriteString(part.Ident)
		text.WriteString("::")
	}
	return text.String() + n.Ident
}

// An Attr is an __attribute__, [[attribute]], __declspec or alignas, which is
// named "aligned". Name has no namespace and no surrounding underscores.
type Attr struct {
	token.Range
	Name string
	Args []Node // each a Type or an Expr
}

// Attrs is a list of attributes.
type Attrs []*Attr

// Find returns the first attribute of a name, or nil.
func (as Attrs) Find(name string) *Attr {
	for _, a := range as {
		if a.Name == name {
			return a
		}
	}
	return nil
}

func (*Bad) expr()  {}
func (*Bad) stmt()  {}
func (*Bad) decl()  {}
func (*Bad) typ()   {}
func (*Name) expr() {}
