package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
)

// An entityKind says what a name stands for.
type entityKind uint8

const (
	typeEntity entityKind = iota
	constantEntity
	localEntity
	globalEntity
	fieldEntity
	functionEntity
	namespaceEntity
	templateEntity
	packEntity
)

// An entity is the meaning of a name, or an argument of a template.
type entity struct {
	kind entityKind
	typ  *types.Type

	known bool // a constant or variable has the value k
	k     int64
	// param is the template parameter that a constant or a pack stands in for, in a pattern.
	param string

	local    *local
	global   *global
	class    *class         // that has the field
	path     []*types.Field // to the field, through anonymous members
	funcs    []*function
	scope    *scope    // of a namespace
	template *template // also of the name of an instance within itself
	pack     []*entity
}

func (e *entity) isVariable() bool {
	return e.kind == localEntity || e.kind == globalEntity || e.kind == fieldEntity
}

func (e *entity) isTypeOrConstant() bool { return e.kind == typeEntity || e.kind == constantEntity }

func typeArg(t *types.Type) *entity { return &entity{typ: t} }

// A scope holds the names of a namespace, class, block or list of template arguments.
type scope struct {
	parent *scope
	names  nameTable
	usings []*scope
	// defined holds the types of the struct and enum definitions that declarators share.
	defined map[ast.Type]*types.Type

	prefix    string // qualifies the names declared here
	class     *class
	namespace bool
	// transparent scopes pass declarations on to their parent.
	transparent bool
	private     bool // other units cannot name what is declared here
	library     bool
	instance    bool // within a template's instance

	modelled string // the name of a namespace that the library models
	// undeclared holds the methods of a library's class. Each is entered when it is first asked for.
	undeclared map[string][]ast.Decl
	visiting   bool
}

func (s *scope) child() *scope {
	return &scope{parent: s, prefix: s.prefix, private: s.private, library: s.library, instance: s.instance}
}

// with returns a scope in which name means e, and which is otherwise s.
func (s *scope) with(name string, e *entity) *scope {
	inner := s.child()
	inner.transparent = true
	inner.bind(name, e)
	return inner
}

// home returns the scope in which a declaration made in s lands.
func (s *scope) home() *scope {
	for s.transparent {
		s = s.parent
	}
	return s
}

// isVisible reports whether a name declared here means the same in every unit.
func (s *scope) isVisible() bool { return !s.private || s.library }

func (s *scope) enclosingNamespace() *scope {
	for !s.namespace {
		s = s.parent
	}
	return s
}

func (s *scope) bind(name string, e *entity) { s.names.set(name, e) }

// tagKey is the name under which a struct, union or enum tag is bound.
func tagKey(name string) string { return "tag " + name }

// lookup finds an unqualified name.
func (u *unit) lookup(name string, s *scope) *entity {
	// What a block gets from "using namespace" hides neither a variable of an outer block nor a member.
	var imported *entity
	for ; s != nil; s = s.parent {
		if imported != nil && s.namespace {
			return imported
		}
		switch e := u.find(name, s); {
		case e == nil:
		case s.usings == nil || s.namespace || s.class != nil || s.names.get(name) != nil:
			return e
		case imported == nil:
			imported = e
		}
	}
	return u.builtin(name)
}

// find looks for a name in one scope, its bases and the namespaces that it uses.
func (u *unit) find(name string, s *scope) *entity {
	if e := s.names.get(name); e != nil || s.visiting {
		return e
	}
	if u.loadModel(name, s) {
		return u.find(name, s)
	}
	if s.usings == nil {
		return nil
	}
	// Namespaces may use each other.
	s.visiting = s.namespace
	defer func() { s.visiting = false }()
	for _, other := range s.usings {
		u.countStep()
		if name == "size_t" && other.modelled != "" {
			continue // cl.hpp has a template of this name
		}
		if e := u.find(name, other); e != nil {
			return e
		}
	}
	return nil
}

// loadModel declares what the library has under a name in one of its namespaces
// or classes, and reports whether that was still to be done.
func (u *unit) loadModel(name string, s *scope) bool {
	if s.modelled == "" {
		methods := s.undeclared[name]
		for _, method := range methods {
			u.declare(method, s)
		}
		return methods != nil && s.names.get(name) != nil
	}
	key := modelName{namespace: s, name: name}
	if !library.Has(s.modelled, name) || u.loaded[key] {
		return false
	}
	u.loaded[key] = true
	inner := &scope{parent: s, prefix: s.prefix, transparent: true, private: true, library: true}
	for _, decl := range u.library.Declarations(s.modelled, name) {
		u.declareGuarded(decl, inner)
	}
	return true
}

type modelName struct {
	namespace *scope
	name      string
}

// lookupName finds a possibly qualified name. The arguments of its last part are not applied.
func (u *unit) lookupName(n *ast.Name, s *scope) *entity {
	if !n.Global && n.Scope == nil {
		return u.lookup(n.Ident, s)
	}
	in := u.qualifier(n, s)
	if in == nil {
		return nil
	}
	e := u.find(n.Ident, in)
	if e == nil && (in == u.root || in.modelled == "std") {
		return u.builtin(n.Ident)
	}
	return e
}

// qualifier returns the scope that the leading parts of a name lead to, or nil.
func (u *unit) qualifier(n *ast.Name, s *scope) *scope {
	var in *scope
	if n.Global {
		in = u.root
	}
	for _, part := range n.Scope {
		var e *entity
		switch {
		case part.Ident == "decltype" && len(part.Args) == 1:
			e = u.templateArg(part.Args[0], s)
		case in == nil:
			e = u.lookupScopeName(part.Ident, s)
		default:
			e = u.find(part.Ident, in)
		}
		if in = u.members(u.applyArgs(e, part.Args, s)); in == nil {
			return nil
		}
	}
	return in
}

// lookupScopeName finds a name that comes before ::, which a variable does not hide.
func (u *unit) lookupScopeName(name string, s *scope) *entity {
	for ; s != nil; s = s.parent {
		if e := u.find(name, s); e != nil && (e.kind == typeEntity || e.kind == namespaceEntity || e.kind == templateEntity) {
			return e
		}
	}
	return nil
}

// members returns the scope of a namespace, class or enumeration, or nil.
func (u *unit) members(e *entity) *scope {
	switch {
	case e == nil:
	case e.kind == namespaceEntity:
		return e.scope
	case e.kind != typeEntity:
	case e.typ.Enum:
		return u.enums[e.typ.Base]
	default:
		if c := u.classOf(e.typ.NonRef()); c != nil {
			return c.scope
		}
	}
	return nil
}

// namespace opens a namespace of s, for the first time or again.
func (u *unit) namespace(name string, s *scope) *scope {
	home := s.home()
	if e := home.names.get(name); e != nil && e.kind == namespaceEntity {
		return e.scope
	}
	inner := s.child()
	inner.namespace, inner.private = true, s.private || name == ""
	if name != "" {
		inner.prefix += name + "::"
	}
	home.bind(name, &entity{kind: namespaceEntity, scope: inner})
	return inner
}
