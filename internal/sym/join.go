package sym

import "slices"

// Paths that differ in more conditions than this keep only what both know.
const maxJoinedConditions = 4

// Join returns the facts that hold where two paths meet. If they can be told
// apart, it also returns a condition that holds on the first and not on the second.
func Join(a, b Facts) (joined Facts, first Expr, ok bool) {
	onlyA, onlyB := ownConditions(a, b), ownConditions(b, a)
	joined = Facts{last: ancestor(a.last, b.last)}
	for _, condition := range onlyA {
		switch b.Decide(condition) {
		case True:
			joined = joined.Assume(condition)
		case False:
			if !ok {
				first, ok = condition, true
			}
		}
	}
	for _, condition := range onlyB {
		switch a.Decide(condition) {
		case True:
			if !joined.Holds(condition) {
				joined = joined.Assume(condition)
			}
		case False:
			if !ok {
				first, ok = Not(condition), true
			}
		}
	}
	if len(onlyA) > maxJoinedConditions || len(onlyB) > maxJoinedConditions {
		return joined, first, ok
	}
	// Conditions are 0 or 1, so the sum of two paths that exclude each other is their "or".
	pathA, pathB := conjunction(onlyA), conjunction(onlyB)
	if pathA.Size()+pathB.Size() > 64 || !ok && !Mul(pathA, pathB).Is(0) {
		return joined, first, ok
	}
	if !ok {
		first, ok = pathA, true
	}
	if either := Add(pathA, pathB); !joined.Holds(either) {
		joined = joined.Assume(either)
	}
	return joined, first, ok
}

// ownConditions returns what sets f apart from other, oldest first. That an OpenCL
// call worked sets nothing apart, since all paths that meet take it for granted.
func ownConditions(f, other Facts) []Expr {
	conditions := slices.DeleteFunc(f.Since(other), func(condition Expr) bool {
		return !condition.Any(func(s *Symbol) bool { return s.Kind != Status && !s.Fallible })
	})
	slices.Reverse(conditions)
	return conditions
}

func conjunction(conditions []Expr) Expr {
	all := Const(1)
	for _, condition := range conditions {
		// An earlier join's "or" is 0 or 1 already, and must stay a polynomial to cancel.
		if a, holds := condition.comparison(); a != nil && a.op == opZero && !holds && isBoolean(a.args[0]) {
			condition = Mul(a.args[0], a.args[0]) // normal form may have changed its sign
		}
		all = Mul(all, condition)
	}
	return all
}

func isBoolean(e Expr) bool {
	for _, t := range e.terms() {
		if slices.ContainsFunc(t.atoms, func(a *atom) bool { return !a.isCondition() }) {
			return false
		}
	}
	square := Mul(e, e)
	return square.Equal(e) || square.Equal(Scale(e, -1))
}
