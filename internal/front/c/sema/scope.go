package sema

import (
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A Scope holds the names of a namespace, class, block or list of template arguments.
type Scope struct {
	parent *Scope
	names  nameTable
	usings []*Scope
	// defined holds the types of the struct and enum definitions that declarators share.
	defined map[ast.Type]*types.Type

	Prefix    string // qualifies the names declared here
	Class     *Class
	namespace bool
	// transparent scopes pass declarations on to their parent.
	transparent bool
	Private     bool // other units cannot name what is declared here
	Library     bool
	instance    bool // within a template's instance
	Generic     bool // within an instance for the arguments of OpaqueArgs

	modelled string // the name of a namespace that the library models
	// undeclared holds the methods of a library's class. Each is entered when it is first asked for.
	undeclared map[string][]ast.Decl
	visiting   bool
}

// Child returns a new scope within s.
func (s *Scope) Child() *Scope {
	return &Scope{parent: s, Prefix: s.Prefix, Private: s.Private, Library: s.Library, instance: s.instance, Generic: s.Generic}
}

// with returns a scope in which name means e, and which is otherwise s.
func (s *Scope) with(name string, e *Entity) *Scope {
	inner := s.Child()
	inner.transparent = true
	inner.Bind(name, e)
	return inner
}

// home returns the scope in which a declaration made in s lands.
func (s *Scope) home() *Scope {
	for s.transparent {
		s = s.parent
	}
	return s
}

// isVisible reports whether a name declared here means the same in every unit.
func (s *Scope) isVisible() bool { return !s.Private || s.Library }

// LocalNames returns the names that the blocks around s declare, in order.
func (s *Scope) LocalNames() []string {
	var names []string
	for ; !s.namespace; s = s.parent {
		names = slices.AppendSeq(names, maps.Keys(s.names.many))
		for _, b := range s.names.few {
			names = append(names, b.name)
		}
	}
	slices.Sort(names)
	return names
}

// EnclosingClass returns the innermost class that s lies in, or nil.
func (s *Scope) EnclosingClass() *Class {
	for ; s != nil; s = s.parent {
		if s.Class != nil {
			return s.Class
		}
	}
	return nil
}

func (s *Scope) enclosingNamespace() *Scope {
	for !s.namespace {
		s = s.parent
	}
	return s
}

// Bind gives a name its meaning in s.
func (s *Scope) Bind(name string, e *Entity) { s.names.set(name, e) }

// Own returns what a name means in s itself, or nil.
func (s *Scope) Own(name string) *Entity { return s.names.get(name) }

// tagKey is the name under which a struct, union or enum tag is bound.
func tagKey(name string) string { return "tag " + name }

// IsMacroName reports whether a name is spelled as macros are.
func IsMacroName(name string) bool { return len(name) > 1 && name == strings.ToUpper(name) }

// sharedDefinition returns the type that an earlier declarator made of the same node, or nil.
func sharedDefinition(t ast.Type, s *Scope) *types.Type {
	for ; s != nil; s = s.parent {
		if defined := s.defined[t]; defined != nil {
			return defined
		}
	}
	return nil
}

func (s *Scope) share(node ast.Type, t *types.Type) {
	if s.defined == nil {
		s.defined = map[ast.Type]*types.Type{}
	}
	s.defined[node] = t
}

// StdName returns ::std::name.
func StdName(name string) *ast.Name {
	return &ast.Name{Global: true, Scope: []ast.NamePart{{Ident: "std"}}, NamePart: ast.NamePart{Ident: name}}
}
