package sym

import "slices"

// Paths that differ in more or larger conditions than this keep only what both know.
const (
	maxJoinedConditions = 4
	maxJoinedSize       = 32
)

// Joined is what is known where two paths meet.
type Joined struct {
	Facts Facts
	// First holds on the first path and not on the second, if they are Distinct.
	First    Expr
	Distinct bool
	// Dropped are the conditions of the two paths, if Facts allows more than they did.
	Dropped []Expr
}

// Join merges the facts of two paths.
func Join(a, b Facts) Joined {
	onlyA, onlyB := ownConditions(a, b), ownConditions(b, a)
	j := Joined{Facts: Facts{last: ancestor(a.last, b.last)}}
	if len(onlyA) == 1 && len(onlyB) == 1 && Add(onlyA[0], onlyB[0]).Is(1) {
		j.First, j.Distinct = onlyA[0], true
		return j
	}
	j.compare(onlyA, b, true)
	j.compare(onlyB, a, false)
	if !j.keepEither(onlyA, onlyB) {
		j.Dropped = slices.Concat(onlyA, onlyB)
	}
	return j
}

// compare keeps the conditions of one path that hold on the other too, and looks for one that does not.
func (j *Joined) compare(conditions []Expr, other Facts, first bool) {
	for _, condition := range conditions[:min(len(conditions), 4*maxJoinedConditions)] {
		switch truth := other.decide(condition, 0); {
		case truth == True && j.Facts.decide(condition, 0) != True:
			j.Facts = j.Facts.Assume(condition)
		case truth == False && !j.Distinct:
			j.First, j.Distinct = Eq(condition, Bool(first)), true
		}
	}
}

// keepEither adds that one of the paths was taken, if that can be said briefly.
// Conditions are 0 or 1, so the sum of two paths that exclude each other is their "or".
func (j *Joined) keepEither(onlyA, onlyB []Expr) bool {
	if len(onlyA) == 0 || len(onlyB) == 0 {
		return true
	}
	if len(onlyA) > maxJoinedConditions || len(onlyB) > maxJoinedConditions {
		return false
	}
	pathA, okA := conjunction(onlyA)
	pathB, okB := conjunction(onlyB)
	if !okA || !okB || !j.Distinct && !Mul(pathA, pathB).Is(0) {
		return false
	}
	if !j.Distinct {
		j.First, j.Distinct = pathA, true
	}
	if either := Add(pathA, pathB); j.Facts.decide(either, 0) != True {
		j.Facts = j.Facts.Assume(either)
	}
	return true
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

func conjunction(conditions []Expr) (Expr, bool) {
	all := Const(1)
	for _, condition := range conditions {
		if all.Size()+condition.Size() > maxJoinedSize {
			return all, false
		}
		// An earlier join's "or" is 0 or 1 already, and must stay a polynomial to cancel.
		if a, holds := condition.comparison(); a != nil && a.op == opZero && !holds && isBoolean(a.args[0]) {
			condition = Mul(a.args[0], a.args[0]) // normal form may have changed its sign
		}
		if all = Mul(all, condition); all.Size() > maxJoinedSize {
			return all, false
		}
	}
	return all, true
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
