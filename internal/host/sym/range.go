package sym

import (
	"math"
)

// maxSplits limits how many choices are taken apart to bound an expression.
const maxSplits = 2

// Range returns an interval that holds every value of e that the facts allow.
func (f Facts) Range(e Expr) Interval { return f.rangeOf(e, maxSplits) }

func (f Facts) rangeOf(e Expr, splits int) Interval {
	if e.p == nil {
		return point(e.k)
	}
	r := f.directRange(e, splits)
	if r.Min == r.Max || e.Symbol() != nil || e.IsCondition() {
		return r
	}
	narrow := func(other Interval) {
		if both := r.meet(other); !both.empty() {
			r = both
		}
	}
	if exact, changed := undoRounding(e); changed {
		narrow(f.directRange(exact, 0))
		narrow(f.relatedRange(exact))
	}
	narrow(f.relatedRange(e))
	if splits > 0 && r.Min != r.Max && e.p.kinds&nested != 0 {
		narrow(f.splitRange(e, splits-1))
	}
	return r
}

// directRange is interval arithmetic, narrowed by what is known of e as a whole.
func (f Facts) directRange(e Expr, splits int) Interval {
	r := point(e.k)
	if e.p == nil {
		return r
	}
	if !e.IsCondition() {
		splits = 0 // only the operands of a plain comparison are worth taking apart
	}
	for _, t := range e.p.terms {
		factors := point(t.coefficient)
		for _, a := range t.atoms {
			factors = factors.mul(f.atomRange(a, splits))
		}
		r = r.add(factors)
	}
	if len(e.p.terms) == 1 && len(e.p.terms[0].atoms) == 1 {
		return r
	}
	unit, scale := e.p.normal()
	if b := f.boundOf(unit); b != nil {
		if both := r.meet(b.narrow(everything).mul(point(scale)).add(point(e.k))); !both.empty() {
			return both
		}
	}
	return r
}

func (f Facts) atomRange(a *atom, splits int) Interval {
	if a.op == opSymbol {
		return f.symbolRange(a.symbol)
	}
	if a.isCondition() {
		return f.comparisonRange(a, splits)
	}
	return f.boundOf(&a.self).narrow(f.operationRange(a))
}

func (f Facts) symbolRange(s *Symbol) Interval {
	r := f.boundOf(&s.atom.self).narrow(Interval{s.Min, s.Max})
	sized := s.Kind == Input || s.Kind == Opaque || s.Kind == Widened
	if r.Max > 0 && (f.positive && sized || s.NonZero && r.Min == 0) {
		r.Min = max(r.Min, 1)
	}
	return r
}

func (f Facts) comparisonRange(a *atom, splits int) Interval {
	r := f.rangeOf(a.args[0], splits)
	switch {
	case a.op == opNegative && r.Max < 0, a.op == opZero && r == point(0):
		return point(1)
	case a.op == opNegative && r.Min >= 0, a.op == opZero && (!r.Contains(0) || f.excludesZero(a.args[0])):
		return point(0)
	}
	return Interval{0, 1}
}

func (f Facts) operationRange(a *atom) Interval {
	if a.op == opApply {
		return everything
	}
	x, y := f.directRange(a.args[0], 0), f.directRange(a.args[1], 0)
	if a.op == opSelect {
		switch no := f.directRange(a.args[2], 0); {
		case x == point(0):
			return no
		case x.Contains(0):
			return y.Hull(no)
		}
		return y
	}
	if x.Min == x.Max && y.Min == y.Max {
		if n, ok := a.redo([]Expr{Const(x.Min), Const(y.Min)}).Const(); ok {
			return point(n)
		}
	}
	switch {
	case a.op == opDiv:
		return x.div(y)
	case a.op == opRem:
		return x.rem(y)
	case a.op == opAnd && y.Min >= 0:
		return Interval{0, y.Max}
	case x.Min < 0 || y.Min < 0 && a.op != opShl:
		return everything
	case a.op == opShl:
		return Interval{x.Min, math.MaxInt64}
	case a.op == opShr:
		return Interval{0, x.Max}
	}
	return allBits(max(x.Max, y.Max))
}

// undoRounding rewrites (a/b)*b as a - a%b, so that a rounded size can be compared with what was rounded.
func undoRounding(e Expr) (result Expr, changed bool) {
	result = e
	for _, t := range e.terms() {
		for _, a := range t.atoms {
			if a.op != opDiv {
				continue
			}
			others, _ := without(t.atoms, []*atom{a})
			if times, rest := divide(product(t.coefficient, others), a.args[1]); rest.Is(0) {
				exact := Mul(times, Sub(a.args[0], Rem(a.args[0], a.args[1])))
				result, changed = Add(Sub(result, product(t.coefficient, t.atoms)), exact), true
				break
			}
		}
	}
	return result, changed
}

// relatedRange bounds e through one known relation: 4*i + 4 - 4*n through i < n, or n%g - g through n%g < g.
func (f Facts) relatedRange(e Expr) Interval {
	r := everything
	if len(e.terms()) < 2 {
		return r
	}
	through := func(relation Expr, limits Interval, t term) {
		for _, own := range relation.p.terms {
			if own.key == t.key && t.coefficient%own.coefficient == 0 {
				times := t.coefficient / own.coefficient
				r = r.meet(limits.mul(point(times)).add(f.directRange(combine(e, relation, -times), 0)))
			}
		}
	}
	for _, t := range e.p.terms {
		a := t.atoms[0]
		if len(t.atoms) == 1 && a.op == opRem && a.args[1].p != nil {
			through(Sub(a.expr(), a.args[1]), Interval{math.MinInt64, -1}, t)
		}
		if f.last == nil {
			continue
		}
		for b, n := f.last.boundsOf(a.newest), 0; b != nil && n < 8; b, n = b.next, n+1 {
			// A relation larger than e may contain e, and would lead back here.
			if len(b.unit.terms) > 1 && b.unit.size <= e.p.size && b.interval != everything {
				through(Expr{p: b.unit}, b.interval, t)
			}
		}
	}
	return r
}

// splitRange bounds e on each side of its first choice.
func (f Facts) splitRange(e Expr, splits int) Interval {
	var choice *atom
	if !e.anyAtom(func(a *atom) bool { choice = a; return a.op == opSelect }) {
		return everything
	}
	condition, yes, no := choice.args[0], e.replace(choice, choice.args[1]), e.replace(choice, choice.args[2])
	switch f.decide(condition, 0) {
	case True:
		return f.rangeOf(yes, splits)
	case False:
		return f.rangeOf(no, splits)
	}
	return f.Assume(condition).rangeOf(yes, splits).Hull(f.Assume(Not(condition)).rangeOf(no, splits))
}
