package ast

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
)

// An IntLit is an integer or character literal.
type IntLit struct {
	token.Range
	Value    uint64
	Unsigned bool // has the suffix u
	Longs    int  // the number of l in the suffix
	Decimal  bool // decimal literals never become unsigned by their size
	Char     bool // Value is sign-extended from a plain char
}

// A FloatLit is a floating-point literal.
type FloatLit struct {
	token.Range
	Value  float64
	Suffix byte // 0, 'f', 'l' or 'h'
}

// A StringLit is a run of adjacent string literals. Each starts a Boundary.
type StringLit struct {
	token.Range
	Value  source.Text // decoded, without the terminating zero
	Prefix string      // "", "L", "u", "U" or "u8"
	Suffix string      // of a user-defined literal, such as "s"
}

// A Paren is (X).
type Paren struct {
	token.Range
	X Expr
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// A Unary is a prefix operator: + - ! ~ * & ++ --.
type Unary struct {
	token.Range
	Op token.Kind
	X  Expr
}

// A Postfix is X++ or X--.
type Postfix struct {
	token.Range
	Op token.Kind
	X  Expr
}

// A Binary is X Op Y, including && || .* ->* and the comma.
type Binary struct {
	token.Range
	Op   token.Kind
	X, Y Expr
}

// An Assign is X = Y or a compound assignment.
type Assign struct {
	token.Range
	Op   token.Kind
	X, Y Expr
}

// A Cond is Cond ? Then : Else. Then is nil in GNU's a ?: b.
type Cond struct {
	token.Range
	Cond, Then, Else Expr
}

// A Call is Func(Args). Func may turn out to name a type: cl::NDRange(n).
type Call struct {
	token.Range
	Func Expr
	Args []Expr
}

// An Index is X[Index].
type Index struct {
	token.Range
	X, Index Expr
}

// A Member is X.Name or X->Name, swizzles included.
type Member struct {
	token.Range
	X     Expr
	Arrow bool
	Name  *Name
}

// A Cast is (Type)X, or a named cast of C++.
type Cast struct {
	token.Range
	Keyword string // "static_cast" and so on, or ""
	Type    Type
	X       Expr
}

// A Construct makes a value of a type: int(x), T{a, b}, or the compound literal (T){a, b}.
type Construct struct {
	token.Range
	Type     Type
	Init     *InitList
	Compound bool
}

// A VectorLit is OpenCL's (float4)(a, b, c, d). With one element it is only made for
// a built-in vector type; behind a typedef that is a Cast of a Paren.
type VectorLit struct {
	token.Range
	Type  Type
	Elems []Expr
}

// An InitList is {a, b}, or the (a, b) that follows a declarator or a type.
type InitList struct {
	token.Range
	Parens bool
	Elems  []Expr
}

// A Designated is .x = Value or [i] = Value, in an InitList.
type Designated struct {
	token.Range
	Path  []Designator
	Value Expr
}

// A Designator is .Field, [Index] or [Index ... Upto].
type Designator struct {
	Field       string
	Index, Upto Expr
}

// A Sizeof is sizeof or its kin, of a Type or of X. A lone name that the parser
// does not know as a type is X, in a Paren, and may turn out to be a type.
type Sizeof struct {
	token.Range
	Op   string // "sizeof", "sizeof...", "alignof" or "vec_step"
	Type Type
	X    Expr
}

// A Builtin is a call whose arguments may be types: "offsetof" (type, member as an
// expression), "va_arg" (list, type), "typeid", "noexcept", "requires" (no arguments),
// "__builtin_types_compatible_p", "__builtin_astype", "__is_same" and so on. Three stand for
// unknown values: "literal" (10ms), "type" (a type as a call's argument) and "macro".
type Builtin struct {
	token.Range
	Name string
	Args []Node
}

// A Generic is _Generic(X, Types[0]: Values[0], ...). The type of default is nil.
type Generic struct {
	token.Range
	X      Expr
	Types  []Type
	Values []Expr
}

// A StmtExpr is GNU's ({ ... }).
type StmtExpr struct {
	token.Range
	Body *Block
}

// A New is new (Placement) Type Init. For new T[n], Type is an ArrayType.
type New struct {
	token.Range
	Placement []Expr
	Type      Type
	Init      *InitList // may be nil
}

// A Delete is delete X or delete[] X.
type Delete struct {
	token.Range
	Array bool
	X     Expr
}

// A Throw is throw X, where X may be nil.
type Throw struct {
	token.Range
	X Expr
}

// A Lambda is [Captures](params) { Body }.
type Lambda struct {
	token.Range
	Default  token.Kind // Amp, Assign or 0
	Captures []*Capture
	Template []*TemplateParam
	Type     *FuncType // its Result is an AutoType if none is written
	Body     *Block
}

// A Capture is x, &x, x = Init, this (ByRef) or *this.
type Capture struct {
	token.Range
	Name  string
	ByRef bool
	Pack  bool
	Init  Expr
}

// A PackExpansion is X... in a list.
type PackExpansion struct {
	token.Range
	X Expr
}

// A Fold is (X Op ... Op Y). Either side may be nil.
type Fold struct {
	token.Range
	Op   token.Kind
	X, Y Expr
}

func (*IntLit) expr()        {}
func (*FloatLit) expr()      {}
func (*StringLit) expr()     {}
func (*Paren) expr()         {}
func (*Unary) expr()         {}
func (*Postfix) expr()       {}
func (*Binary) expr()        {}
func (*Assign) expr()        {}
func (*Cond) expr()          {}
func (*Call) expr()          {}
func (*Index) expr()         {}
func (*Member) expr()        {}
func (*Cast) expr()          {}
func (*Construct) expr()     {}
func (*VectorLit) expr()     {}
func (*InitList) expr()      {}
func (*Designated) expr()    {}
func (*Sizeof) expr()        {}
func (*Builtin) expr()       {}
func (*Generic) expr()       {}
func (*StmtExpr) expr()      {}
func (*New) expr()           {}
func (*Delete) expr()        {}
func (*Throw) expr()         {}
func (*Lambda) expr()        {}
func (*PackExpansion) expr() {}
func (*Fold) expr()          {}
