package finding

import "github.com/cllint/cllint/internal/base/evidence"

// Judge returns the level at which a finding is shown. It is the only place where doubt lowers one:
// a rule says how bad the fault is if it is there, and which assumptions it rests on.
func Judge(f Finding) Severity {
	level, ceiling := f.Severity, Error
	for _, a := range f.Assumptions.All() {
		switch a.Kind.Describe().Effect {
		case evidence.AtMostWarning:
			ceiling = min(ceiling, Warning)
		case evidence.AtMostNote:
			ceiling = Note
		case evidence.OneLevelLower:
			level = max(f.Severity-1, Note)
		}
	}
	return min(level, ceiling)
}

// Outweighs reports whether f is the better of two findings of one fault: it is judged
// worse or, at the same level, needs fewer assumptions.
func (f Finding) Outweighs(other Finding) bool { return compareWeight(f, other) > 0 }

func compareWeight(a, b Finding) int {
	if x, y := Judge(a), Judge(b); x != y {
		return int(x) - int(y)
	}
	return len(b.Assumptions.All()) - len(a.Assumptions.All())
}
