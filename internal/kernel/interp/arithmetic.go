package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// An arithmeticChecker finds the integer operations that do not give the number which they stand for.
type arithmeticChecker struct {
	kernel  *Kernel
	setup   *Setup
	out     *Outcome
	sampler *itemSampler // may be nil
	batch   *batch
	bounds  *boundsChecker
	undef   *undefTracker
	faults  *reporter

	wraps []wrap // of this batch, the latest of each expression
}

// checkOperator looks at a binary operator that was applied to x and y in the type t. It may mark the result as undefined.
func (ac *arithmeticChecker) checkOperator(e tree.Expr, op tree.Op, t *tree.Type, x, y, result value) {
	if t = t.Scalar(); t.Kind != tree.Int {
		return
	}
	switch op {
	case tree.Div, tree.Rem:
		for i := range result {
			ac.checkDivisor(e, y.part(i), &result[i])
		}
	case tree.Add, tree.Mul, tree.Shl:
		if len(result) == 1 {
			ac.checkWrap(e, op, t, x[0], y[0])
		}
	}
}

// checkDivisor marks the quotient of each lane that divides by zero. That does not trap, so it is a fault only once the value is used.
func (ac *arithmeticChecker) checkDivisor(e tree.Expr, divisor column, quotient *column) {
	if divisor.taint.Has(uncertain) || divisor.taint == 0 && divisor.uniform() && divisor.bits[0] != 0 {
		return
	}
	ac.out.reached[e] = true
	isZero := func(lane int32) bool { return divisor.at(lane) == 0 }
	if index := slices.IndexFunc(ac.batch.active, isZero); index >= 0 {
		f := Fault{Kind: ZeroDivisor, At: ac.batch.event(ac.batch.active[index], e)}
		if ac.bounds.judgeIndex(&f, divisor.taint) {
			ac.undef.spoil(quotient, f, isZero)
		}
	} else if ac.sampler != nil && divisor.taint.Has(anyID) && !ac.sampler.seen[e] {
		ac.sampler.seen[e] = true
		ac.sampler.crossings(ac.batch.active, false, divisor.at)
	}
}

// checkMul24 looks at the operands of mul24 and mad24.
func (ac *arithmeticChecker) checkMul24(call *tree.BuiltinCall, args []value) {
	t := call.T.Scalar()
	if t.Kind != tree.Int {
		return
	}
	for i := range args[0] {
		x, y := args[0][i], args[1].part(i)
		if (x.taint & y.taint).Has(uncertain) {
			continue
		}
		ac.out.reached[call] = true
		ac.checkFactor(call, t, x, y)
		ac.checkFactor(call, t, y, x)
		if len(args[0]) == 1 {
			ac.checkWrap(call, tree.Mul, t, x, y)
		}
	}
}

func (ac *arithmeticChecker) checkFactor(call *tree.BuiltinCall, t *tree.Type, factor, other column) {
	least, most := Range24(t)
	var f *Fault
	for _, lane := range ac.batch.active {
		n, by := factor.at(lane), other.at(lane)
		if least <= n && n <= most || by == 0 {
			continue
		}
		// Code that lets the product wrap, as a hash does, wants no exact result.
		if product := n * by; t.Wrap(product) != product && !ac.kernel.indexes(call) {
			ac.out.modular[call] = true
			return
		}
		if f == nil {
			f = &Fault{Kind: WideFactor, At: ac.batch.event(lane, call), Value: n}
		}
	}
	if f == nil || factor.taint.Has(uncertain) || other.taint.Has(Data|unknown) && !factor.taint.Has(anyID) || !ac.bounds.judgeIndex(f, factor.taint) {
		return
	}
	ac.faults.report(f)
	if ac.sampler != nil {
		ac.sampler.crossings(ac.batch.active, true, func(lane int32) int64 { return factor.at(lane) - most })
	}
}

// Range24 returns the least and the greatest operand of mul24 for an integer type.
func Range24(t *tree.Type) (least, most int64) {
	if t.Unsigned {
		return 0, 1<<24 - 1
	}
	return -1 << 23, 1<<23 - 1
}
