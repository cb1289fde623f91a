package api

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// An excess is a range that passes the end of what holds it.
type excess struct {
	facts sym.Facts
	// example holds the inputs that show it. It is nil if all inputs do.
	example sym.Assignment
}

// exceeds reports whether size units at an offset are certain to pass a limit.
func exceeds(c *model.Context, offset, size, limit sym.Expr) bool {
	end := sym.Add(offset, size)
	if size.Is(0) || end.Equal(limit) || sym.Sub(end, limit).Has(sym.Undefined, sym.Widened, sym.Address, sym.Handle, sym.Status) {
		return false
	}
	if c.Holds(sym.Greater(end, limit)) {
		return true
	}
	// Sizes are taken to be positive, but an offset with unknowns of its own may well be 0.
	if !sharesSymbols(offset, size, limit) {
		end = size
	}
	return !sym.Sub(end, limit).Has(sym.Round) && c.Facts().PositiveInputs().Holds(sym.Greater(end, limit))
}

// findExcess looks for a range that passes a limit for all inputs or for some.
// An input that the limit does not depend on is taken to be kept within it:
// a fixed capacity is a choice, whereas two formulas in one n must agree.
func findExcess(c *model.Context, offset, size, limit sym.Expr) (excess, bool) {
	found := excess{facts: c.Facts()}
	end := sym.Add(offset, size)
	if end.Equal(limit) {
		return found, false
	}
	if exceeds(c, offset, size, limit) {
		return found, true
	}
	tooFar := sym.Both(sym.Greater(end, limit), sym.Greater(size, sym.Const(0)))
	if end.Has(sym.Round) {
		found.example = lastRounds(c, tooFar)
		if n, ok := found.example.Eval(tooFar); ok {
			return found, n != 0
		}
		if !tooFar.Known() || !isBoundedBy(c, end, limit) {
			return found, false
		}
		var ok bool
		found.example, ok = c.Facts().Example(sym.Both(tooFar, ordinary(end, limit)), offset, size, limit)
		return found, ok
	}
	_, fixed := limit.Const()
	if fixed || !tooFar.Known() || !sharesSymbols(end, limit) || !sharesSymbols(limit, end) || c.Facts().Decide(tooFar) == sym.False {
		return found, false
	}
	var ok bool
	found.example, ok = c.Facts().Example(sym.Both(tooFar, ordinary(end, limit)), offset, size, limit)
	return found, ok
}

// isBoundedBy reports whether a loop runs to an input of a limit, and nothing else in an end is unknown.
func isBoundedBy(c *model.Context, end, limit sym.Expr) bool {
	if end.Any(func(s *sym.Symbol) bool { return s.Kind != sym.Round && !limit.Mentions(s) }) {
		return false
	}
	conditions := c.Facts().Conditions()
	return !end.Any(func(round *sym.Symbol) bool {
		bounds := func(e sym.Expr) bool {
			return e.Mentions(round) && e.Any(limit.Mentions) && sharesSymbols(e, end, limit)
		}
		return round.Kind == sym.Round && !slices.ContainsFunc(conditions, bounds)
	})
}

// lastRounds gives the rounds in e the last number that they are known to reach.
func lastRounds(c *model.Context, e sym.Expr) sym.Assignment {
	const countless = 1 << 24 // a bound beyond this is only that of the counter's type
	last := sym.Assignment{}
	for _, s := range e.Symbols() {
		if bound := c.Facts().Range(s.Expr()).Max; s.Kind == sym.Round && bound < countless && c.Facts().Decide(sym.Eq(s.Expr(), sym.Const(bound))) != sym.False {
			last[s] = bound
		}
	}
	return last
}

// sharesSymbols reports whether each symbol of e occurs in one of the others.
func sharesSymbols(e sym.Expr, others ...sym.Expr) bool {
	return !e.Any(func(s *sym.Symbol) bool {
		return !slices.ContainsFunc(others, func(other sym.Expr) bool { return other.Mentions(s) })
	})
}

// ordinary returns the condition that the device's limits in the expressions have usual values.
func ordinary(exprs ...sym.Expr) sym.Expr {
	all := sym.Bool(true)
	for _, e := range exprs {
		for _, s := range e.Symbols() {
			if len(s.Typical) < 2 {
				continue
			}
			usual := sym.Bool(false)
			for _, n := range s.Typical {
				usual = sym.Either(usual, sym.Eq(s.Expr(), sym.Const(n)))
			}
			all = sym.Both(all, usual)
		}
	}
	return all
}

// value returns e as it is in the example, or on the path.
func (x excess) value(e sym.Expr) sym.Expr {
	if n, ok := x.example.Eval(e); ok {
		return sym.Const(n)
	}
	if n, ok := x.facts.Const(e); ok {
		return sym.Const(n)
	}
	return e
}

// qualify makes a finding name its inputs, if only some fail.
func (x excess) qualify(op *model.Op, f finding.Finding, exprs ...sym.Expr) finding.Finding {
	if x.example == nil {
		return f
	}
	for _, e := range exprs {
		f.Assumptions = f.Assumptions.With(e.Assumed())
	}
	run := "the loop runs to its end"
	inLoop := slices.ContainsFunc(exprs, func(e sym.Expr) bool { return e.Has(sym.Round) })
	if inLoop {
		f.Message = "in the last round of the loop, " + f.Message
	}
	if inputs := x.example.Describe(exprs...); inputs != "" {
		f.Message, run = "with "+inputs+", "+f.Message, "the program can be run with "+inputs
	} else if !inLoop {
		f.Message, run = "for some inputs, "+f.Message, "the program can be run with any input"
	}
	f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.Input, op.Span(), "%s", run))
	return f
}
