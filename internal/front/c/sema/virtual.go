package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// assignSlots places the virtual functions of a class in its table, after those of its first
// polymorphic base. Calls through any other base are unknown.
func (ds *Declarations) assignSlots(c *Class, methods []*Function) {
	inherited := c.Virtuals != nil
	if inherited && len(c.Destructors) == 0 {
		methods = append(methods, ds.implicitDestructor(c))
	}
	for _, fn := range methods {
		if fn.Role == Constructor || fn.Template != nil {
			continue
		}
		fn.Slot = slices.IndexFunc(c.Virtuals, func(other *Function) bool {
			return fn.Role == other.Role &&
				(fn.Role == Destructor || fn.Name == other.Name && ds.signatures.ParameterKey(fn) == ds.signatures.ParameterKey(other))
		})
		switch {
		case fn.Slot >= 0:
			c.Virtuals[fn.Slot], fn.Virtual = fn, true
		case fn.Specs&ast.Virtual != 0:
			fn.Slot, fn.Virtual = len(c.Virtuals), true
			c.Virtuals = append(c.Virtuals, fn)
		}
	}
	if c.Virtuals != nil && !inherited {
		ds.AddField(c, &types.Field{Name: VTableField, Type: ds.VoidPtr})
	}
}

func (ds *Declarations) implicitDestructor(c *Class) *Function {
	name := &ast.Name{NamePart: ast.NamePart{Ident: "~" + c.Name}}
	return ds.declareFunction(&ast.FuncDecl{Specs: ast.Inline, Name: name, Type: &ast.FuncType{}, Defaulted: true}, nil, c.Scope)
}
