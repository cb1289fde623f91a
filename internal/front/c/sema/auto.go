package sema

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// HasAuto reports whether a declared type is spelled with auto.
func HasAuto(t ast.Type) bool {
	for {
		switch outer := t.(type) {
		case *ast.AutoType:
			return true
		case *ast.QualType:
			t = outer.Elem
		case *ast.PointerType:
			t = outer.Elem
		case *ast.RefType:
			t = outer.Elem
		case *ast.PackType:
			t = outer.Elem
		default:
			return false
		}
	}
}

// bareTemplate returns the class template that a type names without arguments, or nil.
func (ts *Templates) bareTemplate(t ast.Type, s *Scope) *Template {
	if qualified, ok := t.(*ast.QualType); ok {
		t = qualified.Elem
	}
	if named, ok := t.(*ast.NamedType); ok && ts.CPP && named.Name.Args == nil {
		if e := ts.resolver.LookupName(named.Name, s); e != nil && e.Kind == TemplateEntity {
			return e.Template
		}
	}
	return nil
}

// IsDeduced reports whether a declared type depends on the initialiser.
func (ts *Templates) IsDeduced(t ast.Type, s *Scope) bool {
	return HasAuto(t) || ts.bareTemplate(t, s) != nil
}

// DeduceType returns the type of a variable for which IsDeduced holds.
func (ts *Templates) DeduceType(declared ast.Type, init Operand, s *Scope) *types.Type {
	if t := ts.bareTemplate(declared, s); t != nil {
		return ts.DeduceClass(t, init)
	}
	return ts.DeduceAuto(declared, init, s)
}

// DeduceAuto returns the type of a variable or result that is declared with auto.
func (ts *Templates) DeduceAuto(declared ast.Type, init Operand, s *Scope) *types.Type {
	init = init.single()
	if auto, ok := declared.(*ast.AutoType); ok && auto.Decltype {
		if init.Named {
			return init.Type
		}
		return ts.resolver.declaredType(init)
	}
	if init.List && len(init.Elems) > 0 {
		if e := ts.resolver.LookupName(StdName("initializer_list"), s); e != nil && e.Template != nil {
			return ts.Instantiate(e.Template, []*Entity{typeArg(ts.Decay(init.Elems[0].Type))}).Type
		}
	}
	found := deduction{}
	ts.unifier.deduce(ts.resolver.Resolve(declared, s), init, found)
	return ts.resolver.Resolve(declared, s.with(autoName, cmp.Or(found[autoName], typeArg(ts.Unknown))))
}

// DeduceClass finds the arguments of a class template from those of its constructor.
func (ts *Templates) DeduceClass(t *Template, init Operand) *types.Type {
	t = ts.renamedBy(t)
	if c := ts.classes.ClassOf(init.single().Type); c != nil && c.template == t {
		return c.Type
	}
	attempts := [][]Operand{{init}}
	if init.List {
		attempts = append(attempts, init.Elems)
	}
	for _, args := range attempts {
		for _, guide := range guidesOf(t) {
			params := ts.signatures.parameters(guide, ts.patternScope(t.Params, t.scope)).Type.Params
			found := deduction{}
			wholeList := len(args) == 1 && args[0].List
			if !guideTakes(guide, len(args)) || wholeList && hasPack(guide.Params) || !ts.unifier.deduceCall(params, args, found) {
				continue
			}
			if bound := ts.bindDeduced(t.Params, found, t.scope); bound != nil {
				return ts.Instantiate(t, boundArgs(t.Params, bound)).Type
			}
		}
	}
	return types.NewOpaque(t.name)
}

// renamedBy returns the class template to which an alias passes as many arguments as it takes, and otherwise t.
func (ts *Templates) renamedBy(t *Template) *Template {
	alias, ok := t.Decl.(*ast.Typedef)
	if !ok {
		return t
	}
	if named, ok := alias.Type.(*ast.NamedType); ok && len(named.Name.Args) == len(t.Params) {
		name := *named.Name
		name.Args = nil
		return cmp.Or(ts.bareTemplate(&ast.NamedType{Name: &name}, t.scope), t)
	}
	return t
}

func guideTakes(guide *ast.FuncType, count int) bool {
	return hasPack(guide.Params) || count == len(guide.Params) || count < len(guide.Params) && guide.Params[count].Init != nil
}

// guidesOf returns the constructors of a class template or, if it has none, its bases and members as parameters.
func guidesOf(t *Template) []*ast.FuncType {
	tag, ok := t.Decl.(*ast.TagDecl)
	if !ok {
		return nil
	}
	var guides []*ast.FuncType
	record, members := tag.Type.(*ast.RecordType), &ast.FuncType{}
	for _, base := range record.Bases {
		members.Params = append(members.Params, &ast.VarDecl{Type: base})
	}
	for _, member := range record.Members {
		switch d := member.(type) {
		case *ast.FuncDecl:
			if d.Name.String() == t.name {
				guides = append(guides, d.Type)
			}
		case *ast.VarDecl:
			members.Params = append(members.Params, d)
		}
	}
	if guides == nil {
		return []*ast.FuncType{members}
	}
	return guides
}
