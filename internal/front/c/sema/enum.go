package sema

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

func (ds *Declarations) enumType(t *ast.EnumType, s *Scope) *types.Type {
	if !t.Defined {
		if e := ds.names.Lookup(tagKey(t.Name.String()), s); e != nil {
			return e.Type
		}
	} else if defined := sharedDefinition(t, s); defined != nil {
		return defined
	}
	home, base := ds.names.tagHome(s), ds.Int
	if t.Base != nil {
		base = ds.resolver.Resolve(t.Base, s)
	}
	name := home.Prefix + t.Name.String()
	if t.Name == nil {
		name += "enum " + firstEnumerator(t)
	}
	enum := types.NewEnum(name, base)
	if !base.IsInteger() || t.Attrs.Find("packed") != nil {
		enum = types.NewOpaque(name)
	}
	if t.Name != nil {
		ds.names.bindTag(t.Name.Ident, enum, home)
	}
	s.share(t, enum)
	ds.enumerators(t, enum, s)
	return enum
}

func firstEnumerator(t *ast.EnumType) string {
	if len(t.Values) == 0 {
		return ""
	}
	return t.Values[0].Name
}

func (ds *Declarations) enumerators(t *ast.EnumType, enum *types.Type, s *Scope) {
	inner := s.Child()
	ds.names.enums[enum.Base] = inner
	next, known := int64(0), true
	for _, member := range t.Values {
		if member.Value != nil {
			next, known = ds.resolver.Constant(member.Value, inner)
		}
		e := &Entity{Kind: ConstantEntity, Type: enum, Known: known, Value: next}
		if !ds.CPP || !enum.Enum || enum.Wrap(next) != next {
			e.Type = ds.resolver.TypeOfNumber(next)
		}
		inner.Bind(member.Name, e)
		if !t.Scoped {
			ds.names.tagHome(s).Bind(member.Name, e)
		}
		next++
	}
}
