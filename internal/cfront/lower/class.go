package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/library"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/ir"
)

// vtableField is the member that points to the table of an object's virtual functions.
const vtableField = "(vtable)"

// traits say what the life of an object takes besides its bytes.
type traits struct {
	constructed bool // default initialisation runs code
	copied      bool // so does a copy, a move or an assignment
	destroyed   bool
	opaque      bool // it has a part of unknown type
}

func (t *traits) add(part traits) {
	t.constructed = t.constructed || part.constructed
	t.copied = t.copied || part.copied
	t.destroyed = t.destroyed || part.destroyed
	t.opaque = t.opaque || part.opaque
}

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

func (u *unit) traitsOf(t *types.Type) traits {
	for t.Kind == types.Array {
		t = t.Elem
	}
	if c := u.classOf(t); c != nil && t.Record.Defined {
		return c.traits
	}
	return traits{opaque: isOpaque(t) || t.Kind == types.Class}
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

// aggregate reports whether a list in braces initialises the members of c one by one.
func (c *class) aggregate() bool {
	return c.virtuals == nil && !slices.ContainsFunc(c.constructors, (*function).provided)
}

// provided reports whether the user wrote the code of a special member.
func (fn *function) provided() bool { return !fn.decl.Defaulted && !fn.decl.Deleted }

func (c *class) providesDefault() bool {
	return slices.ContainsFunc(c.constructors, func(fn *function) bool {
		params := fn.first.Type.Params
		return fn.provided() && (len(params) == 0 || params[0].Init != nil)
	})
}

func (u *unit) recordType(t *ast.RecordType, s *scope) *types.Type {
	if !t.Defined {
		return u.recordNamed(t.Name, s)
	}
	if defined := sharedDefinition(t, s); defined != nil {
		return defined
	}
	var c *class
	switch home := u.tagHome(s); {
	case t.Name == nil:
		c = u.newClass("", s)
	case t.Name.Scope != nil:
		if c = u.classOf(u.namedType(t.Name, s)); c == nil || c.begun || c.pattern {
			return u.Unknown
		}
	default:
		if e := home.names.get(tagKey(t.Name.Ident)); e != nil && e.typ.Kind == types.Class && !u.classes[e.typ.Record].begun {
			c = u.classes[e.typ.Record]
		} else {
			c = u.newClass(t.Name.Ident, s)
			home.bind(u.shadowedTag(t.Name.Ident, home), nil)
			u.bindTag(c.name, c.typ, home)
		}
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

// shadowedTag returns name if a new class of that name replaces an earlier one in C++.
func (u *unit) shadowedTag(name string, home *scope) string {
	if e := home.names.get(name); u.cpp && e != nil && e.kind == typeEntity {
		return name
	}
	return tagKey(name)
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
	u.Lay(r, types.Attributes{Packed: t.Attrs.Find("packed") != nil, Align: u.alignment(t.Attrs, c.scope), Pack: int64(t.Pack), CPP: u.cpp})
	u.findTraits(c)
}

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

// inherit takes over the constructors or another member of a base.
func (u *unit) inherit(c *class, d *ast.Using, s *scope) {
	if e := u.lookupName(d.Name, s); e != nil && e.kind == typeEntity && e.typ.Kind == types.Class && related(c.typ, e.typ) {
		c.constructors = append(c.constructors, u.classOf(e.typ).constructors...)
	} else {
		u.declareUsing(d, s)
	}
}

func (u *unit) declareField(c *class, d *ast.VarDecl) {
	field := &types.Field{
		Name:   d.Name.String(),
		Type:   u.resolve(d.Type, c.scope),
		Packed: d.Attrs.Find("packed") != nil,
		Align:  u.alignment(d.Attrs, c.scope),
	}
	inner := field.Type
	for inner.Kind == types.Array {
		inner = inner.Elem
	}
	// A member of incomplete type can only be one that an unread header defines.
	if inner.Kind == types.Class && !inner.Record.Complete().Defined {
		field.Type = types.NewOpaque(field.Type.String())
	}
	if d.Bits != nil {
		if field.Bits, field.BitField = u.constant(d.Bits, c.scope); !field.BitField || field.Bits < 0 || field.Bits > 64 {
			field.Type, field.BitField = u.Unknown, false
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

func (u *unit) findTraits(c *class) {
	for _, field := range c.typ.Record.Fields {
		c.add(u.traitsOf(field.Type))
	}
	if c.typ.Record.Union {
		c.traits = traits{opaque: c.opaque}
	}
	c.add(traits{
		constructed: !c.aggregate() || c.defaults != nil,
		destroyed:   len(c.destructors) > 0 && c.destructors[0].provided(),
		copied:      c.virtuals != nil,
	})
	specials := c.constructors
	if e := c.scope.names.get("operator="); e != nil {
		specials = slices.Concat(specials, e.funcs)
	}
	for _, fn := range specials {
		c.copied = c.copied || fn.provided() && u.isCopier(fn, c)
	}
}

// isCopier reports whether fn is a copy or move constructor or assignment of c.
func (u *unit) isCopier(fn *function, c *class) bool {
	params := fn.first.Type.Params
	if fn.template != nil || len(params) == 0 || len(params) > 1 && params[1].Init == nil {
		return false
	}
	resolved := u.signatureOf(fn).typ.Params
	return len(resolved) > 0 && types.Same(resolved[0].NonRef(), c.typ)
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
