package host

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/sym"
)

// A Disagreement is something that the engine states as certain, and that a run shows to be wrong.
type Disagreement struct {
	Program *Program
	probe   int
	message string
}

// Summary returns the disagreement in one line.
func (d *Disagreement) Summary() string {
	return fmt.Sprintf("seed %d, probe %d: %s", d.Program.Seed, d.probe, d.message)
}

// disagree compares the visits to a probe with a run. The engine joins paths and comes to a probe many times, so:
//   - whatever the probe saw must be allowed by some visit, unless the analysis is partial;
//   - where a run passes only once, each visit that depends on nothing but the inputs must be what it saw.
//
// It returns "" if they agree.
func disagree(visits []visit, r run, probe int, partial bool) string {
	for _, seen := range r.seen[probe] {
		if !partial && !slices.ContainsFunc(visits, func(v visit) bool { return v.allows(seen) }) {
			return fmt.Sprintf("with inputs %v it sees %v, but the engine allows only %s", r.inputs, seen, describe(visits))
		}
	}
	if !r.complete || len(r.seen[probe]) == 0 {
		return ""
	}
	for _, v := range visits {
		if v.once && len(v.facts.Conditions()) == 0 && !slices.ContainsFunc(r.seen[probe], v.allows) {
			return fmt.Sprintf("with inputs %v it never sees %s, of which the engine is sure", r.inputs, describe([]visit{v}))
		}
	}
	return ""
}

// firstDisagreement returns the disagreement at the probe with the lowest number, or nil.
func firstDisagreement(p *Program, a *analysis, runs []run) *Disagreement {
	for _, r := range slices.Backward(runs) {
		given := sym.Assignment{}
		for i, n := range r.inputs {
			given[a.visits[i][0].values[0].Symbol()] = n
		}
		for _, probe := range slices.Sorted(maps.Keys(r.seen)) {
			var possible []visit
			for _, v := range a.visits[probe] {
				if v, ok := v.given(given); ok {
					possible = append(possible, v)
				}
			}
			if message := disagree(possible, r, probe, a.partial); message != "" {
				return &Disagreement{p, probe, message}
			}
		}
	}
	return nil
}

// given puts numbers in for the inputs, and reports whether the visit's path is still possible.
func (v visit) given(in sym.Assignment) (visit, bool) {
	substitute := func(e sym.Expr) sym.Expr {
		if n, ok := in.Eval(e); ok {
			return sym.Const(n)
		}
		for _, s := range e.Symbols() {
			if n, ok := in[s]; ok {
				e = e.Substitute(s, sym.Const(n))
			}
		}
		return e
	}
	narrowed := visit{values: [2]sym.Expr{substitute(v.values[0]), substitute(v.values[1])}, ranges: v.ranges, once: v.once}
	for _, condition := range slices.Backward(v.facts.Conditions()) {
		if condition = substitute(condition); narrowed.facts.Decide(condition) == sym.False {
			return narrowed, false
		}
		narrowed.facts = narrowed.facts.Assume(condition)
	}
	return narrowed, true
}

func (v visit) allows(seen sighting) bool {
	facts := v.facts
	for i, e := range v.values {
		same := sym.Eq(e, sym.Const(seen[i]))
		if s := facts.Resolve(e).Symbol(); s != nil && s.Kind == sym.Undefined || !v.ranges[i].Contains(seen[i]) || facts.Decide(same) == sym.False {
			return false
		}
		facts = facts.Assume(same)
	}
	return true
}

func describe(visits []visit) string {
	const shown = 6
	if len(visits) == 0 {
		return "that it is not reached"
	}
	var parts []string
	for _, v := range visits[:min(len(visits), shown)] {
		var values []string
		for i, e := range v.values {
			switch n, known := e.Const(); {
			case e.Has(sym.Undefined):
				values = append(values, "never set")
			case known && v.ranges[i].Contains(n):
				values = append(values, e.String())
			default:
				values = append(values, fmt.Sprint(e, " in ", v.ranges[i]))
			}
		}
		parts = append(parts, fmt.Sprint(values, " where ", v.facts.Conditions()))
	}
	return strings.Join(parts, "; ")
}
