package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/types"
)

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

func (u *unit) traitsOf(t *types.Type) traits {
	t = t.NonArray()
	if c := u.classOf(t); c != nil && t.Record.Defined {
		return c.traits
	}
	return traits{opaque: isOpaque(t) || t.Kind == types.Class}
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

// provided reports whether the user wrote the code of a special member.
func (fn *function) provided() bool { return !fn.decl.Defaulted && !fn.decl.Deleted }

func (c *class) providesDefault() bool {
	return slices.ContainsFunc(c.constructors, func(fn *function) bool {
		params := fn.first.Type.Params
		return fn.provided() && (len(params) == 0 || params[0].Init != nil)
	})
}

// aggregate reports whether a list in braces initialises the members of c one by one.
func (c *class) aggregate() bool {
	return c.virtuals == nil && !slices.ContainsFunc(c.constructors, (*function).provided)
}

// isShallow reports whether the user wrote a destructor for t, but left its copies to the compiler.
func (u *unit) isShallow(t *types.Type) bool {
	c := u.classOf(t)
	return c != nil && c.closed() && len(c.destructors) > 0 && c.destructors[0].provided() &&
		!slices.ContainsFunc(c.constructors, func(fn *function) bool { return u.isCopier(fn, c) })
}
