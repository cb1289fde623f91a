package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Names finds what an identifier means in a scope. A model of the C++ libraries is declared when it is first looked for.
type Names struct {
	*types.Universe
	budget   *budget.Budget
	builtins *Builtins
	classes  *Classes

	enums        map[string]*Scope
	library      *library.Library
	loaded       map[modelName]bool
	declareModel func(ast.Decl, *Scope)
}

// WithAssociated adds the functions of a name in the namespaces of the arguments' types.
func (ns *Names) WithAssociated(funcs []*Function, name string, args []Operand) []*Function {
	for _, arg := range args {
		in := ns.members(typeArg(arg.Type))
		if in == nil {
			continue
		}
		if e := ns.Find(name, in.enclosingNamespace()); e != nil {
			for _, fn := range e.Funcs {
				if !slices.Contains(funcs, fn) {
					funcs = append(slices.Clip(funcs), fn)
				}
			}
		}
	}
	return funcs
}

// tagHome returns the scope of a tag that is declared in s. In C, structs do not nest.
func (ns *Names) tagHome(s *Scope) *Scope {
	s = s.home()
	for !ns.CPP && s.Class != nil {
		s = s.parent.home()
	}
	return s
}

func (ns *Names) bindTag(name string, t *types.Type, home *Scope) {
	e := typeArg(t)
	home.Bind(tagKey(name), e)
	if ns.CPP && home.Own(name) == nil {
		home.Bind(name, e)
	}
}

// Lookup finds an unqualified name.
func (ns *Names) Lookup(name string, s *Scope) *Entity {
	// What a block gets from "using namespace" hides neither a variable of an outer block nor a member.
	var imported *Entity
	for ; s != nil; s = s.parent {
		if imported != nil && s.namespace {
			return imported
		}
		switch e := ns.Find(name, s); {
		case e == nil:
		case s.usings == nil || s.namespace || s.Class != nil || s.Own(name) != nil:
			return e
		case imported == nil:
			imported = e
		}
	}
	return ns.builtins.Builtin(name)
}

// Find looks for a name in one scope, its bases and the namespaces that it uses.
func (ns *Names) Find(name string, s *Scope) *Entity {
	if e := s.Own(name); e != nil || s.visiting {
		return e
	}
	if ns.loadModel(name, s) {
		return ns.Find(name, s)
	}
	if s.usings == nil {
		return nil
	}
	// Namespaces may use each other.
	s.visiting = s.namespace
	defer func() { s.visiting = false }()
	for _, other := range s.usings {
		ns.budget.CountStep()
		if name == "size_t" && other.modelled != "" {
			continue // cl.hpp has a template of this name
		}
		if e := ns.Find(name, other); e != nil {
			return e
		}
	}
	return nil
}

// loadModel declares what the library has under a name in one of its namespaces
// or classes, and reports whether that was still to be done.
func (ns *Names) loadModel(name string, s *Scope) bool {
	if s.modelled == "" {
		methods := s.undeclared[name]
		for _, method := range methods {
			ns.declareModel(method, s)
		}
		return methods != nil && s.Own(name) != nil
	}
	key := modelName{namespace: s, name: name}
	if !library.Has(s.modelled, name) || ns.loaded[key] {
		return false
	}
	ns.loaded[key] = true
	inner := &Scope{parent: s, Prefix: s.Prefix, transparent: true, Private: true, Library: true}
	for _, decl := range ns.library.Declarations(s.modelled, name) {
		ns.budget.Guard(func() { ns.declareModel(decl, inner) })
	}
	return true
}

type modelName struct {
	namespace *Scope
	name      string
}

// lookupScopeName finds a name that comes before ::, which a variable does not hide.
func (ns *Names) lookupScopeName(name string, s *Scope) *Entity {
	for ; s != nil; s = s.parent {
		if e := ns.Find(name, s); e != nil && (e.Kind == TypeEntity || e.Kind == NamespaceEntity || e.Kind == TemplateEntity) {
			return e
		}
	}
	return nil
}

// members returns the scope of a namespace, class or enumeration, or nil.
func (ns *Names) members(e *Entity) *Scope {
	switch {
	case e == nil:
	case e.Kind == NamespaceEntity:
		return e.scope
	case e.Kind != TypeEntity:
	case e.Type.Enum:
		return ns.enums[e.Type.Base]
	default:
		if c := ns.classes.ClassOf(e.Type.NonRef()); c != nil {
			return c.Scope
		}
	}
	return nil
}

// namespace opens a namespace of s, for the first time or again.
func (ns *Names) namespace(name string, s *Scope) *Scope {
	home := s.home()
	if e := home.Own(name); e != nil && e.Kind == NamespaceEntity {
		return e.scope
	}
	inner := s.Child()
	inner.namespace, inner.Private = true, s.Private || name == ""
	if name != "" {
		inner.Prefix += name + "::"
	}
	home.Bind(name, &Entity{Kind: NamespaceEntity, scope: inner})
	return inner
}
