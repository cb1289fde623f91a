package lower

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// An expansion is one element of a pack expansion.
type expansion struct {
	scope *scope // binds each pack's name to its element
	// pattern is true if the pack is still to be deduced, and the element stands for all.
	pattern bool
}

func (e expansion) mark(arg *entity) *entity {
	if !e.pattern || arg.typ == nil {
		return arg
	}
	marked := *arg
	marked.typ = arg.typ.AsPack()
	return &marked
}

func isPack(t ast.Type) bool {
	_, ok := t.(*ast.PackType)
	return ok
}

func hasPack(params []*ast.VarDecl) bool {
	return slices.ContainsFunc(params, func(param *ast.VarDecl) bool { return isPack(param.Type) })
}

// expansions returns an expansion for each element of the packs that a pattern names.
func (u *unit) expansions(pattern ast.Node, s *scope) []expansion {
	var names []string
	ast.Inspect(pattern, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.PackExpansion, *ast.PackType, *ast.Fold:
			return false
		case *ast.Sizeof:
			return n == pattern || n.Op != "sizeof..."
		case *ast.NamedType:
			names = append(names, firstIdent(n.Name))
		case *ast.Name:
			names = append(names, firstIdent(n))
		}
		return true
	})
	return u.expandNames(names, s)
}

func firstIdent(n *ast.Name) string {
	if len(n.Scope) > 0 {
		return n.Scope[0].Ident
	}
	return n.Ident
}

func (u *unit) expandNames(names []string, s *scope) []expansion {
	var all []expansion
	for _, name := range names {
		e := u.lookup(name, s)
		if e == nil || e.kind != packEntity {
			continue
		}
		for i, element := range e.pack {
			if i == len(all) {
				all = append(all, expansion{scope: s.with(name, element)})
			}
			all[i].scope.bind(name, element)
			all[i].pattern = e.param != "" || element.typ != nil && element.typ.Pack
		}
	}
	return all
}

// integerPack returns the numbers below a length, for GCC's __integer_pack(length)..., which std::make_index_sequence is made of.
func (u *unit) integerPack(length ast.Expr, s *scope) []*entity {
	n, _ := u.constant(length, s)
	var numbers []*entity
	for k := range n {
		u.countStep()
		numbers = append(numbers, &entity{kind: constantEntity, typ: u.SizeT, known: true, k: k})
	}
	return numbers
}

// parameterTypes returns the types that the declaration of parameter i gives: one, or any number for a pack.
func (u *unit) parameterTypes(t ast.Type, i int, s *scope) []*types.Type {
	pack, expands := t.(*ast.PackType)
	if hasAuto(t) {
		s = s.with(autoName, cmp.Or(u.lookup(autoParam(i), s), typeArg(u.Unknown)))
	}
	if !expands {
		return []*types.Type{u.Decay(u.resolve(t, s))}
	}
	each := u.expansions(pack.Elem, s)
	if hasAuto(t) {
		each = u.expandNames([]string{autoName}, s)
	}
	list := make([]*types.Type, len(each))
	for j, e := range each {
		list[j] = e.mark(typeArg(u.Decay(u.resolve(pack.Elem, e.scope)))).typ
	}
	return list
}

// exprs lowers a list of expressions, with its packs expanded.
func (b *builder) exprs(list []ast.Expr) []value {
	values := b.newValues(len(list))
	for _, e := range list {
		pack, ok := e.(*ast.PackExpansion)
		if !ok {
			values = append(values, b.expr(e))
			continue
		}
		for _, each := range b.expansions(pack.X, b.scope) {
			values = append(values, b.exprIn(pack.X, each.scope))
		}
	}
	return values
}

// fold lowers a fold expression from left to right, which gives the same effects either way.
func (b *builder) fold(e *ast.Fold) value {
	var operands []func() value
	for _, side := range []ast.Expr{e.X, e.Y} {
		if side == nil {
			continue
		}
		each := b.expansions(side, b.scope)
		if len(each) == 0 && e.X != nil && e.Y != nil && !b.namesPack(side) {
			each = []expansion{{scope: b.scope}}
		}
		for _, one := range each {
			operands = append(operands, func() value { return b.exprIn(side, one.scope) })
		}
	}
	if e.Op == token.AndAnd || e.Op == token.OrOr {
		return b.logical(func(yes, no block) certainty { return b.foldCondition(e.Op, operands, yes, no) })
	}
	result := b.void()
	for i, operand := range operands {
		switch {
		case i == 0 || e.Op == token.Comma:
			discard(result)
			result = operand()
		case e.Op.IsAssign():
			result = b.assign(e.Op, result, operand())
		default:
			result = b.binary(e.Op, result, operand())
		}
	}
	return result
}

func (b *builder) namesPack(e ast.Expr) bool {
	return slices.ContainsFunc(e.Tokens(), func(t token.Token) bool {
		found := b.lookup(t.Text, b.scope)
		return found != nil && found.kind == packEntity
	})
}

func (b *builder) foldCondition(op token.Kind, operands []func() value, yes, no block) certainty {
	sure, last := always, yes
	if op == token.OrOr {
		sure, last = never, no
	}
	for _, operand := range operands {
		mark, next := len(b.temps), b.newBlock()
		v := b.truth(operand())
		b.endTemps(mark)
		if op == token.OrOr {
			sure = max(sure, b.test(v, yes, next))
		} else {
			sure = min(sure, b.test(v, next, no))
		}
		b.start(next)
	}
	b.jump(last)
	return sure
}
