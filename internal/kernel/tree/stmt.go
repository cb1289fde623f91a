package tree

import "github.com/cllint/cllint/internal/base/source"

// A Stmt is one of the pointer types in this file.
type Stmt interface {
	Node
	stmt()
}

// Place is the part that all statements share.
type Place struct{ At source.Span }

// Span implements Node.
func (p *Place) Span() source.Span { return p.At }
func (*Place) stmt()               {}

type (
	// Block is a list of statements. An empty statement is an empty Block.
	Block struct {
		Place
		List []Stmt
	}

	// Decl brings one variable into scope and gives it Var.Init.
	Decl struct {
		Place
		Var *Var
	}

	// ExprStmt evaluates X for its effects.
	ExprStmt struct {
		Place
		X Expr
	}

	// If tests a scalar or pointer against zero, as loops do. Else may be nil.
	If struct {
		Place
		Cond       Expr
		Then, Else Stmt
	}

	// Loop is a for, while or do loop. Cond and Post may be nil.
	Loop struct {
		Place
		Init     []Stmt // Decls, or one ExprStmt
		Cond     Expr
		Post     Expr
		Body     Stmt
		TestLast bool // a do loop
	}

	// Switch jumps to one of its Cases. They are statements of Body.List, unless the
	// user put them deeper.
	Switch struct {
		Place
		Tag   Expr
		Body  *Block
		Cases []*Case
	}

	// Case marks the place before the next statement of its block.
	Case struct {
		Place
		Default   bool
		Low, High int64 // equal, but for a range
	}

	// Label marks the place before the next statement of its block.
	Label struct {
		Place
		Name string
	}

	// Goto jumps to the Label of that name.
	Goto struct {
		Place
		Label string
	}

	// Break leaves the innermost Loop or Switch.
	Break struct{ Place }

	// Continue ends a round of the innermost Loop.
	Continue struct{ Place }

	// Return leaves the function. Value is nil, or converted to its result type.
	Return struct {
		Place
		Value Expr
	}

	// BadStmt is text that was not understood. It may do anything, jumps and barriers included.
	BadStmt struct{ Place }
)
