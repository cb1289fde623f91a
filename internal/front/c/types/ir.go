package types

import "github.com/cllint/cllint/internal/host/ir"

// IR returns t as the engine sees it.
func (t *Type) IR() *ir.Type {
	if t.lowered == nil {
		t.lowered = t.lower(false)
	}
	return t.lowered
}

// lower builds the tree for t. Inside a struct, pointers do not lead to structs, which would make cycles.
func (t *Type) lower(inStruct bool) *ir.Type {
	out := &ir.Type{Name: t.String(), Unsigned: t.Unsigned, Align: t.Align()}
	if size, known := t.Size(); known && t.Kind != Void && t.Kind != Func {
		out.Size = size
	}
	switch t.Kind {
	case Void:
		out.Kind = ir.Void
	case Bool:
		out.Kind = ir.Bool
	case Int:
		out.Kind = ir.Int
	case Float:
		out.Kind = ir.Float
	case Handle:
		out.Kind, out.Handle = ir.Handle, t.Base
	case Pointer, Ref, RValueRef, Null:
		out.Kind = ir.Pointer
		if t.Elem != nil && t.Elem.Kind != Func && (!inStruct || t.Elem.innermost().Kind != Class) {
			out.Elem = t.Elem.IR()
		}
	case Vector:
		out.Kind, out.Elem, out.Len = ir.Vector, t.Elem.IR(), t.Len
	case Array:
		out.Kind, out.Elem, out.Len = ir.Array, t.Elem.member(inStruct), max(t.Len, 0)
	case Class:
		t.Record.lower(out)
	}
	return out
}

func (t *Type) innermost() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

func (t *Type) member(inStruct bool) *ir.Type {
	if inStruct && t.Elem != nil && t.innermost().Kind == Class {
		return t.lower(true)
	}
	return t.IR()
}

func (r *Record) lower(out *ir.Type) {
	if !r.Complete().Defined || r.lowering {
		return
	}
	r.lowering = true
	defer func() { r.lowering = false }()
	out.Kind, out.Library = ir.Struct, r.Library
	if r.Union {
		out.Kind = ir.Union
	}
	if r.Holds != nil {
		out.Container, out.Elem = true, r.Holds.member(true)
	}
	if r.fields == nil {
		for _, field := range r.Fields {
			r.fields = append(r.fields, ir.Field{Name: field.Name, Offset: field.Offset, Type: field.Type.member(true)})
		}
	}
	out.Fields = r.fields
}
