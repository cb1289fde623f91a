package types

import "github.com/cllint/cllint/internal/host/ir"

// A Record is the definition of a struct, class or union.
type Record struct {
	Name    string // as the user knows it
	Key     string // unique in a program
	Union   bool
	Defined bool
	Library bool // it models a class of a C++ library
	// Inexact is true if a member is of unknown size, which makes offsets notional.
	Inexact bool
	// Fields holds the bases and then the data members.
	Fields []*Field
	// Holds is the type of the elements of a container such as std::vector.
	Holds *Type
	// Pending defines the record at its first need, as a template's instance is.
	Pending func()

	size, align int64
	fields      []ir.Field
	lowering    bool
}

// A Field is a data member or a base class.
type Field struct {
	Name   string // empty for a base, an anonymous member or an unnamed bit-field
	Type   *Type
	Base   bool
	Packed bool
	Align  int64 // from an attribute, or 0

	BitField bool
	Bits     int64

	// Offset is in bytes. For a bit-field it is that of the byte with its first bit.
	Offset    int64
	BitOffset int64 // from the start of the record
}

// NewClass returns the type of a record.
func NewClass(r *Record) *Type { return &Type{Kind: Class, Record: r} }

// Complete runs any pending definition, and returns r.
func (r *Record) Complete() *Record {
	if define := r.Pending; define != nil {
		r.Pending = nil
		define()
	}
	return r
}
