package sema

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
)

// NewClass makes a class that is not yet defined. Its members will see the names of s.
func (ds *Declarations) NewClass(name string, s *Scope) *Class {
	c := &Class{Name: name, Type: types.NewClass(&types.Record{}), Scope: s.Child()}
	c.Scope.Class = c
	c.rename(name, s)
	if name == "" || s.Private && !s.Library {
		c.setKey(ds.Unique(c.Type.Record.Key))
	}
	ds.classes.byRecord[c.Type.Record] = c
	return c
}

// unknownClass returns a stand-in for the class of a method whose header is missing.
func (ds *Declarations) unknownClass(method *ast.Name, s *Scope) *Class {
	c := ds.NewClass(method.Scope[len(method.Scope)-1].Ident, s)
	ds.names.bindTag(c.Name, c.Type, s.home())
	return c
}

func (ds *Declarations) recordType(t *ast.RecordType, s *Scope) *types.Type {
	if !t.Defined {
		return ds.recordNamed(t.Name, s)
	}
	if defined := sharedDefinition(t, s); defined != nil {
		return defined
	}
	var c *Class
	switch {
	case t.Name == nil:
		c = ds.NewClass("", s)
	case t.Name.Scope != nil:
		if c = ds.classes.ClassOf(ds.resolver.NamedType(t.Name, s)); c == nil || c.begun || c.pattern {
			return ds.Unknown
		}
	default:
		c = ds.classToDefine(t.Name.Ident, s)
	}
	s.share(t, c.Type)
	c.begun, c.Definition = true, t
	if s.Library && t.Name != nil {
		c.Type.Record.Pending = func() { ds.defineClass(c, t) }
	} else {
		ds.defineClass(c, t)
	}
	return c.Type
}

// classToDefine returns the class that was declared ahead under a name, or else a new one.
func (ds *Declarations) classToDefine(name string, s *Scope) *Class {
	home := ds.names.tagHome(s)
	if e := home.Own(tagKey(name)); e != nil && e.Type.Kind == types.Class && !ds.classes.declaredClass(e.Type.Record).begun {
		return ds.classes.declaredClass(e.Type.Record)
	}
	if e := home.Own(name); ds.CPP && e != nil && e.Kind == TypeEntity {
		home.Bind(name, nil) // the new class replaces it
	}
	c := ds.NewClass(name, s)
	ds.names.bindTag(name, c.Type, home)
	return c
}

// recordNamed returns the type of "struct name", which declares it if it is new.
func (ds *Declarations) recordNamed(name *ast.Name, s *Scope) *types.Type {
	switch {
	case name == nil:
		return ds.Unknown
	case !name.IsSimple():
		return ds.resolver.NamedType(name, s)
	}
	if e := ds.names.Lookup(tagKey(name.Ident), s); e != nil {
		return e.Type
	}
	if e := ds.names.Lookup(name.Ident, s); e != nil && e.Kind == TypeEntity && (ds.CPP || strings.HasPrefix(name.Ident, "_cl_")) {
		return e.Type
	}
	home := s.enclosingNamespace()
	c := ds.NewClass(name.Ident, home)
	ds.names.bindTag(c.Name, c.Type, home)
	return c.Type
}

func (ds *Declarations) defineClass(c *Class, t *ast.RecordType) {
	ds.budget.Enter()
	defer ds.budget.Leave()
	r := c.Type.Record
	c.begun = true
	r.Union, r.Library, r.Fields = t.Keyword == "union", c.Scope.Library, nil
	if ds.CPP && c.Name != "" {
		c.Scope.Bind(c.Name, &Entity{Type: c.Type, Template: c.template})
	}
	for _, base := range t.Bases {
		for _, each := range ds.signatures.parameterTypes(base, 0, c.Scope) {
			ds.addBase(c, each, slices.Contains(t.Virtual, base))
		}
	}
	var methods []*Function
	members := t.Members
	if c.Scope.Library {
		members, c.Scope.undeclared = library.Members(t)
	}
	for _, member := range members {
		if fn := ds.declareMember(c, member); fn != nil && fn.Owner == c {
			methods = append(methods, fn)
		}
	}
	ds.assignSlots(c, methods)
	if t.Attrs.Find("container") != nil && c.Scope.Library {
		r.Holds = ds.resolver.NamedType(&ast.Name{NamePart: ast.NamePart{Ident: "value_type"}}, c.Scope)
	}
	ds.Lay(r, types.Attributes{
		Packed: t.Attrs.Find("packed") != nil,
		Align:  ds.resolver.alignment(t.Attrs, c.Scope),
		Pack:   int64(t.Pack),
		CPP:    ds.CPP,
	})
	ds.FindTraits(c)
}

// declareMember enters a member, and returns it if it is a function.
func (ds *Declarations) declareMember(c *Class, member ast.Decl) *Function {
	switch d := member.(type) {
	case *ast.FuncDecl:
		return ds.declareFunction(d, nil, c.Scope)
	case *ast.VarDecl:
		if d.Specs&ast.Static != 0 {
			ds.DeclareGlobal(d, c.Scope)
		} else {
			ds.declareField(c, d)
		}
	case *ast.TagDecl:
		record, isRecord := d.Type.(*ast.RecordType)
		if isRecord && !record.Defined && ds.CPP && d.Alone && record.Name != nil && record.First() == d.First() {
			ds.names.bindTag(record.Name.Ident, ds.NewClass(record.Name.Ident, c.Scope).Type, c.Scope)
		} else if t := ds.resolver.Resolve(d.Type, c.Scope); isRecord && d.Alone && record.Name == nil {
			ds.AddField(c, &types.Field{Type: t})
		}
	case *ast.Using:
		ds.inherit(c, d, c.Scope)
		for _, each := range ds.names.Expansions(d.Name, c.Scope) {
			ds.inherit(c, d, each.Scope)
		}
	case *ast.Bad, *ast.MacroDecl:
		// It may hide data members.
		ds.AddField(c, &types.Field{Type: ds.Unknown})
	default:
		ds.Declare(d, c.Scope)
	}
	return nil
}

func (ds *Declarations) declareField(c *Class, d *ast.VarDecl) {
	field := &types.Field{
		Name:   d.Name.String(),
		Type:   ds.resolver.Resolve(d.Type, c.Scope),
		Packed: d.Attrs.Find("packed") != nil,
		Align:  ds.resolver.alignment(d.Attrs, c.Scope),
	}
	// A member of incomplete type can only be one that an unread header defines.
	if inner := field.Type.NonArray(); inner.Kind == types.Class && !inner.Record.Complete().Defined {
		field.Type = types.NewOpaque(field.Type.String())
	}
	if d.Bits != nil {
		const widest = 64
		if bits, known := ds.resolver.Constant(d.Bits, c.Scope); known && 0 <= bits && bits <= widest {
			field.BitField, field.Bits = true, bits
		} else {
			field.Type = ds.Unknown
		}
	}
	if d.Init != nil {
		if c.Defaults == nil {
			c.Defaults = map[*types.Field]ast.Expr{}
		}
		c.Defaults[field] = d.Init
	}
	ds.AddField(c, field)
}

// AddField appends a data member to a class.
func (ds *Declarations) AddField(c *Class, field *types.Field) {
	c.Type.Record.Fields = append(c.Type.Record.Fields, field)
	c.bindFields([]*types.Field{field}, nil)
}
