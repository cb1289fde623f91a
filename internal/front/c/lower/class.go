package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// vtableField is the member that points to the table of an object's virtual functions.
const vtableField = "(vtable)"

// A class is a struct, class, union or closure.
type class struct {
	traits
	name  string // without qualifiers and arguments
	typ   *types.Type
	scope *scope

	constructors, destructors, conversions []*function
	// defaults holds the initialisers that members have in the class.
	defaults map[*types.Field]ast.Expr
	virtuals []*function
	vtable   *ir.Global
	closure  bool
	// definition is the lambda or record that it was made from, if it is no instance.
	definition ast.Node
	begun      bool // its definition has been seen
	// ancestors counts its bases and theirs, once for each path.
	ancestors int

	template *template // of which it is an instance
	args     []*entity
	// pattern marks an instance whose arguments are still to be deduced. It is never defined.
	pattern bool
}

// classOf returns the class of a type, defined as far as it can be, or nil.
func (u *unit) classOf(t *types.Type) *class {
	if t.Kind != types.Class {
		return nil
	}
	r := t.Record.Complete()
	c := u.classes[r]
	if c == nil {
		// One of OpenCL's own structs.
		c = &class{name: r.Name, typ: t.WithConst(false), scope: u.root.child(), begun: true}
		c.bindFields(r.Fields, nil)
		u.classes[r] = c
	}
	return c
}

// newClass makes a class that is not yet defined. Its members will see the names of s.
func (u *unit) newClass(name string, s *scope) *class {
	c := &class{name: name, typ: types.NewClass(&types.Record{}), scope: s.child()}
	c.scope.class = c
	c.rename(name, s)
	if name == "" || s.private && !s.library {
		c.setKey(u.unique(c.typ.Record.Key))
	}
	u.classes[c.typ.Record] = c
	return c
}

// rename gives a class its name, which for an anonymous one is that of its first typedef.
func (c *class) rename(name string, s *scope) {
	if name != "" {
		c.typ.Record.Name = s.prefix + name
		c.setKey(s.prefix + name)
	}
}

func (c *class) setKey(key string) { c.typ.Record.Key, c.scope.prefix = key, key+"::" }

// unknownClass returns a stand-in for the class of a method whose header is missing.
func (u *unit) unknownClass(method *ast.Name, s *scope) *class {
	c := u.newClass(method.Scope[len(method.Scope)-1].Ident, s)
	u.bindTag(c.name, c.typ, s.home())
	return c
}

// closed reports whether all the members of a class are known.
func (c *class) closed() bool {
	return c.typ.Record.Defined && !c.opaque && (!c.scope.library || c.name == "enable_if")
}

func (u *unit) recordType(t *ast.RecordType, s *scope) *types.Type {
	if !t.Defined {
		return u.recordNamed(t.Name, s)
	}
	if defined := sharedDefinition(t, s); defined != nil {
		return defined
	}
	var c *class
	switch {
	case t.Name == nil:
		c = u.newClass("", s)
	case t.Name.Scope != nil:
		if c = u.classOf(u.namedType(t.Name, s)); c == nil || c.begun || c.pattern {
			return u.Unknown
		}
	default:
		c = u.classToDefine(t.Name.Ident, s)
	}
	s.share(t, c.typ)
	c.begun, c.definition = true, t
	if s.library && t.Name != nil {
		c.typ.Record.Pending = func() { u.defineClass(c, t) }
	} else {
		u.defineClass(c, t)
	}
	return c.typ
}

// classToDefine returns the class that was declared ahead under a name, or else a new one.
func (u *unit) classToDefine(name string, s *scope) *class {
	home := u.tagHome(s)
	if e := home.names.get(tagKey(name)); e != nil && e.typ.Kind == types.Class && !u.classes[e.typ.Record].begun {
		return u.classes[e.typ.Record]
	}
	if e := home.names.get(name); u.cpp && e != nil && e.kind == typeEntity {
		home.bind(name, nil) // the new class replaces it
	}
	c := u.newClass(name, s)
	u.bindTag(name, c.typ, home)
	return c
}

// recordNamed returns the type of "struct name", which declares it if it is new.
func (u *unit) recordNamed(name *ast.Name, s *scope) *types.Type {
	switch {
	case name == nil:
		return u.Unknown
	case !name.IsSimple():
		return u.namedType(name, s)
	}
	if e := u.lookup(tagKey(name.Ident), s); e != nil {
		return e.typ
	}
	if e := u.lookup(name.Ident, s); e != nil && e.kind == typeEntity && (u.cpp || strings.HasPrefix(name.Ident, "_cl_")) {
		return e.typ
	}
	home := s.enclosingNamespace()
	c := u.newClass(name.Ident, home)
	u.bindTag(c.name, c.typ, home)
	return c.typ
}

