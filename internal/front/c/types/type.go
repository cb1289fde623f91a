// Package types holds the types of C and C++ host code and lays them out for a target.
//
// Types belong to one translation unit, and are not safe for concurrent use.
package types

import (
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/host/ir"
)

// Kind is the class of a type.
type Kind uint8

// The kinds.
const (
	Opaque Kind = iota // declared in a header that was not read
	Void
	Bool
	Int // enumerations too
	Float
	Pointer
	Handle // cl_mem and its kin
	Null   // the type of nullptr
	Vector // cl_float4
	Array
	Class // a struct, class or union
	Func
	Ref
	RValueRef
	Placeholder // auto, or a template parameter in a pattern to be deduced
)

// The lengths of arrays that have no number.
const (
	NoLen      = -1 // none is stated
	UnknownLen = -2 // it is not a known constant
)

// A Type is a C or C++ type. Apart from its caches it is immutable.
type Type struct {
	Kind     Kind
	Const    bool
	Unsigned bool
	Variadic bool // of a Func
	Enum     bool
	Pack     bool // a pattern that stands for any number of types
	// Arithmetic marks an opaque type that is the result of arithmetic, and so no pointer.
	Arithmetic bool
	// Dependent marks an opaque type that stands in for the argument of a template without an instance, or is a member of one.
	Dependent bool

	// Base is the name of a number, handle, vector, opaque type or placeholder, with typedefs resolved.
	Base string
	// Alias is the typedef that the user wrote, if any.
	Alias string

	Elem   *Type // what is pointed to, held or returned
	Len    int64
	LenOf  string // the template parameter that is an array's length, in a pattern
	Params []*Type
	Record *Record

	size, align, fieldAlign int64 // for types that have a Base, and for pointers
	forcedAlign             int64

	handle                *Type // the pointer to a struct such as _cl_mem
	pointer, ref, flipped *Type
	key                   string
	lowered               *ir.Type
}

func (t *Type) clone() *Type {
	c := *t
	c.pointer, c.ref, c.flipped, c.key, c.lowered = nil, nil, nil, "", nil
	return &c
}

// Named returns t under a typedef's name.
func (t *Type) Named(alias string) *Type {
	c := t.clone()
	c.Alias = alias
	return c
}

// Aligned returns t with the alignment that an attribute on a typedef gives it.
func (t *Type) Aligned(align int64) *Type {
	c := t.clone()
	c.forcedAlign = align
	return c
}

// AsPack returns t as the pattern of a parameter pack.
func (t *Type) AsPack() *Type {
	c := t.clone()
	c.Pack = true
	return c
}

// WithConst returns t with or without the const qualifier.
func (t *Type) WithConst(isConst bool) *Type {
	if t.Const == isConst || t.IsRef() || t.Kind == Func {
		return t
	}
	if t.flipped == nil {
		t.flipped = t.clone()
		t.flipped.Const, t.flipped.flipped = isConst, t
		if t.Kind == Array {
			t.flipped.Elem = t.Elem.WithConst(isConst)
		}
	}
	return t.flipped
}

// NewOpaque returns a type of which only the name is known.
func NewOpaque(name string) *Type { return &Type{Kind: Opaque, Base: name} }

// NewPlaceholder returns the stand-in for a template parameter or for auto.
func NewPlaceholder(name string) *Type { return &Type{Kind: Placeholder, Base: name} }

// NewEnum returns an enumeration that is stored as the integer type base.
func NewEnum(name string, base *Type) *Type {
	t := base.WithConst(false).clone()
	t.Kind, t.Base, t.Alias, t.Enum = Int, name, "", true
	return t
}

// NewVector returns an OpenCL vector type such as cl_float4.
func NewVector(name string, elem *Type, lanes, size int64) *Type {
	return &Type{Kind: Vector, Base: name, Elem: elem, Len: lanes, size: size, align: size, fieldAlign: size}
}

// ArrayOf returns the type of n elements, where n may be NoLen or UnknownLen.
func ArrayOf(elem *Type, n int64) *Type {
	return &Type{Kind: Array, Elem: elem, Len: n, Const: elem.Const}
}

// FuncOf returns a function type.
func FuncOf(result *Type, params []*Type, variadic bool) *Type {
	return &Type{Kind: Func, Elem: result, Params: params, Variadic: variadic}
}

// NonArray returns what an array of any rank holds, or t itself if it is no array.
func (t *Type) NonArray() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// IsRef reports whether t is a reference of either kind.
func (t *Type) IsRef() bool { return t.Kind == Ref || t.Kind == RValueRef }

// NonRef returns what t refers to, or t itself if it is no reference.
func (t *Type) NonRef() *Type {
	if t.IsRef() {
		return t.Elem
	}
	return t
}

// IsInteger reports whether t is an integer, an enumeration or bool.
func (t *Type) IsInteger() bool { return t.Kind == Int || t.Kind == Bool }

// IsNumber reports whether t is an arithmetic type or an enumeration.
func (t *Type) IsNumber() bool { return t.IsInteger() || t.Kind == Float }

// IsAddress reports whether t is a pointer, a handle or the type of nullptr.
func (t *Type) IsAddress() bool { return t.Kind == Pointer || t.Kind == Handle || t.Kind == Null }

// IsAggregate reports whether values of t live in memory rather than in a register.
func (t *Type) IsAggregate() bool { return t.Kind == Class || t.Kind == Array || t.Kind == Vector }

// Size returns sizeof(t), and false if that is not known.
func (t *Type) Size() (int64, bool) {
	switch t.Kind {
	case Array:
		size, known := t.Elem.Size()
		return t.Stride(), known && t.Len >= 0 && (size == 0 || t.Len <= maxSize/size)
	case Class:
		r := t.Record.Complete()
		return r.size, r.Defined && !r.Inexact
	case Void, Func:
		return 1, true
	}
	return t.Stride(), t.size > 0
}

// HasSize reports whether the size of t is known.
func (t *Type) HasSize() bool {
	_, known := t.Size()
	return known
}

// maxSize keeps arithmetic on sizes from overflowing.
const maxSize = 1 << 48

// Stride returns the size of t or, where that is not known, a notional one that keeps its members apart.
func (t *Type) Stride() int64 {
	switch t.Kind {
	case Array:
		elem := max(t.Elem.Stride(), 1)
		return elem * min(max(t.Len, 0), maxSize/elem)
	case Class:
		if r := t.Record.Complete(); r.Defined {
			return r.size
		}
	}
	return max(t.size, 1)
}

// Align returns alignof(t).
func (t *Type) Align() int64 {
	if t.forcedAlign == 0 && t.align > 0 {
		return t.align
	}
	return t.memberAlign()
}

func (t *Type) memberAlign() int64 {
	switch {
	case t.forcedAlign > 0:
		return t.forcedAlign
	case t.Kind == Array:
		return t.Elem.memberAlign()
	case t.Kind == Class:
		return max(t.Record.Complete().align, 1)
	}
	return max(t.fieldAlign, 1)
}

// Wrap returns n as a value of the integer type t.
func (t *Type) Wrap(n int64) int64 {
	switch {
	case t.Kind == Bool && n != 0:
		return 1
	case t.Kind != Int:
		return n
	}
	return target.Wrap(n, t.size, t.Unsigned)
}
