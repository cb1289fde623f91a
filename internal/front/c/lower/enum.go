package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

func (u *unit) enumType(t *ast.EnumType, s *scope) *types.Type {
	if !t.Defined {
		if e := u.lookup(tagKey(t.Name.String()), s); e != nil {
			return e.typ
		}
	} else if defined := sharedDefinition(t, s); defined != nil {
		return defined
	}
	home, base := u.tagHome(s), u.Int
	if t.Base != nil {
		base = u.resolve(t.Base, s)
	}
	name := home.prefix + t.Name.String()
	if t.Name == nil {
		name += "enum " + firstEnumerator(t)
	}
	enum := types.NewEnum(name, base)
	if !base.IsInteger() || t.Attrs.Find("packed") != nil {
		enum = types.NewOpaque(name)
	}
	if t.Name != nil {
		u.bindTag(t.Name.Ident, enum, home)
	}
	s.share(t, enum)
	u.enumerators(t, enum, s)
	return enum
}

func firstEnumerator(t *ast.EnumType) string {
	if len(t.Values) == 0 {
		return ""
	}
	return t.Values[0].Name
}

func (u *unit) enumerators(t *ast.EnumType, enum *types.Type, s *scope) {
	inner := s.child()
	u.enums[enum.Base] = inner
	next, known := int64(0), true
	for _, member := range t.Values {
		if member.Value != nil {
			next, known = u.constant(member.Value, inner)
		}
		e := &entity{kind: constantEntity, typ: enum, known: known, k: next}
		if !u.cpp || !enum.Enum || enum.Wrap(next) != next {
			e.typ = u.typeOfNumber(next)
		}
		inner.bind(member.Name, e)
		if !t.Scoped {
			u.tagHome(s).bind(member.Name, e)
		}
		next++
	}
}
