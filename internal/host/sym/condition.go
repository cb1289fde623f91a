package sym

// A condition is an Expr that is true when it is not zero. Comparisons give 0 or 1.

// Bool returns 1 or 0.
func Bool(b bool) Expr {
	if b {
		return Const(1)
	}
	return Const(0)
}

// Eq returns the condition a == b.
func Eq(a, b Expr) Expr {
	d := Sub(a, b)
	if d.p == nil {
		return Bool(d.k == 0)
	}
	unit, scale := d.p.normal()
	if d.k%scale != 0 {
		return Const(0)
	}
	d = Expr{d.k / scale, unit}
	if a := (Expr{p: unit}).atom(); a != nil && a.isCondition() {
		switch d.k {
		case 0:
			return Sub(Const(1), d)
		case -1:
			return Expr{p: unit}
		}
		return Const(0)
	}
	return newAtom(opZero, nil, d)
}

// NotEq returns the condition a != b.
func NotEq(a, b Expr) Expr {
	if b.Is(0) && a.IsCondition() {
		return a
	}
	return Sub(Const(1), Eq(a, b))
}

// Less returns the condition a < b.
func Less(a, b Expr) Expr {
	d := Sub(a, b)
	if d.p == nil {
		return Bool(d.k < 0)
	}
	unit, scale := d.p.normal()
	if scale > 0 {
		return newAtom(opNegative, nil, Expr{floorDiv(d.k, scale), unit})
	}
	// d < 0 is the opposite of -d-1 < 0.
	return Sub(Const(1), newAtom(opNegative, nil, Expr{floorDiv(-d.k-1, -scale), unit}))
}

// LessEq returns the condition a <= b.
func LessEq(a, b Expr) Expr { return Sub(Const(1), Less(b, a)) }

// Greater returns the condition a > b.
func Greater(a, b Expr) Expr { return Less(b, a) }

// Not returns the condition e == 0.
func Not(e Expr) Expr { return Eq(e, Const(0)) }

// Both returns the condition a && b.
func Both(a, b Expr) Expr { return Mul(NotEq(a, Const(0)), NotEq(b, Const(0))) }

// Either returns the condition a || b.
func Either(a, b Expr) Expr { return Sub(Const(1), Mul(Not(a), Not(b))) }

// IsCondition reports whether e is a comparison, or the opposite of one.
func (e Expr) IsCondition() bool {
	a, _ := e.comparison()
	return a != nil
}

// comparison returns the comparison that e is, and whether e says that it holds.
func (e Expr) comparison() (a *atom, holds bool) {
	if e.p == nil || len(e.p.terms) != 1 {
		return nil, false
	}
	t := e.p.terms[0]
	holds = t.coefficient == 1 && e.k == 0
	opposite := t.coefficient == -1 && e.k == 1
	if len(t.atoms) == 1 && t.atoms[0].isCondition() && (holds || opposite) {
		return t.atoms[0], holds
	}
	return nil, false
}

// Margin returns, for a condition that is an inequality, the expression that is
// positive just while it holds: n-i for i < n. For a != b it returns their
// difference, in either order, and true for twoSided.
func (e Expr) Margin() (margin Expr, twoSided, ok bool) {
	a, holds := NotEq(e, Const(0)).comparison()
	switch {
	case a == nil:
		return Expr{}, false, false
	case a.op == opZero:
		return a.args[0], true, !holds
	case holds:
		return Scale(a.args[0], -1), false, true
	}
	return Add(a.args[0], Const(1)), false, true
}

// normal returns p as scale*unit, where the unit is the same for all multiples of p.
func (p *poly) normal() (unit *poly, scale int64) {
	for _, t := range p.terms {
		for c := t.coefficient; c != 0; {
			scale, c = c, scale%c
		}
	}
	if (scale < 0) != (p.terms[0].coefficient < 0) {
		scale = -scale
	}
	if scale == 1 {
		return p, 1
	}
	if t := p.terms[0]; len(p.terms) == 1 && len(t.atoms) == 1 {
		return &t.atoms[0].self, scale
	}
	terms := make([]term, len(p.terms))
	for i, t := range p.terms {
		t.coefficient /= scale
		terms[i] = t
	}
	return build(0, terms).p, scale
}

func floorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}
