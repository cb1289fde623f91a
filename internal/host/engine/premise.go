package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

// The weight of some guesses depends on where a fact is used. Such a premise travels with values
// and objects as an assumption of this kind, and is weighed when a finding is made.
const premiseKind evidence.Kind = "premise"

// A premise is either a fork, on whose side a fact depends, or a scope in which the fact was made.
type premise struct {
	// A fork has a condition, and is made at the time when its two paths meet again.
	condition sym.Expr
	test      test
	met       int
	// sides are what the paths on which the condition fails and holds assume besides.
	sides [2]evidence.Set

	// assumed is what a scope's code runs under.
	assumed evidence.Set
}

// A test is a branch that the path's facts did not decide.
type test struct {
	span      source.Span
	condition sym.Expr // as the program wrote it
	time      int
	returns   bool // its sides only meet in returning
}

// premises are those of a run. Objects that entry points share carry them from one machine to the next.
type premises struct {
	all   map[evidence.Assumption]*premise
	clock int
}

func (ps *premises) now() int {
	ps.clock++
	return ps.clock
}

func (ps *premises) add(p *premise) evidence.Set {
	if ps.all == nil {
		ps.all = map[evidence.Assumption]*premise{}
	}
	token := evidence.Assumption{Kind: premiseKind, Message: strconv.Itoa(len(ps.all))}
	ps.all[token] = p
	return evidence.Of(token)
}

// A weighing turns premises into assumptions at one place of one path.
type weighing struct {
	premises *premises
	facts    sym.Facts
	scope    *scope
}

func (w weighing) weigh(set evidence.Set) evidence.Set {
	if !set.Has(premiseKind) {
		return set
	}
	var weighed []evidence.Assumption
	var forks []*premise
	seen := map[*premise]bool{}
	for work := slices.Clone(set.All()); len(work) > 0; work = work[1:] {
		p := w.premises.all[work[0]]
		switch {
		case p == nil:
			weighed = append(weighed, work[0])
		case seen[p]:
		case p.condition.Size() == 0:
			// Code is taken to run, so a fact that is used where it was made needs no more.
			if !w.scope.premises().Contains(work[0]) {
				work = append(work, p.assumed.All()...)
			}
		case w.facts.Decide(p.condition) != sym.Undecided: // or the fault is there on both sides
			side := p.sides[0]
			if w.facts.Holds(p.condition) {
				side = p.sides[1]
			}
			if w.scope.find(p.sharesValue) == nil {
				work, forks = append(work, side.All()...), append(forks, p)
			}
		}
		seen[p] = true
	}
	for _, p := range forks {
		// The user can choose an input, but a later unknown value may have been made from it.
		if a := w.assumptionOf(p, forks); isUnknown(p.condition) || a.Kind == evidence.Independent {
			weighed = append(weighed, a)
		}
	}
	return evidence.Of(weighed...)
}

// assumptionOf says what it takes for a fork to have gone this path's way.
func (w weighing) assumptionOf(p *premise, forks []*premise) evidence.Assumption {
	a := evidence.Assumption{Kind: evidence.Condition, Span: p.test.span, Message: "this test can go either way"}
	switch w.facts.Decide(p.test.condition) {
	case sym.True:
		a.Message = "this test can be true"
	case sym.False:
		a.Message = "this test can be false"
	}
	isLater := func(t test) bool {
		return t.time > p.met && isUnknown(t.condition) && !p.sharesValue(t) && (isUnknown(p.condition) || !t.returns)
	}
	later := w.scope.find(isLater)
	if i := slices.IndexFunc(forks, func(other *premise) bool { return isLater(other.test) }); i >= 0 {
		later = &forks[i].test
	}
	if later != nil {
		a.Kind = evidence.Independent
		a.Message += fmt.Sprintf(" whatever the one at %s:%d gives", filepath.Base(later.span.File), later.span.Line)
	}
	return a
}

func (p *premise) sharesValue(t test) bool { return t.condition.Any(p.condition.Mentions) }

// isUnknown reports whether a condition is about a value that the analysis could not see, as opposed to an input.
func isUnknown(condition sym.Expr) bool { return condition.Has(sym.Opaque, sym.Widened) }
