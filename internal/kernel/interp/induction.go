package interp

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// An induction describes a loop whose condition moves by the same amount in every round.
type induction struct {
	counters []*tree.Var    // the variables that each round adds the same amount to
	limits   []*tree.Binary // the comparisons in the condition that are linear in them
	inexact  bool           // the condition has other parts too
}

// induction returns how a loop counts, or nil if it does not.
func (k *Kernel) induction(loop *tree.Loop) *induction {
	c, ok := k.loops[loop]
	if !ok {
		finder := &inductionFinder{k: k, effects: k.effects(loop)}
		finder.findCounters(loop)
		finder.findLimits(loop.Cond)
		if len(finder.limits) > 0 && len(finder.counters) > 0 && !finder.effects.opaque {
			c = &finder.induction
		}
		k.loops[loop] = c
	}
	return c
}

// spins reports whether a loop does nothing but wait for volatile memory to change.
func (k *Kernel) spins(loop *tree.Loop) bool {
	e := k.effects(loop)
	return e.volatile && !e.synchronises && !e.writesMemory() && len(e.changes) <= 1 && k.induction(loop) == nil
}

type inductionFinder struct {
	induction
	k       *Kernel
	effects *effects
	stores  map[*tree.Var]int // how often each variable is assigned or declared in a round
}

func (s *inductionFinder) findCounters(loop *tree.Loop) {
	s.stores = map[*tree.Var]int{}
	for _, part := range []tree.Node{loop.Cond, loop.Body, loop.Post} {
		tree.Inspect(part, s.countStores)
	}
	s.findSteps(loop.Post)
	list := []tree.Stmt{loop.Body}
	if block, ok := loop.Body.(*tree.Block); ok {
		list = block.List
	}
	for _, stmt := range list {
		if step, ok := stmt.(*tree.ExprStmt); ok {
			s.findSteps(step.X)
		} else if s.k.effects(stmt).continues {
			return
		}
	}
}

func (s *inductionFinder) countStores(n tree.Node) bool {
	const several = 2 // so that it is no counter
	switch n := n.(type) {
	case *tree.Assign:
		s.stores[tree.Root(n.Target)]++
	case *tree.IncDec:
		s.stores[tree.Root(n.Target)]++
	case *tree.Decl:
		s.stores[n.Var] += several
	case *tree.Bad:
		for _, part := range n.Parts {
			if !n.Inert {
				s.stores[tree.Root(part)] += several
			}
		}
	}
	return true
}

// findSteps looks for counters in an expression that every round evaluates.
func (s *inductionFinder) findSteps(e tree.Expr) {
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.IncDec:
			s.addCounter(n.Target)
		case *tree.Assign:
			if s.isStep(n) {
				s.addCounter(n.Target)
			}
		case *tree.Binary:
			return n.Op != tree.LogAnd && n.Op != tree.LogOr
		case *tree.Cond, *tree.StmtExpr:
			return false
		}
		return true
	})
}

func (s *inductionFinder) isStep(a *tree.Assign) bool {
	if a.Op != tree.NoOp {
		return (a.Op == tree.Add || a.Op == tree.Sub) && a.Value.Type().IsInteger() && s.invariant(a.Value)
	}
	sum, ok := unconverted(a.Value).(*tree.Binary)
	if !ok || sum.Op != tree.Add && sum.Op != tree.Sub {
		return false
	}
	ref, ok := unconverted(sum.X).(*tree.Ref)
	return ok && ref.Var == tree.Root(a.Target) && sum.Y.Type().IsInteger() && s.invariant(sum.Y)
}

func (s *inductionFinder) addCounter(target tree.Expr) {
	ref, ok := target.(*tree.Ref)
	if ok && s.stores[ref.Var] == 1 && !inMemory(ref.Var) && (ref.T.Kind == tree.Int || ref.T.Kind == tree.Pointer) {
		s.counters = append(s.counters, ref.Var)
	}
}

func (s *inductionFinder) findLimits(cond tree.Expr) {
	b, ok := unconverted(cond).(*tree.Binary)
	switch {
	case ok && b.Op == tree.LogAnd:
		s.findLimits(b.X)
		s.findLimits(b.Y)
	case ok && !s.inexact && s.isLimit(b):
		s.limits = append(s.limits, b)
	default:
		s.inexact = true
	}
}

func (s *inductionFinder) isLimit(b *tree.Binary) bool {
	return b.Op.IsComparison() && b.Op != tree.Eq && b.X.Type().Kind != tree.Float && s.linear(b.X) && s.linear(b.Y)
}

func (s *inductionFinder) linear(e tree.Expr) bool {
	switch e := unconverted(e).(type) {
	case *tree.Ref:
		if slices.Contains(s.counters, e.Var) {
			return true
		}
	case *tree.Binary:
		switch e.Op {
		case tree.Add, tree.Sub:
			return s.linear(e.X) && s.linear(e.Y)
		case tree.Mul:
			return s.linear(e.X) && s.invariant(e.Y) || s.invariant(e.X) && s.linear(e.Y)
		}
	}
	return s.invariant(e)
}

// invariant reports whether e has no effects, and the same value in every round.
func (s *inductionFinder) invariant(e tree.Expr) bool {
	same := true
	tree.Inspect(e, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Ref:
			same = same && s.stores[n.Var] == 0 && (!inMemory(n.Var) || !s.effects.assigns(n.Var))
		case *tree.Deref, *tree.Index:
			same = same && !slices.ContainsFunc(s.k.pointers.objects(nil, n.(tree.Expr)), s.effects.writesTo)
		case *tree.BuiltinCall:
			same = same && (n.Family.OnlyComputes() || n.Family == tree.WorkItem || n.Family == tree.ImageQuery)
		case *tree.Call:
			callee := s.k.effects(n)
			same = same && len(callee.changes) == 0 && len(callee.reads) == 0 && !callee.synchronises
		case *tree.Assign, *tree.IncDec, *tree.StmtExpr, *tree.Bad:
			same = false
		}
		return same
	})
	return same
}

// unconverted looks through conversions that keep an integer or pointer.
func unconverted(e tree.Expr) tree.Expr {
	for {
		convert, ok := e.(*tree.Convert)
		if !ok || convert.T.Kind == tree.Float || convert.X.Type().Kind == tree.Float {
			return e
		}
		e = convert.X
	}
}

const endless = math.MaxInt64

// roundsLeft returns how many more rounds a lane runs, given its progress before and after the latest one.
func (c *induction) roundsLeft(before, now []column, lane int32) int64 {
	left := int64(endless)
	for i, test := range c.limits {
		margin := now[len(c.counters)+i].at(lane)
		step := before[len(c.counters)+i].at(lane) - margin
		if test.Op == tree.Gt || test.Op == tree.Ge || test.Op == tree.Ne && margin < 0 {
			margin, step = -margin, -step
		}
		if test.Op == tree.Le || test.Op == tree.Ge {
			margin++
		}
		if margin <= 0 {
			return 0
		}
		if step > 0 {
			left = min(left, (margin-1)/step+1)
		}
	}
	return left
}
