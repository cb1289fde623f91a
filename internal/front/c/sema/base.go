package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// addBase adds a base, or an opaque stand-in. Where the data of a virtual base lies depends on the whole object.
func (ds *Declarations) addBase(c *Class, t *types.Type, virtual bool) {
	field := &types.Field{Type: t.WithConst(false), Base: true}
	r, base := c.Type.Record, ds.classes.ClassOf(t)
	if base == nil || !t.Record.Defined || c.ancestors+base.ancestors >= maxTypeParts || virtual && hasData(t.Record) {
		r.Fields = append(r.Fields, &types.Field{Type: types.NewOpaque(t.String())})
		return
	}
	c.ancestors += 1 + base.ancestors
	c.Scope.usings = append(c.Scope.usings, base.Scope)
	if base.Virtuals != nil && c.Virtuals == nil {
		c.Virtuals = slices.Clone(base.Virtuals)
		r.Fields = slices.Insert(r.Fields, 0, field)
	} else {
		r.Fields = append(r.Fields, field)
	}
}

func hasData(r *types.Record) bool {
	return slices.ContainsFunc(r.Fields, func(field *types.Field) bool {
		return field.Name != VTableField && (!field.Base || hasData(field.Type.Record))
	})
}

// inherit takes over the constructors or another member of a base.
func (ds *Declarations) inherit(c *Class, d *ast.Using, s *Scope) {
	if e := ds.resolver.LookupName(d.Name, s); e != nil && e.Kind == TypeEntity && e.Type.Kind == types.Class && Related(c.Type, e.Type) {
		c.Constructors = append(c.Constructors, ds.classes.ClassOf(e.Type).Constructors...)
	} else {
		ds.declareUsing(d, s)
	}
}

// BaseOffset returns where the part of type base lies in an object of a class.
func BaseOffset(derived, base *types.Type) (int64, bool) {
	if derived.Kind != types.Class || base.Kind != types.Class {
		return 0, false
	}
	if derived.Record == base.Record {
		return 0, true
	}
	for _, field := range derived.Record.Complete().Fields {
		if field.Base {
			if offset, ok := BaseOffset(field.Type, base); ok {
				return field.Offset + offset, true
			}
		}
	}
	return 0, false
}

// Related reports whether a reference to type to can refer directly to an object of type from.
func Related(from, to *types.Type) bool {
	if from.Kind == types.Class {
		_, derived := BaseOffset(from, to)
		return derived
	}
	return types.Same(from, to)
}

// derivations counts the steps from a class to one of its bases.
func derivations(from, to *types.Type) int {
	if from.Kind == types.Class && from.Record != to.Record {
		for _, field := range from.Record.Fields {
			if field.Base && Related(field.Type, to) {
				return 1 + derivations(field.Type, to)
			}
		}
	}
	return 0
}

// PathOffset returns the offset of a member that lies within other members.
func PathOffset(path []*types.Field) int64 {
	var offset int64
	for _, field := range path {
		offset += field.Offset
	}
	return offset
}
