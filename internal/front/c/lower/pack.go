package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
)

// list lowers a list of expressions, with its packs expanded.
func (b *exprBuilder) list(list []ast.Expr) []value {
	values := b.arena.newValues(len(list))
	for _, e := range list {
		pack, ok := e.(*ast.PackExpansion)
		if !ok {
			values = append(values, b.expr(e))
			continue
		}
		for _, each := range b.names.Expansions(pack.X, b.frame.scope) {
			values = append(values, b.exprIn(pack.X, each.Scope))
		}
	}
	return values
}

// fold lowers a fold expression from left to right, which gives the same effects either way.
func (b *exprBuilder) fold(e *ast.Fold) value {
	var operands []func() value
	for _, side := range []ast.Expr{e.X, e.Y} {
		if side == nil {
			continue
		}
		each := b.names.Expansions(side, b.frame.scope)
		if len(each) == 0 && e.X != nil && e.Y != nil && !b.namesPack(side) {
			each = []sema.Expansion{{Scope: b.frame.scope}}
		}
		for _, one := range each {
			operands = append(operands, func() value { return b.exprIn(side, one.Scope) })
		}
	}
	if e.Op == token.AndAnd || e.Op == token.OrOr {
		return b.conds.logical(func(yes, no emit.Block) certainty { return b.foldCondition(e.Op, operands, yes, no) })
	}
	result := b.mem.void()
	for i, operand := range operands {
		switch {
		case i == 0 || e.Op == token.Comma:
			discard(result)
			result = operand()
		case e.Op.IsAssign():
			result = b.ops.assign(e.Op, result, operand())
		default:
			result = b.ops.binary(e.Op, result, operand())
		}
	}
	return result
}

func (b *exprBuilder) namesPack(e ast.Expr) bool {
	return slices.ContainsFunc(e.Tokens(), func(t token.Token) bool {
		found := b.names.Lookup(t.Text, b.frame.scope)
		return found != nil && found.Kind == sema.PackEntity
	})
}

func (b *exprBuilder) foldCondition(op token.Kind, operands []func() value, yes, no emit.Block) certainty {
	sure, last := always, yes
	if op == token.OrOr {
		sure, last = never, no
	}
	for _, operand := range operands {
		mark, next := b.lifetimes.MarkTemps(), b.code.NewBlock()
		v := b.conv.truth(operand())
		b.lifetimes.EndTemps(mark)
		if op == token.OrOr {
			sure = max(sure, b.conds.test(v, yes, next))
		} else {
			sure = min(sure, b.conds.test(v, next, no))
		}
		b.code.Start(next)
	}
	b.code.Jump(last)
	return sure
}
