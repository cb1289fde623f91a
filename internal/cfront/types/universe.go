package types

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/target"
)

// A Universe holds the types that need no declaration on one target: those of the
// language, of the C library and of OpenCL.
type Universe struct {
	ABI *target.ABI

	Unknown, Void, Bool, Char, Int, Float, Double *Type
	SizeT, PtrDiff, VoidPtr, Null                 *Type

	named map[string]*Type
}

// NewUniverse returns the types of a target.
func NewUniverse(abi *target.ABI) *Universe {
	u := &Universe{ABI: abi, Unknown: NewOpaque(""), named: map[string]*Type{}}
	u.Void, u.Bool, u.Char, u.Int = u.Lookup("void"), u.Lookup("bool"), u.Lookup("char"), u.Lookup("int")
	u.Float, u.Double = u.Lookup("float"), u.Lookup("double")
	u.SizeT, u.PtrDiff = u.Lookup("size_t"), u.Lookup("ptrdiff_t")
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
		if t = u.openCL(name); t == nil {
			t = u.standard(name)
		}
		if t == nil {
			return nil
		}
		t = t.Named(name)
	}
	u.named[name] = t
	return t
}

// API returns a type that the OpenCL headers spell.
func (u *Universe) API(spelled clapi.Type) *Type {
	t := u.Lookup(spelled.Name)
	if t == nil {
		t = NewOpaque(spelled.Name)
	}
	t = t.WithConst(spelled.Const)
	for range spelled.Pointers {
		t = u.PointerTo(t)
	}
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

func (u *Universe) standard(name string) *Type {
	switch name {
	case "size_t", "uintptr_t", "SIZE_T":
		return u.integer(u.ABI.Pointer.Size, true)
	case "ssize_t", "ptrdiff_t", "intptr_t", "streamsize":
		return u.integer(u.ABI.Pointer.Size, false)
	case "intmax_t", "off64_t", "streamoff", "__int64":
		return u.integer(8, false)
	case "uintmax_t":
		return u.integer(8, true)
	case "off_t", "time_t", "clock_t", "suseconds_t":
		return u.Lookup("long")
	case "uint", "u_int", "GLuint", "GLenum", "UINT", "DWORD", "char32_t":
		return u.Lookup("unsigned int")
	case "ushort", "u_short", "GLushort", "WORD", "char16_t":
		return u.Lookup("unsigned short")
	case "u_char", "GLubyte", "BYTE", "char8_t":
		return u.Lookup("unsigned char")
	case "ulong", "u_long":
		return u.Lookup("unsigned long")
	case "pid_t", "errno_t", "GLint", "GLsizei":
		return u.Int
	case "wchar_t":
		if u.ABI.OS == "windows" {
			return NewEnum(name, u.Lookup("unsigned short"))
		}
		return NewEnum(name, u.Int)
	case "GLfloat":
		return u.Float
	case "GLdouble":
		return u.Double
	case "_Bool":
		return u.Bool
	case "va_list", "__builtin_va_list":
		return u.PointerTo(u.Char)
	case "nullptr_t":
		return u.Null
	}
	return u.exactWidth(name)
}

// exactWidth returns int32_t and its kin.
func (u *Universe) exactWidth(name string) *Type {
	rest, unsigned := strings.CutPrefix(name, "u")
	rest, isInt := strings.CutPrefix(rest, "int")
	rest, isTypedef := strings.CutSuffix(strings.TrimPrefix(rest, "_least"), "_t")
	if !isInt || !isTypedef {
		return nil
	}
	switch bits, _ := strconv.Atoi(rest); bits {
	case 8, 16, 32, 64:
		return u.integer(int64(bits/8), unsigned)
	}
	return nil
}

func (u *Universe) openCL(name string) *Type {
	if strings.HasPrefix(name, "_cl_") {
		if handle := u.Lookup(name[1:]); handle != nil && handle.Kind == Handle {
			return &Type{Kind: Opaque, Base: name, handle: handle}
		}
	}
	if !strings.HasPrefix(name, "cl_") {
		return nil
	}
	def := clapi.LookupType(name)
	if def == nil {
		return nil
	}
	size := def.Size
	if size == 0 {
		size = u.ABI.Pointer.Size
	}
	switch def.Kind {
	case clapi.IntType:
		return u.integer(size, def.Unsigned).Aligned(size)
	case clapi.FloatType:
		if size == u.ABI.Double.Size {
			return u.Double.Aligned(size)
		}
		return u.Float
	case clapi.HandleType:
		return scalar(Handle, name, u.ABI.Pointer)
	case clapi.VectorType:
		return NewVector(name, u.Lookup(def.Elem), int64(def.Lanes), size)
	}
	return u.apiStruct(def)
}

func (u *Universe) apiStruct(def *clapi.Typedef) *Type {
	r := &Record{Name: def.Name, Key: def.Name}
	var overlays [][2]*Field
	for _, member := range def.Fields {
		field := &Field{Name: member.Name, Type: u.API(member.Type)}
		if member.Len > 0 {
			field.Type = ArrayOf(field.Type, member.Len)
		}
		if member.Overlays {
			overlays = append(overlays, [2]*Field{field, r.Fields[len(r.Fields)-1]})
		} else {
			r.Fields = append(r.Fields, field)
		}
	}
	u.Lay(r, Attributes{})
	for _, pair := range overlays {
		pair[0].Offset = pair[1].Offset
		r.Fields = append(r.Fields, pair[0])
	}
	return NewClass(r)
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
