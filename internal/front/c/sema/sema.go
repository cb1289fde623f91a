// Package sema is the semantic analysis of C and C++ host code: scopes and name lookup, types,
// classes, templates and overload resolution. It emits no code.
//
// It never fails: what it cannot resolve becomes an opaque type, or no entity.
package sema

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A TranslationUnit is the parts that know the declarations of one translation unit.
type TranslationUnit struct {
	Root         *Scope
	Builtins     *Builtins
	Classes      *Classes
	Names        *Names
	Resolver     *Resolver
	Signatures   *Signatures
	Templates    *Templates
	Declarations *Declarations
	Overloads    *Overloads
}

// Lowering is what types need from expressions and statements, as in decltype(x + 1) and auto f().
type Lowering struct {
	// Evaluate finds the type and any constant value of an expression, without emitting it.
	Evaluate func(ast.Expr, *Scope) Operand
	// LowerBody lowers a function, which settles a result that is declared auto.
	LowerBody func(*Function)
}

// New returns a translation unit in which nothing is declared yet. models is nil for C.
func New(universe *types.Universe, models *library.Library, work *budget.Budget, lowering Lowering) TranslationUnit {
	root := &Scope{namespace: true}
	classes, builtins, names, unify := new(Classes), new(Builtins), new(Names), new(unifier)
	resolver, signatures, templates, decls, overloads := new(Resolver), new(Signatures), new(Templates), new(Declarations), new(Overloads)

	*classes = Classes{Universe: universe, root: root, byRecord: map[*types.Record]*Class{}}
	*builtins = Builtins{Universe: universe, root: root, byName: map[string]*Entity{}}
	*names = Names{
		Universe: universe, budget: work, builtins: builtins, classes: classes, enums: map[string]*Scope{}, library: models,
		loaded: map[modelName]bool{}, declareModel: decls.Declare,
	}
	*unify = unifier{Universe: universe, classes: classes}
	*resolver = Resolver{
		Universe: universe, budget: work, builtins: builtins, classes: classes, names: names, decls: decls,
		signatures: signatures, templates: templates, root: root, evaluate: lowering.Evaluate,
	}
	*signatures = Signatures{
		Universe: universe, budget: work, classes: classes, names: names, resolver: resolver, templates: templates,
		lowerBody: lowering.LowerBody,
	}
	*templates = Templates{
		Universe: universe, budget: work, classes: classes, unifier: unify, resolver: resolver, signatures: signatures,
		decls: decls,
	}
	*decls = Declarations{
		Universe: universe, budget: work, builtins: builtins, classes: classes, names: names, resolver: resolver,
		signatures: signatures, templates: templates, root: root, links: map[string]*Function{},
	}
	*overloads = Overloads{
		Universe: universe, budget: work, builtins: builtins, classes: classes, names: names, signatures: signatures,
		templates: templates,
	}

	if models != nil {
		for _, name := range []string{"std", "cl"} {
			names.namespace(name, root).modelled = name
		}
	}
	return TranslationUnit{
		Root: root, Builtins: builtins, Classes: classes, Names: names, Resolver: resolver,
		Signatures: signatures, Templates: templates, Declarations: decls, Overloads: overloads,
	}
}
