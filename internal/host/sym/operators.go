package sym

import (
	"math"
	"math/bits"
	"slices"
)

// Div returns a/b, rounded towards zero.
func Div(a, b Expr) Expr {
	if a.p == nil && b.p == nil && b.k != 0 {
		return Const(a.k / b.k)
	}
	if quotient, rest := divide(a, b); rest.Is(0) && !b.Is(0) {
		return quotient
	}
	return newAtom(opDiv, nil, a, b)
}

// Rem returns a%b.
func Rem(a, b Expr) Expr {
	if a.p == nil && b.p == nil && b.k != 0 {
		return Const(a.k % b.k)
	}
	// Modulo b, x%b is x: that is how n + b - n%b is seen to be a multiple.
	congruent := a
	for _, t := range a.terms() {
		if inner := t.atoms[0]; len(t.atoms) == 1 && inner.op == opRem && divides(b, inner.args[1]) {
			congruent = Add(congruent, Scale(Sub(inner.args[0], inner.expr()), t.coefficient))
		}
	}
	if divides(b, congruent) {
		return Const(0)
	}
	return newAtom(opRem, nil, a, b)
}

func divides(divisor, e Expr) bool {
	_, rest := divide(e, divisor)
	return rest.Is(0) && !divisor.Is(0)
}

// divide splits a into quotient*b + rest, where the quotient takes the terms that b divides.
func divide(a, b Expr) (quotient, rest Expr) {
	divisor := term{coefficient: b.k}
	switch {
	case a.Equal(b):
		return Const(1), Const(0)
	case b.p != nil && b.k == 0 && len(b.p.terms) == 1:
		divisor = b.p.terms[0]
	case b.p != nil || b.k == 0:
		return Const(0), a
	}
	for _, t := range append(slices.Clip(a.terms()), term{coefficient: a.k}) {
		if others, ok := without(t.atoms, divisor.atoms); ok && t.coefficient%divisor.coefficient == 0 {
			quotient = Add(quotient, product(t.coefficient/divisor.coefficient, others))
		} else {
			rest = Add(rest, product(t.coefficient, t.atoms))
		}
	}
	return quotient, rest
}

func without(atoms, factors []*atom) ([]*atom, bool) {
	for _, factor := range factors {
		i := slices.IndexFunc(atoms, func(a *atom) bool { return a.hash == factor.hash })
		if i < 0 {
			return nil, false
		}
		atoms = slices.Concat(atoms[:i], atoms[i+1:])
	}
	return atoms, true
}

// And returns a&b.
func And(a, b Expr) Expr {
	if a.p == nil {
		a, b = b, a
	}
	switch {
	case a.p == nil:
		return Const(a.k & b.k)
	case b.Is(0) || a.Equal(b):
		return b
	case a.IsCondition() && b.IsCondition():
		return Mul(a, b)
	case b.p != nil:
		return roundDownByMask(a, b)
	}
	if folded, ok := maskOr(a, b.k); ok {
		return folded
	}
	mask := b.k
	if mask > math.MaxInt32 && mask <= math.MaxUint32 {
		mask = int64(int32(mask)) // ~63u clears low bits just as ~63 does
	}
	switch {
	case mask > 0 && bits.OnesCount64(uint64(mask+1)) == 1:
		return Rem(a, Const(mask+1))
	case mask < 0 && bits.OnesCount64(uint64(-mask)) == 1:
		return Sub(a, Rem(a, Const(-mask)))
	}
	return newAtom(opAnd, nil, a, b)
}

// roundDownByMask reads a & ~(g-1), which is a & -g, as rounding down to a multiple of g.
func roundDownByMask(a, b Expr) Expr {
	if t := b.p.terms[0]; b.k == 0 && len(b.p.terms) == 1 && t.coefficient == -1 && !a.Equal(Scale(b, -1)) {
		return Sub(a, Rem(a, Scale(b, -1)))
	}
	return commutative(opAnd, a, b)
}

// maskOr folds (x | flags) & mask where the flags settle the answer.
func maskOr(a Expr, mask int64) (Expr, bool) {
	if or := a.atom(); or != nil && or.op == opOr && or.args[1].p == nil && or.args[1].k&mask == mask {
		return Const(mask), true
	}
	return Expr{}, false
}

// Or returns a|b.
func Or(a, b Expr) Expr {
	if a.p == nil {
		a, b = b, a
	}
	switch {
	case a.p == nil:
		return Const(a.k | b.k)
	case b.Is(0) || a.Equal(b):
		return a
	}
	return commutative(opOr, a, b)
}

// Xor returns a^b.
func Xor(a, b Expr) Expr {
	if a.p == nil {
		a, b = b, a
	}
	switch {
	case a.p == nil:
		return Const(a.k ^ b.k)
	case b.Is(0):
		return a
	case b.Is(-1):
		return Sub(b, a)
	case b.Is(1) && a.IsCondition():
		return Not(a)
	}
	return commutative(opXor, a, b)
}

func commutative(o op, a, b Expr) Expr {
	if b.p != nil && b.Hash() < a.Hash() {
		a, b = b, a
	}
	return newAtom(o, nil, a, b)
}

// Shl returns a<<b.
func Shl(a, b Expr) Expr {
	if b.p == nil && 0 <= b.k && b.k < 64 {
		return Scale(a, 1<<b.k)
	}
	return newAtom(opShl, nil, a, b)
}

// Shr returns a>>b.
func Shr(a, b Expr) Expr {
	switch {
	case b.p != nil || b.k < 0 || b.k > 63:
		return newAtom(opShr, nil, a, b)
	case a.p == nil:
		return Const(a.k >> b.k)
	case b.k == 63:
		return newAtom(opShr, nil, a, b)
	}
	return Div(a, Const(1<<b.k))
}

// Select returns a if the condition is not zero, else b.
func Select(condition, a, b Expr) Expr {
	condition = NotEq(condition, Const(0))
	switch {
	case condition.Is(1) || a.Equal(b):
		return a
	case condition.Is(0):
		return b
	case a.Is(1) && b.Is(0):
		return condition
	case a.Is(0) && b.Is(1):
		return Not(condition)
	}
	return newAtom(opSelect, nil, condition, a, b)
}

// Min returns the smaller of a and b.
func Min(a, b Expr) Expr { return Select(Less(a, b), a, b) }

// Max returns the larger of a and b.
func Max(a, b Expr) Expr { return Select(Less(a, b), b, a) }

// A Function is a pure function of the program that has no closed form, such as
// "the next power of two". It can still be evaluated for an example.
type Function struct {
	ID   int // unique within an analysis
	Name string
	Eval func(args []int64) (int64, bool)
}

// Apply returns the result of a function.
func Apply(function *Function, args ...Expr) Expr { return newAtom(opApply, function, args...) }
