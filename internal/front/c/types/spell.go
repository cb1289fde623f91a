package types

import (
	"strconv"
	"strings"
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
		if t.Arithmetic {
			t.key += " arithmetic"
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
