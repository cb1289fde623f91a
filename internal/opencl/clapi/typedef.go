package clapi

// A Typedef is a type that the headers name.
type Typedef struct {
	Name string
	Kind Kind
	// Size is in bytes. It is 0 for what is as wide as a pointer, and for a struct.
	// Numbers and vectors are aligned to their size.
	Size     int64
	Unsigned bool
	Elem     string  // of a VectorType: "cl_float"
	Lanes    int     // of a VectorType; 3 lanes take the room of 4
	Fields   []Field // of a StructType
}

// Kind is the class of a Typedef.
type Kind uint8

// The kinds.
const (
	IntType Kind = iota + 1
	FloatType
	HandleType
	VectorType
	StructType
)

// A Field is a member of a struct.
type Field struct {
	Name string
	Type Type
	Len  int64 // of an array; 0 otherwise
	// Overlays is true if it lies where the field before it does, as in an anonymous union.
	Overlays bool
}

// Typedefs returns every type, sorted by name.
func Typedefs() []Typedef { return typedefs }

// LookupType returns the type of that name, or nil.
func LookupType(name string) *Typedef {
	return find(typedefs, name, func(t *Typedef) string { return t.Name })
}
