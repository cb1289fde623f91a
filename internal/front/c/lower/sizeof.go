package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *exprBuilder) sizeofExpr(e *ast.Sizeof) value {
	if e.Op == "sizeof..." {
		return number(int64(len(b.names.Expansions(e, b.frame.scope))), b.SizeT)
	}
	var t *types.Type
	operand := ""
	if e.Type != nil {
		t = b.resolver.Resolve(e.Type, b.frame.scope)
	} else if t = b.operandAsType(e.X); t == nil {
		v := b.peek(e.X)
		if v.size.Reg != 0 && e.Op == "sizeof" {
			return value{typ: b.SizeT, op: v.size}
		}
		t, operand = v.typ, ast.Unparen(e.X).Source()
	}
	t = t.NonRef()
	if t.HasSize() && e.Op == "alignof" {
		return number(t.Align(), b.SizeT)
	}
	if array, ok := e.Type.(*ast.ArrayType); ok && array.Len != nil && !t.HasSize() {
		return value{typ: b.SizeT, op: b.arrayBytes(array)}
	}
	return b.mem.sizeOf(t, operand, formOf(e.X))
}

// operandAsType returns the type that an operand of sizeof names, or nil.
func (b *exprBuilder) operandAsType(e ast.Expr) *types.Type {
	if n, ok := ast.Unparen(e).(*ast.Name); ok {
		if found := b.resolver.ApplyArgs(b.resolver.LookupName(n, b.frame.scope), n.Args, b.frame.scope); found != nil && found.Kind == sema.TypeEntity {
			return found.Type
		}
	}
	return nil
}

// arrayBytes computes the size of an array whose lengths need not be constant.
func (b *exprBuilder) arrayBytes(t ast.Type) ir.Operand {
	array, ok := t.(*ast.ArrayType)
	if !ok {
		return b.mem.sizeOf(b.resolver.Resolve(t, b.frame.scope), "", ir.OtherForm).op
	}
	return b.code.Operate(ir.Mul, b.conv.convert(b.expr(array.Len), b.SizeT).op, b.arrayBytes(array.Elem), b.SizeT)
}
