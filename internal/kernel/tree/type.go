package tree

import (
	"strconv"
	"sync"

	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/host/ir"
)

// Kind is the class of a type.
type Kind uint8

// The kinds. An enumeration is an Int, and an atomic type is an Int or Float with Atomic set.
const (
	Unknown Kind = iota // could not be resolved; its size is 0
	Void
	Bool
	Int
	Float
	Vector
	Pointer
	Array
	Struct
	Union
	Image
	Sampler
	Event // event_t
	Pipe
	Queue
	Opaque // the other built-in types: clk_event_t, ndrange_t, reserve_id_t
)

// Space is an address space.
type Space uint8

// The address spaces. An unqualified pointer points to Generic from OpenCL C 2.0, and to Private before.
const (
	Private Space = iota
	Global
	Constant
	Local
	Generic
)

// String returns the name of the space without underscores.
func (s Space) String() string {
	return [...]string{"private", "global", "constant", "local", "generic"}[s]
}

// Access is the access qualifier of an image or pipe.
type Access uint8

// The access qualifiers.
const (
	ReadOnly Access = iota
	WriteOnly
	ReadWrite
)

// String returns the qualifier without underscores.
func (a Access) String() string { return [...]string{"read_only", "write_only", "read_write"}[a] }

// Qualifiers describe an object: a variable, or what a pointer points to.
type Qualifiers struct {
	Space           Space
	Const, Volatile bool
}

// A Type is a type as a device with 64-bit addresses lays it out. Typedefs are
// resolved. Types are immutable; compare them with Same.
type Type struct {
	Kind Kind
	// Name is the built-in name ("uint", "size_t", "float4", "image2d_t") or, for a
	// struct or union, the user's ("struct node", "Particle"). Pointers and arrays have none.
	Name     string
	Size     int64 // 0 if unknown; a vector of 3 lanes has the size of 4
	Align    int64
	Unsigned bool
	Atomic   bool       // atomic_int and its kin
	Elem     *Type      // of a Vector, Pointer, Array or Pipe
	Len      int64      // of a Vector or Array; -1 for an array of unknown length
	Target   Qualifiers // of what a Pointer points to
	Access   Access     // of an Image or Pipe
	Dims     int        // of an Image, not counting the layer of an image array

	Fields []*Field // of a Struct or Union
	Packed bool
	// Incomplete is true for a struct or union whose members are not all known.
	Incomplete bool
}

// A Field is a member of a struct or union. An anonymous member has no name.
type Field struct {
	Name   string
	Type   *Type
	Offset int64
	Align  int64 // set by an attribute, or 0
}

// The scalar types, and the type of what could not be resolved.
var (
	UnknownType = &Type{Kind: Unknown, Name: "?"}
	VoidType    = &Type{Kind: Void, Name: "void"}
	BoolType    = &Type{Kind: Bool, Name: "bool", Size: 1, Align: 1, Unsigned: true}
	CharType    = &Type{Kind: Int, Name: "char", Size: 1, Align: 1}
	UcharType   = &Type{Kind: Int, Name: "uchar", Size: 1, Align: 1, Unsigned: true}
	ShortType   = &Type{Kind: Int, Name: "short", Size: 2, Align: 2}
	UshortType  = &Type{Kind: Int, Name: "ushort", Size: 2, Align: 2, Unsigned: true}
	IntType     = &Type{Kind: Int, Name: "int", Size: 4, Align: 4}
	UintType    = &Type{Kind: Int, Name: "uint", Size: 4, Align: 4, Unsigned: true}
	LongType    = &Type{Kind: Int, Name: "long", Size: 8, Align: 8}
	UlongType   = &Type{Kind: Int, Name: "ulong", Size: 8, Align: 8, Unsigned: true}
	SizeType    = &Type{Kind: Int, Name: "size_t", Size: 8, Align: 8, Unsigned: true}
	PtrdiffType = &Type{Kind: Int, Name: "ptrdiff_t", Size: 8, Align: 8}
	HalfType    = &Type{Kind: Float, Name: "half", Size: 2, Align: 2}
	FloatType   = &Type{Kind: Float, Name: "float", Size: 4, Align: 4}
	DoubleType  = &Type{Kind: Float, Name: "double", Size: 8, Align: 8}
)

// IntOf returns the integer type of 1, 2, 4 or 8 bytes.
func IntOf(size int64, unsigned bool) *Type {
	pair := [2]*Type{LongType, UlongType}
	switch size {
	case 1:
		pair = [2]*Type{CharType, UcharType}
	case 2:
		pair = [2]*Type{ShortType, UshortType}
	case 4:
		pair = [2]*Type{IntType, UintType}
	}
	if unsigned {
		return pair[1]
	}
	return pair[0]
}

