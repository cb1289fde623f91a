// Package clapi is the OpenCL API as data: its functions, types and constants.
//
// The tables are generated from the Khronos headers, joined with what headers
// cannot say (see the gen directory). They are static and sorted, so the package
// costs nothing at start-up. Callers must not change them.
package clapi

import (
	"slices"
	"strings"
)

//go:generate go run ./gen /usr/include

// A Function is a call of the core API or of OpenGL sharing.
type Function struct {
	Name   string
	Result Type
	Params []Param

	Ownership Ownership
	// Enqueues is true if it puts a command on the queue that is its first parameter.
	Enqueues bool
	// Waits is true if it always blocks until commands are done. Others have a Blocking parameter, or never wait.
	Waits bool
	// Status is true if the result is an error code.
	Status bool
}

// Ownership is what a call does to reference counts. An EventOut is always owned by the caller.
type Ownership uint8

// The kinds of ownership.
const (
	Borrows  Ownership = iota
	Creates            // the caller owns the result, or each handle of the HandlesOut parameter
	Retains            // the first parameter
	Releases           // the first parameter
)

// A Type is a C type as the headers spell it.
type Type struct {
	Name     string // a typedef such as "cl_mem", or "void", "char", "unsigned char", "size_t"
	Pointers int    // levels of indirection; a callback is a "void" with one
	Const    bool
}

func (t Type) String() string {
	text := t.Name
	if t.Const {
		text = "const " + text
	}
	if t.Pointers > 0 {
		text += " " + strings.Repeat("*", t.Pointers)
	}
	return text
}

// Size returns the type's bytes on a target. That of void is 1, as in pointer arithmetic.
func (t Type) Size(pointerSize int64) int64 {
	if t.Pointers > 0 {
		return pointerSize
	}
	switch t.Name {
	case "void", "char", "unsigned char":
		return 1
	case "cl_image_format":
		return 8
	case "cl_image_desc":
		return 8*pointerSize + 8
	}
	if def := LookupType(t.Name); def != nil && def.Size > 0 {
		return def.Size
	}
	return pointerSize
}

// Elem returns what a pointer type points to.
func (t Type) Elem() Type { return Type{Name: t.Name, Pointers: t.Pointers - 1} }

// A Param is a parameter of a Function.
type Param struct {
	Name string
	Type Type // for Flags, Enum and InfoName, Type.Name is the family of its constants
	Role Role
	// Nullable is true if NULL is legal, at least for some values of the other arguments.
	Nullable bool
	// Access is what the command does to a memory object or SVM range, or what
	// OpenCL does to the memory behind any other pointer.
	Access Access
	// Length is the index of the parameter that gives this one's extent, or -1. It is
	// a Count of elements, a Size or InfoSize in bytes, or a Region.
	Length int
	// Start is the index of the Offset or Origin at which a memory object, or the
	// host memory of a rectangular transfer, is accessed, or -1.
	Start int
}

// Access is a set of ways to touch memory.
type Access uint8

// The accesses.
const (
	Read Access = 1 << iota
	Write
)

// Role is what a parameter is for.
type Role uint8

// The roles.
const (
	Plain       Role = iota // a number with no further meaning here
	Handle                  // an object that the call uses
	HandleList              // Length objects that the call uses
	HandlesOut              // room for Length objects
	WaitList                // Length events that the command, or clWaitForEvents, waits for
	EventOut                // receives the command's event
	ErrcodeOut              // receives the status
	Blocking                // whether the call waits for its command
	Count                   // the number of elements of the parameters whose Length it is
	CountOut                // receives the number available
	Array                   // Length elements, read or written before the call returns
	Flags                   // a bit field
	Enum                    // one constant of a family
	Properties              // a list that ends in 0
	HostPointer             // Length bytes or pixels of the program's memory, used until the command or object ends
	Bytes                   // Length bytes that are copied before the call returns
	SVMPointer              // an address in shared virtual memory
	Mapped                  // an address that a map call returned
	Offset                  // in bytes
	Size                    // in bytes
	Origin                  // three size_t
	Region                  // three size_t
	Pitch                   // bytes of a row or slice; 0 to have it computed
	InfoName                // which query
	InfoSize                // bytes at InfoValue
	InfoValue               // receives the answer
	InfoSizeOut             // receives the answer's size
	String                  // text that ends in 0
	Record                  // one struct or number, read before the call returns
	Out                     // receives one number
	Callback                // a function that may be called at any later time
	UserData                // handed to the callback
)

// Functions returns every function, sorted by name.
func Functions() []Function { return functions }

// Lookup returns the function of that name, or nil.
func Lookup(name string) *Function {
	if !strings.HasPrefix(name, "cl") {
		return nil
	}
	return find(functions, name, func(f *Function) string { return f.Name })
}

// Index returns the position of the first parameter with a role, or -1.
func (f *Function) Index(role Role) int {
	for i := range f.Params {
		if f.Params[i].Role == role {
			return i
		}
	}
	return -1
}

// Named returns the position of the parameter with a name, or -1.
func (f *Function) Named(name string) int {
	return slices.IndexFunc(f.Params, func(p Param) bool { return p.Name == name })
}

// find searches a sorted table without copying its entries.
func find[T any](table []T, name string, key func(*T) string) *T {
	low, high := 0, len(table)
	for low < high {
		if middle := (low + high) / 2; key(&table[middle]) < name {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(table) && key(&table[low]) == name {
		return &table[low]
	}
	return nil
}
