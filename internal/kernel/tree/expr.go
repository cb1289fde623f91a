package tree

import "github.com/cllint/cllint/internal/base/source"

// An Expr is one of the pointer types in this file. Those that designate an object
// are Ref, Deref, Index, Member, Swizzle, Literal and StringLit. They are read wherever they
// stand, except as the target of Assign or IncDec, the operand of Address or Decay,
// or the X of a Member, Swizzle or Index that picks a part of them.
type Expr interface {
	Node
	// Type is never nil.
	Type() *Type
}

// Typed is the part that all expressions share.
type Typed struct {
	T  *Type
	At source.Span
}

// Span implements Node.
func (t *Typed) Span() source.Span { return t.At }

// Type implements Expr.
func (t *Typed) Type() *Type { return t.T }

// Op is an operator.
type Op uint8

// The operators. On vectors a true comparison is -1, and LogAnd and LogOr evaluate both sides.
const (
	NoOp Op = iota
	Add
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	And
	Or
	Xor
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	LogAnd
	LogOr
	Comma
	Neg
	Not
	Complement
)

func (op Op) String() string {
	return [...]string{"", "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^",
		"==", "!=", "<", "<=", ">", ">=", "&&", "||", ",", "-", "!", "~"}[op]
}

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }

type (
	// IntLit is an integer, a character, an enumerator, a sizeof or a built-in constant.
	IntLit struct {
		Typed
		Value int64  // wrapped to its type
		Name  string // of a built-in constant, whose value may differ on a device
	}

	// FloatLit is a floating-point constant.
	FloatLit struct {
		Typed
		Value float64
		Name  string // of a built-in constant
	}

	// StringLit is an array of char in the constant space.
	StringLit struct {
		Typed
		Value string
	}

	// Ref names a variable.
	Ref struct {
		Typed
		Var *Var
	}

	// Deref is *X. p->f is a Member of a Deref.
	Deref struct {
		Typed
		X Expr
	}

	// Index is X[I], where I has any integer type. X is a pointer, an array (which
	// does not Decay here, so that its length is kept) or a vector.
	Index struct {
		Typed
		X, I Expr
	}

	// Member is a field of the struct or union X.
	Member struct {
		Typed
		X     Expr
		Field *Field
	}

	// Swizzle picks lanes of the vector X. One lane gives a scalar.
	Swizzle struct {
		Typed
		X     Expr
		Lanes []uint8
	}

	// Address is &X.
	Address struct {
		Typed
		X Expr
	}

	// Decay is the address of the first element of the array X.
	Decay struct {
		Typed
		X Expr
	}

	// Convert turns X into the node's type: between numbers, pointers and
	// addresses, to void, or from a scalar of the lanes' type to every lane of a vector.
	// A bool that goes straight to a vector is -1 in each lane if it is true.
	Convert struct {
		Typed
		X        Expr
		Explicit bool // the user wrote a cast
	}

	// Unary is Neg, Not or Complement of X.
	Unary struct {
		Typed
		Op Op
		X  Expr
	}

	// Binary is X Op Y. Both sides have one type, with these exceptions. A pointer plus
	// or minus an integer has the pointer in X. A shift count is any integer, to be taken
	// modulo the width of X. The sides of Comma, and of scalar LogAnd and LogOr, are free.
	Binary struct {
		Typed
		Op   Op
		X, Y Expr
	}

	// Assign stores Value, which has the type of Target if Op is NoOp. Otherwise Target is
	// read and converted to Via, Op is applied as in Binary, and the result is converted back.
	Assign struct {
		Typed
		Op            Op
		Target, Value Expr
		Via           *Type
	}

	// IncDec adds Delta, which is 1 or -1, to Target.
	IncDec struct {
		Typed
		Target Expr
		Delta  int64
		Post   bool // the result is the old value
	}

	// Cond is Test ? Then : Else. A vector Test evaluates both and picks by each lane's top bit.
	Cond struct {
		Typed
		Test, Then, Else Expr
	}

	// VectorLit is (float4)(a, b.xy, c). The parts have the lanes' type and fill them exactly.
	VectorLit struct {
		Typed
		Parts []Expr
	}

	// Literal is an initialiser in braces, or a compound literal, of an array, struct or
	// union. What it does not mention is zero.
	Literal struct {
		Typed
		Items []Item // by rising Index
	}

	// Call calls a user's function. The arguments are converted to the parameters' types.
	Call struct {
		Typed
		Func *Func
		Args []Expr
	}

	// BuiltinCall calls a built-in function. The arguments are converted to the types of the
	// overload, but a scalar that the overload takes beside vectors stays a scalar.
	BuiltinCall struct {
		Typed
		Name   string // as written: "convert_int4_sat", "atom_add"
		Family Family
		Args   []Expr
	}

	// StmtExpr is ({ ... }). Its value, unless void, is that of the last statement, an ExprStmt.
	StmtExpr struct {
		Typed
		Body *Block
	}

	// Bad is an expression that was not understood, such as an unknown name or a call of one.
	// It evaluates Parts, may read and write whatever they designate or lead to, and gives any value.
	Bad struct {
		Typed
		Parts []Expr
		// Inert is true if it only computes a value from Parts, like an unknown name or an operator.
		Inert bool
		Name  string // the unknown name, if that is what it is or calls
	}
)

// An Item is the value of an array's element or, by its place in Type.Fields, of a member.
type Item struct {
	Index int64
	Value Expr
}

// The bits of a barrier's or fence's flags.
const (
	LocalFence  = 1
	GlobalFence = 2
	ImageFence  = 4
)

// Family says what a built-in function does, apart from giving a value.
type Family uint8

// The families.
const (
	Pure         Family = iota // a function of its arguments: min, sqrt, select, mad24
	PureOut                    // the same, and writes one element through its last argument: sincos, frexp
	Conversion                 // convert_T, with _sat and a rounding mode in its name
	Reinterpret                // as_T
	WorkItem                   // get_global_id and its kin, those of sub-groups too
	Barrier                    // barrier, work_group_barrier; Args[0] is the flags
	Fence                      // mem_fence and its kin
	GroupCall                  // work_group_reduce_add and its kin, which the whole group must reach
	SubGroupCall               // sub_group_barrier, sub_group_shuffle and their kin
	Atomic                     // reads and writes *Args[0] atomically
	AtomicLoad                 // only reads it
	AtomicStore                // only writes it
	VectorLoad                 // vloadN(offset, p), vload_halfN, vloada_halfN; see Extent
	VectorStore                // vstoreN(value, offset, p) and its kin
	AsyncCopy                  // async_work_group_copy(to, from, count, event), and (to, from, count, stride, event)
	WaitEvents                 // wait_group_events(count, events)
	ImageRead                  // read_imagef(image, [sampler,] coordinate) and its kin
	ImageWrite                 // write_imagef(image, coordinate, value) and its kin
	ImageQuery                 // get_image_width and its kin
	Harmless                   // printf, prefetch: no effect that a kernel can see
	AddressCast                // to_global, to_local, to_private
	Other                      // pipes, enqueue_kernel, vendors' functions: may read and write through its pointers
)

// OnlyComputes reports whether the functions of a family give a value and do nothing else.
func (f Family) OnlyComputes() bool { return f == Pure || f == Conversion || f == Reinterpret }
