package sema

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// FindMember looks a name up in the class of an object, or returns nil.
func (rs *Resolver) FindMember(t *types.Type, name *ast.Name, s *Scope) *Entity {
	c := rs.classes.ClassOf(t)
	if c == nil {
		return nil
	}
	in := c.Scope
	if name.Scope != nil {
		if in = cmp.Or(rs.Qualifier(name, s), rs.Qualifier(name, c.Scope)); in == nil {
			return nil
		}
	}
	return rs.names.Find(name.Ident, in)
}

// LookupName finds a possibly qualified name. The arguments of its last part are not applied.
func (rs *Resolver) LookupName(n *ast.Name, s *Scope) *Entity {
	if !n.Global && n.Scope == nil {
		return rs.names.Lookup(n.Ident, s)
	}
	in := rs.Qualifier(n, s)
	if in == nil {
		return nil
	}
	e := rs.names.Find(n.Ident, in)
	if e == nil && (in == rs.root || in.modelled == "std") {
		return rs.builtins.Builtin(n.Ident)
	}
	return e
}

// Qualifier returns the scope that the leading parts of a name lead to, or nil.
func (rs *Resolver) Qualifier(n *ast.Name, s *Scope) *Scope {
	var in *Scope
	if n.Global {
		in = rs.root
	}
	for _, part := range n.Scope {
		var e *Entity
		switch {
		case part.Ident == "decltype" && len(part.Args) == 1:
			e = rs.TemplateArg(part.Args[0], s)
		case in == nil:
			e = rs.names.lookupScopeName(part.Ident, s)
		default:
			e = rs.names.Find(part.Ident, in)
		}
		if in = rs.names.members(rs.ApplyArgs(e, part.Args, s)); in == nil {
			return nil
		}
	}
	return in
}
