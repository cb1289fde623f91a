// Package evidence records the guesses of the analysis. Each guess makes an
// assumption, which travels with the facts that rest on it and ends up in a finding.
package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// An Assumption is something that the analysis took to be true without seeing it.
type Assumption struct {
	Kind Kind
	Span source.Span // where the guess was made
	// Message continues "this assumes that", in the user's names: "'fatal' returns".
	Message string
	// Outcome is set if a test is taken to go one way: 1 for true, -1 for false.
	Outcome int8
}

// A Set is the assumptions that a fact rests on. It is immutable, one word long,
// and the zero Set is empty.
type Set struct {
	sorted *[]Assumption
}

// Assume returns the set of one new assumption.
func Assume(kind Kind, span source.Span, format string, args ...any) Set {
	return Of(Assumption{Kind: kind, Span: span, Message: fmt.Sprintf(format, args...)})
}

// Of returns the set of some assumptions.
func Of(assumptions ...Assumption) Set {
	if len(assumptions) == 0 {
		return Set{}
	}
	sorted := slices.Clone(assumptions)
	slices.SortFunc(sorted, func(a, b Assumption) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), source.Compare(a.Span, b.Span), cmp.Compare(a.Message, b.Message))
	})
	sorted = slices.Compact(sorted)
	return Set{&sorted}
}

// All returns the assumptions, by kind and place. The caller must not change them.
func (s Set) All() []Assumption {
	if s.sorted == nil {
		return nil
	}
	return *s.sorted
}

// Empty reports whether nothing is assumed.
func (s Set) Empty() bool { return s.sorted == nil }

// Has reports whether an assumption is of one of the kinds.
func (s Set) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(s.All(), func(a Assumption) bool { return slices.Contains(kinds, a.Kind) })
}

// Contains reports whether an assumption is in the set.
func (s Set) Contains(a Assumption) bool { return slices.Contains(s.All(), a) }

// With returns what a fact rests on that needs both the facts of s and those of other.
func (s Set) With(other Set) Set {
	switch {
	case s.includes(other):
		return s
	case other.includes(s):
		return other
	}
	return Of(slices.Concat(s.All(), other.All())...)
}

// Common returns the assumptions that are in both sets.
func (s Set) Common(other Set) Set {
	if other.includes(s) {
		return s
	}
	return s.Without(func(a Assumption) bool { return !slices.Contains(other.All(), a) })
}

// Unless returns s less the assumptions that other reverses, for a fault that was found under both sets.
func (s Set) Unless(other Set) Set {
	return s.Without(func(a Assumption) bool { return slices.ContainsFunc(other.All(), a.reverses) })
}

// reverses reports whether two assumptions take one test to go different ways.
func (a Assumption) reverses(b Assumption) bool {
	return a.Span == b.Span && a.Outcome*b.Outcome < 0
}

// Without returns s less the assumptions that the test picks.
func (s Set) Without(test func(Assumption) bool) Set {
	if !slices.ContainsFunc(s.All(), test) {
		return s
	}
	return Of(slices.DeleteFunc(slices.Clone(s.All()), test)...)
}

// Map returns the set of what a function makes of each assumption.
func (s Set) Map(change func(Assumption) Assumption) Set {
	changed := slices.Clone(s.All())
	for i := range changed {
		changed[i] = change(changed[i])
	}
	return Of(changed...)
}

func (s Set) includes(other Set) bool {
	return s == other || !slices.ContainsFunc(other.All(), func(a Assumption) bool { return !slices.Contains(s.All(), a) })
}
