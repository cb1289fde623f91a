package sema

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// An instantiation is an explicit one, which waits for the end of the unit.
type instantiation struct {
	decl  ast.Decl
	scope *Scope
}

// InstantiateExplicitly makes the functions that the unit's explicit instantiations ask for.
func (ds *Declarations) InstantiateExplicitly() {
	for _, each := range ds.instantiations {
		ds.budget.Guard(func() {
			for _, fn := range ds.instantiated(each.decl, each.scope) {
				ds.templates.FindOutsideDefinition(fn)
				fn.Instantiated = true
			}
		})
	}
}

func (ds *Declarations) instantiated(decl ast.Decl, s *Scope) []*Function {
	switch d := decl.(type) {
	case *ast.TagDecl:
		if record, ok := d.Type.(*ast.RecordType); ok && record.Name != nil {
			c := ds.classes.ClassOf(ds.resolver.NamedType(record.Name, s))
			return slices.DeleteFunc(slices.Clone(ds.Functions), func(fn *Function) bool {
				return c == nil || fn.Template != nil || fn.Scope.home().Class != c
			})
		}
	case *ast.FuncDecl:
		if fn := ds.instanceDeclared(d, s); fn != nil {
			return []*Function{fn}
		}
	}
	return nil
}

// instanceDeclared returns the user's function that has the name and the parameters of d, or nil.
func (ds *Declarations) instanceDeclared(d *ast.FuncDecl, s *Scope) *Function {
	var candidates []*Function
	if e := ds.resolver.LookupName(d.Name, s); e != nil {
		candidates = e.Funcs
	}
	in := cmp.Or(ds.resolver.Qualifier(d.Name, s), s)
	if c := in.Class; c != nil && c.Name == d.Name.Ident {
		candidates = c.Constructors
	}
	params := ds.signatures.parameters(d.Type, s).Type.Params
	for _, candidate := range candidates {
		fn := candidate
		if fn.Template != nil {
			fn = ds.templates.InstanceFor(fn, &OverloadSet{Name: d.Name, Scope: s}, ArgumentsFor(params))
		}
		if fn == nil || !fn.Instance || fn.Scope.Library || !slices.EqualFunc(ds.signatures.SignatureOf(fn).Type.Params, params, types.Same) {
			continue
		}
		if fn != candidate {
			fn.Private = candidate.Private
			ds.Functions = append(ds.Functions, fn)
		}
		return fn
	}
	return nil
}
