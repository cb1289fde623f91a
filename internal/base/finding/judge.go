package finding

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
)

// Judge returns the level at which a finding is shown. It is the only place where doubt lowers one:
// a rule says how bad the fault is if it is there, and which assumptions it rests on.
func Judge(f Finding) Severity {
	if f.Unjudged != 0 {
		f.Severity = f.Unjudged // no assumption counts twice
	}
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

// Judged returns the finding as it is shown: at its level, and with no fix that is safe to apply unseen if it rests on a guess.
func (f Finding) Judged() Finding {
	f.Severity, f.Unjudged = Judge(f), cmp.Or(f.Unjudged, f.Severity)
	if !f.Assumptions.Empty() {
		f.Fixes = slices.Clone(f.Fixes)
		for i := range f.Fixes {
			f.Fixes[i].Certain = false
		}
	}
	return f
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
