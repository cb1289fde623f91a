package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/types"
)

// Traits say what the life of an object takes besides its bytes.
type Traits struct {
	Constructed bool // default initialisation runs code
	Copied      bool // so does a copy, a move or an assignment
	Destroyed   bool
	Opaque      bool // it has a part of unknown type
}

func (t *Traits) add(part Traits) {
	t.Constructed = t.Constructed || part.Constructed
	t.Copied = t.Copied || part.Copied
	t.Destroyed = t.Destroyed || part.Destroyed
	t.Opaque = t.Opaque || part.Opaque
}

// TraitsOf returns the traits of a type, or of an array's elements.
func (cs *Classes) TraitsOf(t *types.Type) Traits {
	t = t.NonArray()
	if c := cs.ClassOf(t); c != nil && t.Record.Defined {
		return c.Traits
	}
	return Traits{Opaque: IsOpaque(t) || t.Kind == types.Class}
}

// FindTraits settles the traits of a class whose members are all declared.
func (ds *Declarations) FindTraits(c *Class) {
	for _, field := range c.Type.Record.Fields {
		c.add(ds.classes.TraitsOf(field.Type))
	}
	if c.Type.Record.Union {
		c.Traits = Traits{Opaque: c.Opaque}
	}
	c.add(Traits{
		Constructed: !c.Aggregate() || c.Defaults != nil,
		Destroyed:   len(c.Destructors) > 0 && c.Destructors[0].Provided(),
		Copied:      c.Virtuals != nil,
	})
	specials := c.Constructors
	if e := c.Scope.Own("operator="); e != nil {
		specials = slices.Concat(specials, e.Funcs)
	}
	for _, fn := range specials {
		c.Copied = c.Copied || fn.Provided() && ds.signatures.isCopier(fn, c)
	}
}

// isCopier reports whether fn is a copy or move constructor or assignment of c.
func (sg *Signatures) isCopier(fn *Function, c *Class) bool {
	params := fn.First.Type.Params
	if fn.Template != nil || len(params) == 0 || len(params) > 1 && params[1].Init == nil {
		return false
	}
	resolved := sg.SignatureOf(fn).Type.Params
	return len(resolved) > 0 && types.Same(resolved[0].NonRef(), c.Type)
}

// Provided reports whether the user wrote the code of a special member.
func (fn *Function) Provided() bool { return !fn.Decl.Defaulted && !fn.Decl.Deleted }

// ProvidesDefault reports whether the user wrote a constructor that needs no argument.
func (c *Class) ProvidesDefault() bool {
	return slices.ContainsFunc(c.Constructors, func(fn *Function) bool {
		params := fn.First.Type.Params
		return fn.Provided() && (len(params) == 0 || params[0].Init != nil)
	})
}

// Aggregate reports whether a list in braces initialises the members of c one by one.
func (c *Class) Aggregate() bool {
	return c.Virtuals == nil && !slices.ContainsFunc(c.Constructors, (*Function).Provided)
}

// IsShallow reports whether the user wrote a destructor for t, but left its copies to the compiler.
func (sg *Signatures) IsShallow(t *types.Type) bool {
	c := sg.classes.ClassOf(t)
	return c != nil && c.Closed() && len(c.Destructors) > 0 && c.Destructors[0].Provided() &&
		!slices.ContainsFunc(c.Constructors, func(fn *Function) bool { return sg.isCopier(fn, c) })
}