func (u *unit) defineClass(c *class, t *ast.RecordType) {
	u.enter()
	defer u.leave()
	r := c.typ.Record
	c.begun = true
	r.Union, r.Library, r.Fields = t.Keyword == "union", c.scope.library, nil
	if u.cpp && c.name != "" {
		c.scope.bind(c.name, &entity{typ: c.typ, template: c.template})
	}
	for _, base := range t.Bases {
		for _, each := range u.parameterTypes(base, 0, c.scope) {
			u.addBase(c, each, slices.Contains(t.Virtual, base))
		}
	}
	var methods []*function
	members := t.Members
	if c.scope.library {
		members, c.scope.undeclared = library.Members(t)
	}
	for _, member := range members {
		if fn := u.declareMember(c, member); fn != nil && fn.owner == c {
			methods = append(methods, fn)
		}
	}
	u.assignSlots(c, methods)
	if t.Attrs.Find("container") != nil && c.scope.library {
		r.Holds = u.namedType(&ast.Name{NamePart: ast.NamePart{Ident: "value_type"}}, c.scope)
	}
	u.Lay(r, types.Attributes{
		Packed: t.Attrs.Find("packed") != nil,
		Align:  u.alignment(t.Attrs, c.scope),
		Pack:   int64(t.Pack),
		CPP:    u.cpp,
	})
	u.findTraits(c)
}

// declareMember enters a member, and returns it if it is a function.
func (u *unit) declareMember(c *class, member ast.Decl) *function {
	switch d := member.(type) {
	case *ast.FuncDecl:
		return u.declareFunction(d, nil, c.scope)
	case *ast.VarDecl:
		if d.Specs&ast.Static != 0 {
			u.declareGlobal(d, c.scope)
		} else {
			u.declareField(c, d)
		}
	case *ast.TagDecl:
		record, isRecord := d.Type.(*ast.RecordType)
		if isRecord && !record.Defined && u.cpp && d.Alone && record.Name != nil && record.First() == d.First() {
			u.bindTag(record.Name.Ident, u.newClass(record.Name.Ident, c.scope).typ, c.scope)
		} else if t := u.resolve(d.Type, c.scope); isRecord && d.Alone && record.Name == nil {
			u.addField(c, &types.Field{Type: t})
		}
	case *ast.Using:
		u.inherit(c, d, c.scope)
		for _, each := range u.expansions(d.Name, c.scope) {
			u.inherit(c, d, each.scope)
		}
	case *ast.Bad, *ast.MacroDecl:
		// It may hide data members.
		u.addField(c, &types.Field{Type: u.Unknown})
	default:
		u.declare(d, c.scope)
	}
	return nil
}

func (u *unit) declareField(c *class, d *ast.VarDecl) {
	field := &types.Field{
		Name:   d.Name.String(),
		Type:   u.resolve(d.Type, c.scope),
		Packed: d.Attrs.Find("packed") != nil,
		Align:  u.alignment(d.Attrs, c.scope),
	}
	// A member of incomplete type can only be one that an unread header defines.
	if inner := field.Type.NonArray(); inner.Kind == types.Class && !inner.Record.Complete().Defined {
		field.Type = types.NewOpaque(field.Type.String())
	}
	if d.Bits != nil {
		const widest = 64
		if bits, known := u.constant(d.Bits, c.scope); known && 0 <= bits && bits <= widest {
			field.BitField, field.Bits = true, bits
		} else {
			field.Type = u.Unknown
		}
	}
	if d.Init != nil {
		if c.defaults == nil {
			c.defaults = map[*types.Field]ast.Expr{}
		}
		c.defaults[field] = d.Init
	}
	u.addField(c, field)
}

func (u *unit) addField(c *class, field *types.Field) {
	c.typ.Record.Fields = append(c.typ.Record.Fields, field)
	c.bindFields([]*types.Field{field}, nil)
}

// bindFields names fields, and those of anonymous members, that lie behind a path.
func (c *class) bindFields(fields, path []*types.Field) {
	for _, field := range fields {
		inner := append(slices.Clip(path), field)
		if field.Name != "" {
			c.scope.bind(field.Name, &entity{kind: fieldEntity, typ: field.Type, class: c, path: inner})
		} else if field.Type.Kind == types.Class && !field.Base {
			c.bindFields(field.Type.Record.Fields, inner)
		}
	}
}
