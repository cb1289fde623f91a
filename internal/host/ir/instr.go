package ir

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

// Reg is a virtual register. It may be assigned more than once. Register 0 is "none".
type Reg int32

// An Operand is a register or, if Reg is 0, the integer Int. NULL is the integer 0.
type Operand struct {
	Reg Reg
	Int int64
}

// R returns the operand for a register.
func R(reg Reg) Operand { return Operand{Reg: reg} }

// K returns the operand for an integer.
func K(n int64) Operand { return Operand{Int: n} }

// An Instr is one step. Which fields count is said at each Op.
type Instr struct {
	Op      Op
	Dst     Reg
	A, B, C Operand
	Index   int32 // a local, or the target of a jump
	Else    int32
	Type    *Type
	Name    string
	// Span is the expression at work. Within a macro it is the argument's text
	// if it came from an argument, else the macro's use.
	Span source.Span
	Text *source.Text
	Call *Call
	Args []Operand
	// Assumed is a guess of the front end. The result rests on it, and so does all that a callee does.
	Assumed *evidence.Assumption
}

// Op is an operation.
type Op uint8

// The operations.
const (
	// Move sets Dst to A. Name, if set, is the OpenCL constant that A was spelled as.
	Move Op = iota
	// Real sets Dst to the floating-point number whose float64 bits are A.Int.
	Real
	// String sets Dst to the address of the literal Text, followed by a zero byte.
	String
	// Sizeof sets Dst to A, the size of Type. Name is the operand and Index its Form, if it was an expression.
	// It keeps the fact that a number is in bytes, and of what; never fold it into a constant.
	Sizeof
	// Count sets Dst to A, and marks it as a number of elements of Type: len, size().
	Count
	// Unknown sets Dst to a value about which nothing is known.
	Unknown
	// LocalAddr sets Dst to the address of local Index.
	LocalAddr
	// GlobalAddr sets Dst to the address of global Name, of type Type.
	GlobalAddr
	// FuncAddr sets Dst to the address of function Name, which may be an OpenCL call.
	FuncAddr
	// VarArgs sets Dst to the address of the variadic arguments, in slots of 8 bytes.
	VarArgs

	// Declare gives local Index new, uninitialised storage. A is its size if its Type has none.
	Declare
	// EndScope ends the life of local Index.
	EndScope
	// Alloc sets Dst to A zeroed, garbage-collected bytes that hold values of Type, for variable Name.
	Alloc
	// Load sets Dst to the scalar of Type at address A. Name is the spelling of
	// the variable, member or pointer used: "n", "ctx->queue", "bill" for bill[k].
	Load
	// Store puts the scalar B of Type at address A. Name is as for Load.
	Store
	// Copy copies C bytes of Type from address B to address A. Name is as for Store.
	Copy
	// Zero clears B bytes at address A.
	Zero

	// Convert sets Dst to A converted to Type. Emit it between integers and floats, on
	// narrowing, and from void * to a typed pointer, which tells what a heap block holds.
	Convert

	// Add and the operations up to LessEq set Dst to A op B, both of Type.
	// Pointer arithmetic is in bytes, and comparisons give 0 or 1. The Name of an Add says what it
	// selects: ElementPart, or a member of one of the user's types, as in "Filter::kernel".
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Eq
	NotEq
	Less
	LessEq

	// Invoke makes Call.
	Invoke
	// Havoc stands for code that was not understood. Args, and all they lead to,
	// may have been tested, changed or kept. A Name is reported as a coverage gap.
	Havoc

	// Jump goes to block Index. It is the first of the terminators.
	Jump
	// Branch goes to block Index if A is not zero, else to block Else.
	Branch
	// Return returns Args.
	Return
	// Abort ends the path: a throw, a panic, a call that does not return. Args count as tested.
	Abort
)

// ElementPart is the Name of an Add or Sub that moves a pointer by whole elements.
const ElementPart = "[]"

// A Call is a call of a function of the program, of the C library or of OpenCL.
type Call struct {
	// Func names the callee. If it is empty, Callee holds its address.
	Func   string
	Callee Operand
	// API is the OpenCL call that this one stands for when the callee has no known
	// body: the name in a pointer table, behind a prefix, or of a declared wrapper.
	// The Assumed of such a call holds only where API is taken for the callee.
	API string
	// For is the function that the user has described, if this call is one of those that it stands for.
	For string
	// Declared is true if the user's files declare the callee, so that it may be a part of the program that is not seen.
	Declared bool
	// Unchecked is true if no compiler compares the arguments with the callee's definition, as between two C files.
	Unchecked bool
	// NameSpan is where the callee's name is spelled, which is how call sites are counted.
	NameSpan source.Span
	Args     []Arg
	Results  []Result
}

// An Arg is an argument of a call.
type Arg struct {
	Value Operand
	Type  *Type  // before casts and conversions, after arrays have decayed
	Text  string // as spelled, without casts
	Span  source.Span
	// Editable is true if Span holds exactly this argument, and a change there changes nothing else.
	Editable bool
	// Compound is true if the argument, with its macros expanded, needs parentheses before it is multiplied.
	Compound bool
	Form     Form
	// ReadOnly is true if the callee is declared not to change what the argument points to.
	ReadOnly bool
}

// A Result receives one result of a call. Reg is 0 if it is discarded.
type Result struct {
	Reg  Reg
	Type *Type
}

// Ignored reports whether nothing receives the call's results.
func (c *Call) Ignored() bool {
	return !slices.ContainsFunc(c.Results, func(r Result) bool { return r.Reg != 0 })
}

// FuncName returns the function that the instruction calls by name or takes the address of, or "".
func (in *Instr) FuncName() string {
	switch in.Op {
	case Invoke:
		return in.Call.Func
	case FuncAddr:
		return in.Name
	}
	return ""
}
