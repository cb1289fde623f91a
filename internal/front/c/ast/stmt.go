package ast

import "github.com/cllint/cllint/internal/front/c/token"

// A Block is { Stmts }.
type Block struct {
	token.Range
	Stmts []Stmt
}

// An Empty is a lone semicolon, or a statement without effect such as an attribute.
type Empty struct {
	token.Range
}

// An ExprStmt is X;. An unknown macro without a semicolon is one too.
type ExprStmt struct {
	token.Range
	X Expr
}

// A DeclStmt is a declaration in a function.
type DeclStmt struct {
	token.Range
	Decls []Decl
}

// An If is if (Init; Cond) Then else Else. Here and in Switch, While and For, a
// condition that declares a variable is a *CondDecl.
type If struct {
	token.Range
	Constexpr  bool
	Init       Stmt
	Cond       Expr
	Then, Else Stmt
}

// A CondDecl declares a variable in a condition, and stands for its value.
type CondDecl struct {
	token.Range
	Var *VarDecl
}

func (*CondDecl) expr() {}

// A Switch is switch (Init; Cond) Body.
type Switch struct {
	token.Range
	Init Stmt
	Cond Expr
	Body Stmt
}

// A Case is the label case Value:, case Value ... Upto:, or default: if Value is nil.
// Like a Label, it is a statement of its own, before those that it labels.
type Case struct {
	token.Range
	Value, Upto Expr
}

// A Label is Name:.
type Label struct {
	token.Range
	Name string
}

// A While is while (Cond) Body.
type While struct {
	token.Range
	Cond Expr
	Body Stmt
}

// A Do is do Body while (Cond);.
type Do struct {
	token.Range
	Body Stmt
	Cond Expr
}

// A For is for (Init; Cond; Post) Body. The first three may be nil.
type For struct {
	token.Range
	Init       Stmt
	Cond, Post Expr
	Body       Stmt
}

// A RangeFor is for (Init; Var : Over) Body.
type RangeFor struct {
	token.Range
	Init Stmt
	Var  *VarDecl
	Over Expr
	Body Stmt
}

// A MacroLoop is an unknown macro before a block, such as FOREACH(x, list) { ... }.
// The body may run any number of times.
type MacroLoop struct {
	token.Range
	Head Expr // a Call, a Name or Bad
	Body Stmt
}

// A Break is break;.
type Break struct {
	token.Range
}

// A Continue is continue;.
type Continue struct {
	token.Range
}

// A Goto is goto Label;.
type Goto struct {
	token.Range
	Label string
}

// A Return is return X;, where X may be nil.
type Return struct {
	token.Range
	X Expr
}

// A Try is try Body Catches. A function-try-block is a body of one Try.
type Try struct {
	token.Range
	Body    *Block
	Catches []*Catch
}

// A Catch is catch (Param) Body. Param is nil for catch (...).
type Catch struct {
	token.Range
	Param *VarDecl
	Body  *Block
}

// An Asm is inline assembly, with the expressions that it names.
type Asm struct {
	token.Range
	Operands []Expr
}

func (*Block) stmt()     {}
func (*Empty) stmt()     {}
func (*ExprStmt) stmt()  {}
func (*DeclStmt) stmt()  {}
func (*If) stmt()        {}
func (*Switch) stmt()    {}
func (*Case) stmt()      {}
func (*Label) stmt()     {}
func (*While) stmt()     {}
func (*Do) stmt()        {}
func (*For) stmt()       {}
func (*RangeFor) stmt()  {}
func (*MacroLoop) stmt() {}
func (*Break) stmt()     {}
func (*Continue) stmt()  {}
func (*Goto) stmt()      {}
func (*Return) stmt()    {}
func (*Try) stmt()       {}
func (*Asm) stmt()       {}
