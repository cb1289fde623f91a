package types

import (
	"strings"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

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
	type overlay struct{ field, under *Field }
	var overlays []overlay
	for _, member := range def.Fields {
		field := &Field{Name: member.Name, Type: u.API(member.Type)}
		if member.Len > 0 {
			field.Type = ArrayOf(field.Type, member.Len)
		}
		if member.Overlays {
			overlays = append(overlays, overlay{field: field, under: r.Fields[len(r.Fields)-1]})
		} else {
			r.Fields = append(r.Fields, field)
		}
	}
	u.Lay(r, Attributes{})
	for _, o := range overlays {
		o.field.Offset = o.under.Offset
		r.Fields = append(r.Fields, o.field)
	}
	return NewClass(r)
}
