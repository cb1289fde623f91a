package ir

// Kind is the class of a type.
type Kind uint8

// The kinds. A type that the front end could not resolve is Opaque, with Size 0.
const (
	Opaque Kind = iota
	Void
	Bool
	Int
	Float
	Pointer // data and function pointers, references
	Handle  // cl_mem and its kin
	Vector  // cl_float4, float4
	Array
	Struct
	Union
)

// A Type is a layout with the name the user knows it by. Types form trees: a
// pointer inside a struct has no Elem if that would be a struct or union.
// A size of 0 means unknown, as for a struct with a member of opaque type.
type Type struct {
	Kind     Kind
	Name     string // as written: "size_t", "std::vector<float>", "[]float32"
	Size     int64
	Align    int64
	Unsigned bool
	Handle   string // for a Handle, its C type with typedefs resolved: "cl_mem"
	Elem     *Type  // of a Pointer, Vector, Array or Container
	Len      int64  // of a Vector or Array
	Fields   []Field
	// Container marks a struct that is only the header of data kept elsewhere:
	// a std::vector or std::string, a Go slice or string.
	Container bool
	// Library marks a struct whose members are a library's own, and mean nothing to the user.
	Library bool
}

// A Field is a member of a struct or union.
type Field struct {
	Name   string
	Offset int64
	Type   *Type
}

// FieldAt returns the first member that holds the byte at an offset, or nil.
func (t *Type) FieldAt(offset int64) *Field {
	for i := range t.Fields {
		if f := &t.Fields[i]; f.Offset <= offset && offset < f.Offset+f.Type.Size {
			return f
		}
	}
	return nil
}

// Find returns the type itself or the first of its members, at any depth, that passes a test, or nil. t may be nil.
func (t *Type) Find(test func(*Type) bool) (offset int64, part *Type) {
	if t == nil || test(t) {
		return 0, t
	}
	for _, f := range t.Fields {
		if offset, part := f.Type.Find(test); part != nil {
			return f.Offset + offset, part
		}
	}
	return 0, nil
}

// KernelSlot returns the scalar that stands for the kernel in a wrapper: its cl_kernel, or else its first. It may be nil.
func (t *Type) KernelSlot() (offset int64, slot *Type) {
	if offset, slot = t.Find(func(part *Type) bool { return part.Handle == "cl_kernel" }); slot != nil {
		return offset, slot
	}
	return t.Find(func(part *Type) bool { return part.Kind < Vector && part.Size > 0 })
}

// WrappedHandle returns the C type of the handle that a type is, points to, or holds as a binding's wrapper or a container does. It may be "".
func (t *Type) WrappedHandle() string {
	for t != nil && t.Kind != Handle && t.Elem != nil {
		t = t.Elem
	}
	if t == nil || t.Kind != Handle && !t.Library {
		return ""
	}
	if _, handle := t.Find(func(part *Type) bool { return part.Kind == Handle }); handle != nil {
		return handle.Handle
	}
	return ""
}
