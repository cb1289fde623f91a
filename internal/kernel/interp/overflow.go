package interp

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A wrap is an expression whose value did not fit 32 bits in some lanes.
type wrap struct {
	node   tree.Expr
	caller *Caller
	taint  Taint
	exact  map[int32]int64 // by lane
}

// checkWrap notes the lanes in which an operation leaves a type of 32 bits.
func (ac *arithmeticChecker) checkWrap(e tree.Expr, op tree.Op, t *tree.Type, x, y column) {
	if t.Size != 4 || ac.setup.SizeGuesses != 0 {
		return
	}
	_, most := limits(t)
	ac.noteWraps(e, x.taint|y.taint, x.uniform() && y.uniform(), func(lane int32) (int64, bool) {
		a, b := x.at(lane), y.at(lane)
		exact := a + b
		switch op {
		case tree.Mul:
			exact = a * b
		case tree.Shl:
			exact = a << (b & 31)
		}
		// An unsigned operand with its top bit set is most often a small negative number.
		return exact, (exact > most || exact < math.MinInt32) && max(a, b) <= math.MaxInt32
	})
}

// checkNarrowing is checkWrap for a conversion from 64 bits. In a small launch, that only undoes the widening of a negative number.
func (ac *arithmeticChecker) checkNarrowing(e *tree.Convert, x column) {
	const large = 1 << 24
	if from := e.X.Type(); e.T.Size != 4 || from.Size != 8 || e.T.Kind != tree.Int || from.Kind != tree.Int || ac.setup.SizeGuesses != 0 {
		return
	}
	if ac.setup.Items() >= large || slices.ContainsFunc(ac.setup.Args, func(arg Arg) bool { return arg.Size > math.MaxInt32 }) {
		_, most := limits(e.T)
		ac.noteWraps(e, x.taint, x.uniform(), func(lane int32) (int64, bool) { return x.at(lane), x.at(lane) > most })
	}
}

func (ac *arithmeticChecker) noteWraps(e tree.Expr, taint Taint, uniform bool, compute func(lane int32) (exact int64, wraps bool)) {
	if len(ac.wraps) > 0 {
		ac.wraps = slices.DeleteFunc(ac.wraps, func(w wrap) bool { return w.node == e })
	}
	lanes := ac.batch.active
	if uniform {
		lanes = lanes[:1]
	}
	wraps := func(lane int32) bool { _, wraps := compute(lane); return wraps }
	if taint.Has(uncertain) || !slices.ContainsFunc(lanes, wraps) || !ac.kernel.indexes(e) {
		return
	}
	w := wrap{node: e, caller: ac.batch.caller, taint: taint, exact: map[int32]int64{}}
	for _, lane := range ac.batch.active {
		if exact, wraps := compute(lane); wraps {
			w.exact[lane] = exact
		}
	}
	ac.wraps = append(ac.wraps, w)
}

// checkIndex reports a value that wrapped on its way into the address of an access.
func (ac *arithmeticChecker) checkIndex(a *access, write bool) {
	for _, w := range ac.wraps {
		if !slices.Contains(ac.kernel.indexTerms(a.node), w.node) || a.object.Var == nil {
			continue
		}
		for _, lane := range ac.batch.active {
			exact, wrapped := w.exact[lane]
			if !wrapped {
				continue
			}
			f := &Fault{Kind: IndexOverflow, At: ac.batch.event(lane, w.node), Other: ac.batch.event(lane, a.node), Memory: a.object.Memory, Value: exact}
			f.At.Caller, f.Other.Write, f.Other.Atomic = w.caller, write, a.atomic != plain
			if ac.bounds.judgeIndex(f, w.taint) {
				ac.faults.report(f)
			}
			break
		}
	}
}
