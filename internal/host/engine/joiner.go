package engine

import (
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A joiner joins the values of two states.
type joiner struct {
	*merger
	first, second sym.Facts
	// isFirst tells the two apart, if they can be.
	isFirst  sym.Expr
	distinct bool
	// fork returns what a choice between the two rests on.
	fork func() evidence.Set
}

func (mg *merger) merge(into, other *state) {
	current := mg.state
	mg.follow(into)
	mg.budget.steps += 10
	j := joiner{merger: mg, first: into.Facts, second: other.Facts}
	joined := sym.Join(into.Facts, other.Facts)
	into.Facts, j.isFirst, j.distinct = joined.Facts, joined.First, joined.Distinct
	j.fork = sync.OnceValue(func() evidence.Set { return mg.scopes.choicePremise(joined.First, into, other) })
	if j.distinct && into.lastCall != other.lastCall {
		j.fork()
	}
	for _, condition := range joined.Dropped {
		for _, s := range condition.Symbols() {
			mg.imprecise[s] = true
		}
	}
	into.progress = max(into.progress, other.progress)
	into.opencl.Merge(mg.host, other.opencl)
	into.UnseenCode = into.UnseenCode || other.UnseenCode
	into.Locales, into.threading = into.Locales.Common(other.Locales), into.threading.Join(other.threading)
	into.keepCommonAlive(other)
	for _, s := range other.dropped {
		if !slices.ContainsFunc(into.dropped, func(known droppedCopy) bool { return known.Symbol == s.Symbol }) {
			into.dropped = append(into.dropped, s)
		}
	}
	for i := range min(len(into.regs), len(other.regs)) {
		into.regs[i] = j.values(into.regs[i], other.regs[i])
	}
	for _, b := range mg.mem.Differing(&into.Path, &other.Path) {
		x, y := b.In(&into.Path), b.In(&other.Path)
		mg.budget.steps++
		switch {
		case y == nil || y.Dead && x != nil:
		case x == nil || x.Dead:
			into.Set(b, y)
		default:
			into.Set(b, mg.mem.Join(b, x, y, func(first, second value.Value) value.Value {
				joined := j.values(first, second)
				mg.handles.noteHome(b, joined.Expr)
				return joined
			}))
		}
	}
	into.scope, into.lastCall = commonScope(into.scope, other.scope), evidence.Set{}
	into.trail = commonTrail(into.trail, other.trail)
	mg.follow(current)
}

func (j *joiner) values(a, b value.Value) value.Value {
	if a.Equal(b.Expr) {
		return a
	}
	for _, v := range [2]value.Value{a, b} {
		j.handles.eachTracked(v.Expr, func(s *sym.Symbol) {
			if j.mem.IsResource(s) {
				j.opencl.Escaped(j.host, s)
			}
		})
	}
	// Paths that differ in whether a handle is set merge only by force, and then nothing is sure.
	if a.Has(sym.Undefined) && b.Any(j.mem.IsResource) || b.Has(sym.Undefined) && a.Any(j.mem.IsResource) {
		return j.handles.giveUp()
	}
	onlyStatuses := func(v value.Value) bool {
		return v.Is(0) || v.Size() > 0 && v.Only(sym.Status)
	}
	if onlyStatuses(a) && onlyStatuses(b) || arith.RealOf(a) != nil || arith.RealOf(b) != nil {
		return j.handles.giveUp(a.Expr, b.Expr)
	}
	choosable := j.distinct && a.Size()+b.Size()+j.isFirst.Size() <= arith.MaxSize/2 && !j.isFirst.Has(sym.Widened)
	if !choosable || !j.isFirst.Known() {
		if option, ok := j.option(a.Expr, b.Expr); ok {
			return option
		}
	}
	if choosable {
		return value.Value{Expr: sym.Select(j.isFirst, a.Expr, b.Expr), Origin: sharedOrigin(a, b), Assumed: a.Assumed.With(b.Assumed).With(j.fork())}
	}
	if base, _ := a.Base(); base != nil && base == arith.Identity(b.Expr) {
		return j.widen(a, b)
	}
	j.mem.Alias(a.Expr)
	j.mem.Alias(b.Expr)
	v := j.handles.giveUp(a.Expr, b.Expr)
	j.mem.PassNumbers(v.Expr, a.Expr)
	j.mem.PassNumbers(v.Expr, b.Expr)
	hull := j.first.Range(a.Expr).Hull(j.second.Range(b.Expr))
	s := v.Symbol()
	s.Min, s.Max, s.NonZero = hull.Min, hull.Max, j.first.Holds(a.Expr) && j.second.Holds(b.Expr)
	return v
}

func sharedOrigin(a, b value.Value) *value.Origin {
	if a.Origin != nil && b.Origin != nil && a.Origin.Sizeof != nil && b.Origin.Sizeof != nil {
		scaled := *a.Origin
		scaled.Scaled, scaled.Count, scaled.Elements = true, nil, sym.Expr{}
		return &scaled
	}
	return nil
}

// option joins a number that the user gave with its default, as a parser of command
// lines does. Under tests that are not understood, the result is simply the user's choice.
func (j *joiner) option(a, b sym.Expr) (value.Value, bool) {
	if !a.Has(sym.Input) && !b.Has(sym.Input) {
		return value.Value{}, false
	}
	var defaults []int64
	var given *sym.Symbol
	var gather func(e sym.Expr, facts sym.Facts) bool
	gather = func(e sym.Expr, facts sym.Facts) bool {
		if _, yes, no, ok := e.Choice(); ok {
			return gather(yes, facts) && gather(no, facts)
		}
		if n, ok := e.Const(); ok {
			defaults = append(defaults, n)
			return true
		}
		if given = e.Symbol(); !isOption(e) {
			return false
		}
		defaults = append(defaults, given.Typical[:min(len(given.Typical), 1)]...)
		return facts.OnlyBounds(given)
	}
	if !gather(a, j.first) || !gather(b, j.second) || given == nil {
		return value.Value{}, false
	}
	hull := j.first.Range(a).Hull(j.second.Range(b))
	s := j.symbols.Bounded(sym.Input, hull.Min, hull.Max).Symbol()
	// A default of 0 or less stands for "not given", and is no example.
	defaults = slices.DeleteFunc(defaults, func(n int64) bool { return n <= 0 })
	s.Name, s.Typical, s.Option = given.Name, append(defaults, 1000, 100, 37, 1024, 64), true
	return value.Of(s.Expr()), true
}

func isOption(e sym.Expr) bool { return e.Symbol() != nil && e.Symbol().Option }
