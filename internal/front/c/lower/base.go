package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// addBase adds a base, or an opaque stand-in. Where the data of a virtual base lies depends on the whole object.
func (u *unit) addBase(c *class, t *types.Type, virtual bool) {
	field := &types.Field{Type: t.WithConst(false), Base: true}
	r, base := c.typ.Record, u.classOf(t)
	if base == nil || !t.Record.Defined || c.ancestors+base.ancestors >= maxTypeParts || virtual && hasData(t.Record) {
		r.Fields = append(r.Fields, &types.Field{Type: types.NewOpaque(t.String())})
		return
	}
	c.ancestors += 1 + base.ancestors
	c.scope.usings = append(c.scope.usings, base.scope)
	if base.virtuals != nil && c.virtuals == nil {
		c.virtuals = slices.Clone(base.virtuals)
		r.Fields = slices.Insert(r.Fields, 0, field)
	} else {
		r.Fields = append(r.Fields, field)
	}
}

func hasData(r *types.Record) bool {
	return slices.ContainsFunc(r.Fields, func(field *types.Field) bool {
		return field.Name != vtableField && (!field.Base || hasData(field.Type.Record))
	})
}

// inherit takes over the constructors or another member of a base.
func (u *unit) inherit(c *class, d *ast.Using, s *scope) {
	if e := u.lookupName(d.Name, s); e != nil && e.kind == typeEntity && e.typ.Kind == types.Class && related(c.typ, e.typ) {
		c.constructors = append(c.constructors, u.classOf(e.typ).constructors...)
	} else {
		u.declareUsing(d, s)
	}
}

// baseOffset returns where the part of type base lies in an object of a class.
func baseOffset(derived, base *types.Type) (int64, bool) {
	if derived.Kind != types.Class || base.Kind != types.Class {
		return 0, false
	}
	if derived.Record == base.Record {
		return 0, true
	}
	for _, field := range derived.Record.Complete().Fields {
		if field.Base {
			if offset, ok := baseOffset(field.Type, base); ok {
				return field.Offset + offset, true
			}
		}
	}
	return 0, false
}

// adjustToClass moves a pointer between a class and one of its bases.
func (b *builder) adjustToClass(address ir.Operand, from, to *types.Type) ir.Operand {
	if !b.cpp || address.Reg == 0 {
		return address
	}
	if offset, ok := baseOffset(from, to); ok {
		return b.offset(address, ir.K(offset))
	}
	offset, _ := baseOffset(to, from)
	return b.offset(address, ir.K(-offset))
}

// related reports whether a reference to type to can refer directly to an object of type from.
func related(from, to *types.Type) bool {
	if from.Kind == types.Class {
		_, derived := baseOffset(from, to)
		return derived
	}
	return types.Same(from, to)
}

// derivations counts the steps from a class to one of its bases.
func derivations(from, to *types.Type) int {
	if from.Kind == types.Class && from.Record != to.Record {
		for _, field := range from.Record.Fields {
			if field.Base && related(field.Type, to) {
				return 1 + derivations(field.Type, to)
			}
		}
	}
	return 0
}

func (b *builder) asBase(v value, base *types.Type) value {
	v.op, v.typ = b.adjustToClass(v.op, v.typ, base), base.WithConst(v.typ.Const)
	return v
}
