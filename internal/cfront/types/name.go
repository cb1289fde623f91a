package types

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/ir"
)

// String returns t as the user knows it, typedefs included.
func (t *Type) String() string {
	if t.Alias != "" {
		return t.Alias
	}
	return t.spell((*Type).String, false)
}

// Key returns a spelling that is equal for equal types, in any unit.
func (t *Type) Key() string {
	if t.key == "" {
		t.key = t.spell((*Type).Key, true)
		if t.Const && t.Kind != Array {
			t.key += " const"
		}
		if t.Pack {
			t.key += "..."
		}
	}
	return t.key
}

// Same reports whether two types are equal but for const at the top.
func Same(a, b *Type) bool {
	if a.Kind != b.Kind {
		return false
	}
	if a.Kind == Class {
		return a.Record == b.Record
	}
	return a == b || a.WithConst(false).Key() == b.WithConst(false).Key()
}

func (t *Type) spell(part func(*Type) string, asKey bool) string {
	switch t.Kind {
	case Pointer:
		if asKey || t.Elem.Kind == Pointer && t.Elem.Alias == "" {
			return part(t.Elem) + "*"
		}
		return part(t.Elem) + " *"
	case Ref:
		return part(t.Elem) + "&"
	case RValueRef:
		return part(t.Elem) + "&&"
	case Array:
		lengths := ""
		for ; t.Kind == Array; t = t.Elem {
			if t.Len < 0 {
				lengths += "[" + t.LenOf + "]"
			} else {
				lengths += "[" + strconv.FormatInt(t.Len, 10) + "]"
			}
		}
		return part(t) + lengths
	case Func:
		params := make([]string, len(t.Params))
		for i, param := range t.Params {
			params[i] = part(param)
		}
		return part(t.Elem) + "(" + strings.Join(params, ",") + ")"
	case Class:
		if asKey {
			return t.Record.Key
		}
		return t.Record.Name
	case Placeholder:
		if asKey {
			return "$" + t.Base
		}
	}
	return t.Base
}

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
