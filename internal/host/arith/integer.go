// Package arith is C's arithmetic on abstract values.
package arith

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// MaxSize is the size above which expressions are given up, so that no operation on them is slow.
const MaxSize = 48

// LowBitsOfNegative reads "-n % 64u" and "-n & 63" as the distance from n to the next multiple.
func LowBitsOfNegative(facts sym.Facts, op ir.Op, a, b sym.Expr, unsigned bool) (sym.Expr, bool) {
	modulus, known := b.Const()
	if op == ir.And {
		modulus++
	}
	takesLowBits := (op == ir.And || op == ir.Rem && unsigned) && known && modulus > 1 && modulus&(modulus-1) == 0
	if !takesLowBits || a.Size() == 0 || !facts.PositiveInputs().Holds(sym.Less(a, sym.Const(0))) {
		return sym.Expr{}, false
	}
	return DistanceToMultiple(sym.Scale(a, -1), sym.Const(modulus)), true
}

// DistanceToMultiple is written so that n plus it is seen to be a multiple.
func DistanceToMultiple(n, divisor sym.Expr) sym.Expr {
	largest := sym.Sub(divisor, sym.Const(1))
	return sym.Sub(largest, sym.Rem(sym.Add(n, largest), divisor))
}

// Operate applies an operation from ir.Add to ir.Shr to whole numbers.
func Operate(op ir.Op, a, b sym.Expr, unsigned bool) sym.Expr {
	x, xKnown := a.Const()
	y, yKnown := b.Const()
	if unsigned && xKnown && yKnown && (x < 0 || y < 0) && y != 0 {
		switch op {
		case ir.Div:
			return sym.Const(int64(uint64(x) / uint64(y)))
		case ir.Rem:
			return sym.Const(int64(uint64(x) % uint64(y)))
		case ir.Shr:
			return sym.Const(int64(uint64(x) >> uint64(y)))
		}
	}
	return operators[op-ir.Add](a, b)
}

// operators are those from ir.Add to ir.Shr.
var operators = [...]func(a, b sym.Expr) sym.Expr{
	sym.Add, sym.Sub, sym.Mul, sym.Div, sym.Rem, sym.And, sym.Or, sym.Xor, sym.Shl, sym.Shr,
}

// Wrap brings a number into the range of a type.
func Wrap(n int64, t *ir.Type) int64 {
	if t == nil || t.Kind != ir.Int || t.Size <= 0 || t.Size >= 8 {
		return n
	}
	unused := 64 - 8*t.Size
	if t.Unsigned {
		return int64(uint64(n) << unused >> unused)
	}
	return n << unused >> unused
}
