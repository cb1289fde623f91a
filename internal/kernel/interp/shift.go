package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Shift is a shift by a constant.
type Shift struct {
	Op      tree.Op
	Operand tree.Expr
	Type    *tree.Type // in which it is done
	Count   int64
}

// Width returns the bits of the type, or of one of its lanes.
func (s Shift) Width() int64 { return 8 * s.Type.Scalar().Size }

// ConstantShift returns the shift that a node is.
func ConstantShift(n tree.Node) (s Shift, ok bool) {
	var count tree.Expr
	switch n := n.(type) {
	case *tree.Binary:
		s, count = Shift{Op: n.Op, Operand: n.X, Type: n.T}, n.Y
	case *tree.Assign:
		s, count = Shift{Op: n.Op, Operand: n.Target, Type: n.Via}, n.Value
	}
	if s.Op != tree.Shl && s.Op != tree.Shr || s.Type.Scalar().Kind != tree.Int {
		return Shift{}, false
	}
	if spread, isConvert := count.(*tree.Convert); isConvert && spread.T.Kind == tree.Vector {
		count = spread.X
	}
	s.Count, ok = tree.IntValue(count)
	return s, ok
}

func isWideShift(n tree.Node) bool {
	s, ok := ConstantShift(n)
	if !ok || s.Count < s.Width() {
		return false
	}
	operand, constant := tree.IntValue(s.Operand)
	return !constant || operand != 0
}

// wideShifts leaves out those for which the masked count gives what was meant.
func (k *Kernel) wideShifts() []Site {
	var meant []tree.Expr
	wide := k.live(func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Binary:
			if n.Op == tree.Or && maskedAsMeant(n.X, n.Y) {
				meant = append(meant, unconverted(n.X), unconverted(n.Y))
			}
		case *tree.Assign:
			if n.Op == tree.Or && maskedAsMeant(n.Target, n.Value) {
				meant = append(meant, unconverted(n.Value))
			}
		}
		return isWideShift(n)
	})
	return slices.DeleteFunc(wide, func(s Site) bool { return slices.Contains(meant, s.Expr) })
}

// maskedAsMeant reports whether x | y is a rotation, or leaves a value as it is, as v | v >> 32 does in code that is written for longs too.
func maskedAsMeant(x, y tree.Expr) bool {
	x, y = unconverted(x), unconverted(y)
	if !isWideShift(x) && !isWideShift(y) {
		return false
	}
	a, aShifts := ConstantShift(x)
	b, bShifts := ConstantShift(y)
	same := func(x, y tree.Expr) bool { return tree.Format(unconverted(x)) == tree.Format(unconverted(y)) }
	switch {
	case aShifts && bShifts:
		return a.Op != b.Op && (a.Count+b.Count)%a.Width() == 0 && same(a.Operand, b.Operand)
	case aShifts:
		return a.Count%a.Width() == 0 && same(a.Operand, y)
	}
	return b.Count%b.Width() == 0 && same(b.Operand, x)
}
