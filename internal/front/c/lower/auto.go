package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
)

// hasAuto reports whether a declared type is spelled with auto.
func hasAuto(t ast.Type) bool {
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
func (u *unit) bareTemplate(t ast.Type, s *scope) *template {
	if qualified, ok := t.(*ast.QualType); ok {
		t = qualified.Elem
	}
	if named, ok := t.(*ast.NamedType); ok && u.cpp && named.Name.Args == nil {
		if e := u.lookupName(named.Name, s); e != nil && e.kind == templateEntity {
			return e.template
		}
	}
	return nil
}

// isDeduced reports whether a declared type depends on the initialiser.
func (u *unit) isDeduced(t ast.Type, s *scope) bool { return hasAuto(t) || u.bareTemplate(t, s) != nil }

func (u *unit) deduceType(declared ast.Type, init value, s *scope) *types.Type {
	if t := u.bareTemplate(declared, s); t != nil {
		return u.deduceClass(t, init)
	}
	return u.deduceAuto(declared, init, s)
}

// deduceAuto returns the type of a variable or result that is declared with auto.
func (u *unit) deduceAuto(declared ast.Type, init value, s *scope) *types.Type {
	init = init.single()
	if auto, ok := declared.(*ast.AutoType); ok && auto.Decltype {
		if _, named := init.node.(*ast.Name); named {
			return init.typ
		}
		return u.declaredType(init)
	}
	if init.list && len(init.elems) > 0 {
		if e := u.lookupName(stdName("initializer_list"), s); e != nil && e.template != nil {
			return u.instantiate(e.template, []*entity{typeArg(u.Decay(init.elems[0].typ))}).typ
		}
	}
	found := deduction{}
	u.deduce(u.resolve(declared, s), init, found)
	return u.resolve(declared, s.with(autoName, cmp.Or(found[autoName], typeArg(u.Unknown))))
}

// deduceClass finds the arguments of a class template from those of its constructor.
func (u *unit) deduceClass(t *template, init value) *types.Type {
	if c := u.classOf(init.single().typ); c != nil && c.template == t {
		return c.typ
	}
	attempts := [][]value{{init}}
	if init.list {
		attempts = append(attempts, init.elems)
	}
	for _, args := range attempts {
		for _, guide := range guidesOf(t) {
			params := u.parameters(guide, u.patternScope(t.params, t.scope)).typ.Params
			found := deduction{}
			wholeList := len(args) == 1 && args[0].list
			if !guideTakes(guide, len(args)) || wholeList && hasPack(guide.Params) || !u.deduceCall(params, args, found) {
				continue
			}
			if bound := u.bindDeduced(t.params, found, t.scope); bound != nil {
				return u.instantiate(t, boundArgs(t.params, bound)).typ
			}
		}
	}
	return types.NewOpaque(t.name)
}

func guideTakes(guide *ast.FuncType, count int) bool {
	return hasPack(guide.Params) || count == len(guide.Params) || count < len(guide.Params) && guide.Params[count].Init != nil
}

// guidesOf returns the constructors of a class template or, if it has none, its bases and members as parameters.
func guidesOf(t *template) []*ast.FuncType {
	tag, ok := t.decl.(*ast.TagDecl)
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
