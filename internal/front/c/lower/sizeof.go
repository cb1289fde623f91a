package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// sizeOf returns sizeof(t). operand is the expression that had the type, if any.
func (b *builder) sizeOf(t *types.Type, operand string) value {
	size, known := t.Size()
	switch {
	case !known && (t.String() == "" || t.Kind == types.Array):
		return b.unknown(b.SizeT)
	case !known:
		return b.unknownSize(t)
	}
	op := b.compute(ir.Instr{Op: ir.Sizeof, A: ir.K(size), Type: b.irType(t), Name: operand})
	return value{typ: b.SizeT, op: op, known: true, k: size}
}

// unknownSize returns a size that is not known, but is the same wherever the type is used.
func (b *builder) unknownSize(t *types.Type) value {
	name := "sizeof(" + t.WithConst(false).Key() + ")"
	size := b.globalPlace(&global{name: name, typ: b.SizeT})
	size.name = name
	return b.load(size)
}

func (b *builder) sizeofExpr(e *ast.Sizeof) value {
	if e.Op == "sizeof..." {
		return number(int64(len(b.expansions(e, b.scope))), b.SizeT)
	}
	var t *types.Type
	operand := ""
	if e.Type != nil {
		t = b.resolve(e.Type, b.scope)
	} else if t = b.operandAsType(e.X); t == nil {
		v := b.probe(e.X)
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
	return b.sizeOf(t, operand)
}

// operandAsType returns the type that an operand of sizeof names, or nil.
func (b *builder) operandAsType(e ast.Expr) *types.Type {
	if n, ok := ast.Unparen(e).(*ast.Name); ok {
		if found := b.applyArgs(b.lookupName(n, b.scope), n.Args, b.scope); found != nil && found.kind == typeEntity {
			return found.typ
		}
	}
	return nil
}

// arrayBytes computes the size of an array whose lengths need not be constant.
func (b *builder) arrayBytes(t ast.Type) ir.Operand {
	array, ok := t.(*ast.ArrayType)
	if !ok {
		return b.sizeOf(b.resolve(t, b.scope), "").op
	}
	return b.operate(ir.Mul, b.convert(b.expr(array.Len), b.SizeT).op, b.arrayBytes(array.Elem), b.SizeT)
}
