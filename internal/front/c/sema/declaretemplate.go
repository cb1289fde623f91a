package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
)

// declareFuncTemplate enters a function that follows one or two lists of template parameters.
func (ds *Declarations) declareFuncTemplate(d *ast.FuncDecl, outer, inner []*ast.TemplateParam, s *Scope) {
	if d.Name == nil {
		return
	}
	if n := len(d.Name.Scope); n > 0 && d.Name.Scope[n-1].Args != nil && len(outer) > 0 {
		owner := &ast.Name{Global: d.Name.Global, NamePart: d.Name.Scope[n-1]}
		if n > 1 {
			owner.Scope = d.Name.Scope[:n-1]
		}
		if e := ds.resolver.LookupName(owner, s); e != nil && e.Template != nil {
			e.Template.Outside = append(e.Template.Outside, OutsideMember{classParams: outer, ownParams: inner, Decl: d})
		}
		return
	}
	// An explicit specialisation without arguments works as an overload too.
	if fn := ds.declareFunction(d, outer, s); fn != nil && outer == nil && d.Name.Args == nil {
		for _, primary := range ds.primariesOf(fn, fn.Scope.home()) {
			primary.Template.explicit = append(primary.Template.explicit, fn)
		}
	}
}

func (ds *Declarations) declareFuncSpecialisation(fn *Function, home *Scope) {
	fn.Private = true
	for _, primary := range ds.primariesOf(fn, home) {
		fn.First, fn.Owner = primary.First, primary.Owner
		primary.Template.explicit = append(primary.Template.explicit, fn)
	}
	if !fn.Scope.Library {
		ds.Functions = append(ds.Functions, fn)
	}
}

// primariesOf returns the templates that fn may be a specialisation of.
func (ds *Declarations) primariesOf(fn *Function, home *Scope) []*Function {
	e := ds.names.Find(fn.Name, home)
	if e == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Funcs), func(other *Function) bool {
		return other.Template == nil || len(other.Decl.Type.Params) != len(fn.Decl.Type.Params)
	})
}

func (ds *Declarations) declareTemplate(d *ast.Template, s *Scope) {
	switch decl := d.Decl.(type) {
	case *ast.FuncDecl:
		ds.declareFuncTemplate(decl, d.Params, nil, s)
	case *ast.Template:
		if fn, ok := decl.Decl.(*ast.FuncDecl); ok {
			ds.declareFuncTemplate(fn, d.Params, decl.Params, s)
		}
	case *ast.TagDecl:
		if record, ok := decl.Type.(*ast.RecordType); ok && (record.Defined || record.First() == decl.First()) {
			ds.addTemplate(record.Name, d, record.Defined, s)
		}
	case *ast.Typedef:
		ds.addTemplate(decl.Name, d, true, s)
	case *ast.VarDecl:
		if decl.Name != nil && decl.Name.Scope == nil {
			ds.addTemplate(decl.Name, d, true, s)
		}
	}
}

func (ds *Declarations) addTemplate(name *ast.Name, d *ast.Template, defined bool, s *Scope) {
	if name == nil {
		return
	}
	if name.Args != nil {
		if e := ds.resolver.LookupName(name, s); e != nil && e.Template != nil && defined {
			e.Template.partials = append(e.Template.partials, &partial{params: d.Params, args: name.Args, decl: d.Decl, scope: s})
		}
		return
	}
	home := s.home()
	if e := home.Own(name.Ident); e != nil && e.Kind == TemplateEntity {
		if t := e.Template; defined {
			t.Params, t.Decl, t.scope = inheritDefaults(d.Params, t.Params), d.Decl, s
		}
		return
	}
	t := &Template{name: name.Ident, Params: d.Params, Decl: d.Decl, scope: s, instances: map[string]*Entity{}}
	home.Bind(t.name, &Entity{Kind: TemplateEntity, Template: t})
	if !s.Library {
		ds.Templates = append(ds.Templates, t)
	}
}

// inheritDefaults gives the parameters of a definition the defaults of an earlier declaration.
func inheritDefaults(params, earlier []*ast.TemplateParam) []*ast.TemplateParam {
	params = slices.Clone(params)
	for i, param := range params[:min(len(params), len(earlier))] {
		if param.Default == nil && earlier[i].Default != nil {
			merged := *param
			merged.Default, params[i] = earlier[i].Default, &merged
		}
	}
	return params
}