type vectorKey struct {
	elem  string
	lanes int64
}

var vectors sync.Map // of vectorKey to *Type

// VectorOf returns the vector of so many lanes, or elem itself for one lane.
func VectorOf(elem *Type, lanes int64) *Type {
	if lanes == 1 || !elem.IsArithmetic() {
		return elem
	}
	if elem.IsInteger() {
		elem = IntOf(elem.Size, elem.Unsigned)
	}
	key := vectorKey{elem.Name, lanes}
	t, ok := vectors.Load(key)
	if !ok {
		size := elem.Size * lanes
		if lanes == 3 {
			size += elem.Size
		}
		name := elem.Name + strconv.FormatInt(lanes, 10)
		t, _ = vectors.LoadOrStore(key, &Type{Kind: Vector, Name: name, Size: size, Align: size, Elem: elem, Len: lanes})
	}
	return t.(*Type)
}

// PointerTo returns the type of a pointer to an object with the given qualifiers.
func PointerTo(elem *Type, to Qualifiers) *Type {
	return &Type{Kind: Pointer, Size: 8, Align: 8, Elem: elem, Target: to}
}

// ArrayOf returns the type of an array. The length is -1 if it is unknown.
func ArrayOf(elem *Type, length int64) *Type {
	return &Type{Kind: Array, Size: elem.Size * max(length, 0), Align: elem.Align, Elem: elem, Len: length}
}

// IsInteger reports whether t is a scalar integer or bool.
func (t *Type) IsInteger() bool { return t.Kind == Int || t.Kind == Bool }

// IsArithmetic reports whether t is a scalar number.
func (t *Type) IsArithmetic() bool { return t.IsInteger() || t.Kind == Float }

// IsRecord reports whether t is a struct or union.
func (t *Type) IsRecord() bool { return t.Kind == Struct || t.Kind == Union }

// Scalar returns the type of a vector's lanes, or t itself.
func (t *Type) Scalar() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

// Innermost returns the type of the elements of an array of any rank, or t itself.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// Lanes returns the number of a vector's lanes, or 1.
func (t *Type) Lanes() int64 {
	if t.Kind == Vector {
		return t.Len
	}
	return 1
}

// Wrap returns what remains of n in the integer type t, sign- or zero-extended to 64 bits.
func (t *Type) Wrap(n int64) int64 {
	switch {
	case t.Kind == Bool && n != 0:
		return 1
	case t.Kind != Int:
		return n
	}
	return target.Wrap(n, t.Size, t.Unsigned)
}

// Same reports whether two types are one. It counts size_t as ulong.
func Same(a, b *Type) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind {
		return false
	}
	switch a.Kind {
	case Bool, Int, Float:
		return a.Size == b.Size && a.Unsigned == b.Unsigned
	case Vector, Array, Pointer, Pipe:
		return a.Len == b.Len && a.Target == b.Target && a.Access == b.Access && Same(a.Elem, b.Elem)
	case Struct, Union:
		return false
	}
	return a.Name == b.Name && a.Access == b.Access
}

// String returns the type as a user would write it in a cast.
func (t *Type) String() string { return (&Printer{plain: true}).Declare(t, "") }

// IR returns the layout of t, for comparison with the host's.
func (t *Type) IR() *ir.Type { return t.layout(map[*Type]*ir.Type{}) }

func (t *Type) layout(done map[*Type]*ir.Type) *ir.Type {
	if out := done[t]; out != nil {
		return out
	}
	out := &ir.Type{Name: t.String(), Size: t.Size, Align: t.Align, Unsigned: t.Unsigned}
	done[t] = out
	switch t.Kind {
	case Void:
		out.Kind = ir.Void
	case Bool:
		out.Kind = ir.Bool
	case Int:
		out.Kind = ir.Int
	case Float:
		out.Kind = ir.Float
	case Vector:
		out.Kind, out.Elem, out.Len = ir.Vector, t.Elem.IR(), t.Len
	case Array:
		out.Kind, out.Elem, out.Len = ir.Array, t.Elem.layout(done), max(t.Len, 0)
	case Pointer:
		out.Kind = ir.Pointer
	case Struct, Union:
		out.Kind = ir.Struct
		if t.Kind == Union {
			out.Kind = ir.Union
		}
		for _, f := range t.Fields {
			out.Fields = append(out.Fields, ir.Field{Name: f.Name, Offset: f.Offset, Type: f.Type.layout(done)})
		}
	default:
		out.Size = 0
	}
	return out
}
