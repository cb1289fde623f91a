package types

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/target"
)

// A Universe holds the types that need no declaration on one target: those of the
// language, of the C library and of OpenCL.
type Universe struct {
	ABI *target.ABI
	CPP bool // the language is C++

	Unknown, Void, Bool, Char, Int, Float, Double *Type
	SizeT, PtrDiff, VoidPtr, Null                 *Type
	// SomeNumber is the type of n * X, where the type of X is not known.
	SomeNumber *Type

	named map[string]*Type
}

// NewUniverse returns the types of C or C++ on a target.
func NewUniverse(abi *target.ABI, cpp bool) *Universe {
	u := &Universe{ABI: abi, CPP: cpp, Unknown: NewOpaque(""), named: map[string]*Type{}}
	u.Void, u.Bool, u.Char, u.Int = u.Lookup("void"), u.Lookup("bool"), u.Lookup("char"), u.Lookup("int")
	u.Float, u.Double = u.Lookup("float"), u.Lookup("double")
	u.SizeT, u.PtrDiff = u.Lookup("size_t"), u.Lookup("ptrdiff_t")
	u.SomeNumber = &Type{Kind: Opaque, Arithmetic: true}
	u.VoidPtr = u.PointerTo(u.Void)
	u.Null = scalar(Null, "nullptr_t", abi.Pointer)
	return u
}

func scalar(kind Kind, name string, l target.Layout) *Type {
	return &Type{Kind: kind, Base: name, size: l.Size, align: l.Align, fieldAlign: l.FieldAlign}
}

// PointerTo returns the type of a pointer to t.
func (u *Universe) PointerTo(t *Type) *Type {
	if t.handle != nil {
		return t.handle
	}
	if t.pointer == nil {
		t.pointer = u.leadingTo(t, Pointer)
	}
	return t.pointer
}

// RefTo returns the type of a reference to t. References to references collapse.
func (u *Universe) RefTo(t *Type, rvalue bool) *Type {
	if rvalue && t.Kind != Ref {
		return u.leadingTo(t.NonRef(), RValueRef)
	}
	if t = t.NonRef(); t.ref == nil {
		t.ref = u.leadingTo(t, Ref)
	}
	return t.ref
}

// leadingTo makes a pointer or reference type.
func (u *Universe) leadingTo(elem *Type, kind Kind) *Type {
	t := scalar(kind, "", u.ABI.Pointer)
	t.Elem = elem
	return t
}

// Decay returns the type that a parameter declared as t has.
func (u *Universe) Decay(t *Type) *Type {
	switch t.Kind {
	case Array:
		return u.PointerTo(t.Elem)
	case Func:
		return u.PointerTo(t)
	}
	return t
}

// Promote returns t after the integer promotions.
func (u *Universe) Promote(t *Type) *Type {
	switch {
	case t.IsInteger() && t.size < u.Int.size:
		return u.Int
	case t.Enum:
		return u.integer(t.size, t.Unsigned)
	}
	return t.WithConst(false)
}

// Common returns the type of arithmetic on two numbers.
func (u *Universe) Common(a, b *Type) *Type {
	if !a.IsNumber() || !b.IsNumber() {
		return u.Unknown
	}
	a, b = u.Promote(a), u.Promote(b)
	switch {
	case a.Kind != b.Kind && b.Kind == Float:
		return b
	case a.Kind != b.Kind:
		return a
	case b.size > a.size, b.size == a.size && b.Unsigned && !a.Unsigned:
		return b
	}
	return a
}

// Lookup returns a basic type such as "unsigned long", or a typedef of the C
// library or of OpenCL. It returns nil for any other name.
func (u *Universe) Lookup(name string) *Type {
	t, seen := u.named[name]
	if seen {
		return t
	}
	if t = u.basic(name); t == nil {
		if t = cmp.Or(u.openCL(name), u.standard(name)); t == nil {
			return nil
		}
		t = t.Named(name)
	}
	u.named[name] = t
	return t
}

func natural(size int64) target.Layout {
	return target.Layout{Size: size, Align: size, FieldAlign: size}
}

func (u *Universe) basic(name string) *Type {
	plain, unsigned := strings.CutPrefix(name, "unsigned ")
	var t *Type
	switch plain {
	case "void":
		return &Type{Kind: Void, Base: name}
	case "bool":
		t, unsigned = scalar(Bool, name, u.ABI.Bool), true
	case "char", "signed char":
		t, unsigned = scalar(Int, name, natural(1)), unsigned || name == "char" && !u.ABI.SignedChar
	case "short":
		t = scalar(Int, name, u.ABI.Short)
	case "int":
		t = scalar(Int, name, u.ABI.Int)
	case "long":
		t = scalar(Int, name, u.ABI.Long)
	case "long long":
		t = scalar(Int, name, u.ABI.LongLong)
	case "__int128":
		t = scalar(Int, name, natural(16))
	case "float":
		t = scalar(Float, name, u.ABI.Float)
	case "double":
		t = scalar(Float, name, u.ABI.Double)
	case "long double":
		t = scalar(Float, name, u.ABI.LongDouble)
	default:
		return nil
	}
	t.Unsigned = unsigned
	return t
}

// integer returns the first standard integer type of a size.
func (u *Universe) integer(size int64, unsigned bool) *Type {
	name := "long long"
	switch size {
	case 1:
		name = "char"
		if !unsigned {
			name = "signed char"
		}
	case u.ABI.Short.Size:
		name = "short"
	case u.ABI.Int.Size:
		name = "int"
	case u.ABI.Long.Size:
		name = "long"
	}
	if unsigned {
		name = "unsigned " + name
	}
	return u.Lookup(name)
}

// Pointee returns what a pointer or a handle points to, and nil for any other type.
func (u *Universe) Pointee(t *Type) *Type {
	switch t.Kind {
	case Pointer:
		return t.Elem
	case Handle:
		return u.Lookup("_" + t.Base)
	}
	return nil
}
