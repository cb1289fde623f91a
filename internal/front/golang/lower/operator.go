package lower

import (
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

func arithmetic(op token.Token) (ir.Op, bool) {
	switch op {
	case token.ADD:
		return ir.Add, true
	case token.SUB:
		return ir.Sub, true
	case token.MUL:
		return ir.Mul, true
	case token.QUO:
		return ir.Div, true
	case token.REM:
		return ir.Rem, true
	case token.AND:
		return ir.And, true
	case token.OR:
		return ir.Or, true
	case token.XOR:
		return ir.Xor, true
	case token.SHL:
		return ir.Shl, true
	case token.SHR:
		return ir.Shr, true
	}
	return 0, false
}

func (f *function) unary(v *ssa.UnOp) words {
	if address, ok := f.cVariable(v); ok {
		return words{address}
	}
	x := f.get(v.X)[0]
	switch v.Op {
	case token.MUL:
		return f.load(x, v.Type(), f.accessName(accessPos(v)))
	case token.NOT:
		return words{f.not(x)}
	case token.SUB:
		zero := f.constant(constant.MakeInt64(0), v.Type(), nil)[0]
		return words{f.compute(ir.Instr{Op: ir.Sub, A: zero, B: x, Type: f.typeOf(v.Type())})}
	case token.XOR:
		return words{f.compute(ir.Instr{Op: ir.Convert, A: f.complement(x), Type: f.typeOf(v.Type())})}
	}
	if len(*v.Referrers()) == 0 {
		f.mayLock()
	}
	f.havoc() // a receive lets other goroutines catch up
	return f.unknown(v.Type())
}

func (b *builder) not(x ir.Operand) ir.Operand        { return b.arith(ir.Eq, x, ir.K(0)) }
func (b *builder) complement(x ir.Operand) ir.Operand { return b.arith(ir.Sub, ir.K(-1), x) }

func (f *function) binary(v *ssa.BinOp) words {
	t, x, y := v.X.Type(), f.get(v.X), f.get(v.Y)
	apply := func(op ir.Op, x, y ir.Operand) words {
		return words{f.compute(ir.Instr{Op: op, A: x, B: y, Type: f.words(t)[0]})}
	}
	switch op, isArithmetic := arithmetic(v.Op); {
	case is(t, types.IsString):
		return f.stringOperation(v.Op, x, y)
	case inMemory(t):
		f.call(ir.Reads, 0, x[0], ir.K(f.typeOf(t).Size))
		return words{f.unknownWord()}
	case isArithmetic:
		return apply(op, x[0], y[0])
	case v.Op == token.AND_NOT:
		return apply(ir.And, x[0], f.complement(y[0]))
	case v.Op == token.LSS:
		return apply(ir.Less, x[0], y[0])
	case v.Op == token.LEQ:
		return apply(ir.LessEq, x[0], y[0])
	case v.Op == token.GTR:
		return apply(ir.Less, y[0], x[0])
	case v.Op == token.GEQ:
		return apply(ir.LessEq, y[0], x[0])
	case types.IsInterface(t) && !isNil(v.X) && !isNil(v.Y):
		return f.equality(v.Op, f.arith(ir.And, f.arith(ir.Eq, x[0], y[0]), f.unknownWord()))
	case v.Op == token.EQL:
		return apply(ir.Eq, x[0], y[0])
	}
	return apply(ir.NotEq, x[0], y[0])
}

func isNil(v ssa.Value) bool {
	k, ok := v.(*ssa.Const)
	return ok && k.IsNil()
}

func (b *builder) equality(op token.Token, equal ir.Operand) words {
	if op == token.NEQ {
		equal = b.not(equal)
	}
	return words{equal}
}

func (b *builder) convert(x words, from, to types.Type) words {
	old, target := b.typeOf(types.Default(from)), b.typeOf(to)
	switch {
	case old.Container || target.Container:
		if !old.Container || old.Elem.Size != 1 || target.Elem.Size != 1 {
			return b.unknown(to)
		}
		return words{b.copyText(x), x[1], x[1]}[:len(b.words(to))]
	case old.Kind == ir.Float || target.Kind == ir.Float,
		old.Kind == ir.Int && target.Kind == ir.Int && target.Size < old.Size,
		old.Kind == ir.Pointer && target.Kind == ir.Pointer && target.Elem != nil && target.Elem.Kind != ir.Void:
		return words{b.compute(ir.Instr{Op: ir.Convert, A: x[0], Type: target})}
	}
	return x
}
