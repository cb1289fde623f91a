package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Classes finds the class behind a type, and answers questions about it.
type Classes struct {
	*types.Universe

	root     *Scope
	byRecord map[*types.Record]*Class
}

// VTableField is the member that points to the table of an object's virtual functions.
const VTableField = "(vtable)"

// A Class is a struct, class, union or closure.
type Class struct {
	Traits
	Name  string // without qualifiers and arguments
	Type  *types.Type
	Scope *Scope

	Constructors, Destructors, conversions []*Function
	// Defaults holds the initialisers that members have in the class.
	Defaults map[*types.Field]ast.Expr
	Virtuals []*Function
	Closure  bool
	// Definition is the lambda or record that it was made from, if it is no instance.
	Definition ast.Node
	begun      bool // its definition has been seen
	// ancestors counts its bases and theirs, once for each path.
	ancestors int

	template *Template // of which it is an instance
	args     []*Entity
	// pattern marks an instance whose arguments are still to be deduced. It is never defined.
	pattern bool
}

// ClassOf returns the class of a type, defined as far as it can be, or nil.
func (cs *Classes) ClassOf(t *types.Type) *Class {
	if t.Kind != types.Class {
		return nil
	}
	r := t.Record.Complete()
	c := cs.declaredClass(r)
	if c == nil {
		// One of OpenCL's own structs.
		c = &Class{Name: r.Name, Type: t.WithConst(false), Scope: cs.root.Child(), begun: true}
		c.bindFields(r.Fields, nil)
		cs.byRecord[r] = c
	}
	return c
}

// declaredClass returns the class of a record without instantiating it, or nil.
func (cs *Classes) declaredClass(r *types.Record) *Class { return cs.byRecord[r] }

// rename gives a class its name, which for an anonymous one is that of its first typedef.
func (c *Class) rename(name string, s *Scope) {
	if name != "" {
		c.Type.Record.Name = s.Prefix + name
		c.setKey(s.Prefix + name)
	}
}

func (c *Class) setKey(key string) { c.Type.Record.Key, c.Scope.Prefix = key, key+"::" }

// Closed reports whether all the members of a class are known.
func (c *Class) Closed() bool {
	return c.Type.Record.Defined && !c.Opaque && (!c.Scope.Library || c.Name == "enable_if")
}

// bindFields names fields, and those of anonymous members, that lie behind a path.
func (c *Class) bindFields(fields, path []*types.Field) {
	for _, field := range fields {
		inner := append(slices.Clip(path), field)
		if field.Name != "" {
			c.Scope.Bind(field.Name, &Entity{Kind: FieldEntity, Type: field.Type, Class: c, Path: inner})
		} else if field.Type.Kind == types.Class && !field.Base {
			c.bindFields(field.Type.Record.Fields, inner)
		}
	}
}

// ListElement returns E for std::initializer_list<E>, and nil for any other type.
func (cs *Classes) ListElement(t *types.Type) *types.Type {
	if t.Kind == types.Class {
		if c := cs.declaredClass(t.Record); c != nil && c.Name == "initializer_list" && len(c.args) == 1 {
			return c.args[0].Type
		}
	}
	return nil
}

// RefersToPolymorphic reports whether t points or refers to a class with virtual functions.
func (cs *Classes) RefersToPolymorphic(t *types.Type) bool {
	if t.Kind != types.Pointer && !t.IsRef() || t.Elem.Kind != types.Class {
		return false
	}
	c := cs.declaredClass(t.Elem.Record) // classOf would instantiate a template that is only pointed to
	return c != nil && c.Virtuals != nil
}

// maxTypeParts bounds the pointers, arrays, parameters or bases in one type.
const maxTypeParts = 256

// bounded returns t, unless typedefs of typedefs have made it too large to spell.
func (cs *Classes) bounded(t *types.Type) *types.Type {
	parts := []*types.Type{t}
	for i := 0; i < len(parts); i++ {
		if i > maxTypeParts {
			return cs.Unknown
		}
		if parts = append(parts, parts[i].Params...); parts[i].Elem != nil {
			parts = append(parts, parts[i].Elem)
		}
	}
	return t
}

// Primary returns the class that declares the table which c extends.
func (cs *Classes) Primary(c *Class) *Class {
	for c.Scope.Own(VTableField) == nil {
		c = cs.ClassOf(c.Type.Record.Fields[0].Type)
	}
	return c
}
