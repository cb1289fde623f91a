package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func (ev *evaluator) block(b *tree.Block) {
	entered := ev.batch.active
	for _, s := range b.List {
		if label, ok := s.(*tree.Label); ok {
			ev.batch.resume(entered, ev.kernel.labels[label])
		} else if len(ev.batch.active) > 0 {
			ev.exec(s)
		}
	}
}

func (ev *evaluator) exec(s tree.Stmt) {
	start := ev.scratch.mark()
	ev.budget.spend(nodeCost)
	switch s := s.(type) {
	case *tree.Block:
		ev.block(s)
	case *tree.Decl:
		ev.declare(s.Var)
	case *tree.ExprStmt:
		ev.eval(s.X)
		if _, bad := s.X.(*tree.Bad); bad {
			ev.barriers.maybeBarrier()
		}
	case *tree.If:
		ev.ifElse(s)
	case *tree.Loop:
		ev.loops.run(s)
	case *tree.Switch:
		ev.switchCases(s)
	case *tree.Break:
		ev.batch.park(broken)
	case *tree.Continue:
		ev.batch.park(continued)
	case *tree.Return:
		ev.leave(s)
	case *tree.Goto:
		label, ok := ev.kernel.forward[s]
		if !ok {
			panic(halt("it jumps backward or into a block"))
		}
		ev.batch.park(label)
	case *tree.BadStmt:
		ev.havoc.everything()
	}
	ev.scratch.rewind(start)
}

func (ev *evaluator) leave(s *tree.Return) {
	if s.Value != nil {
		v, result := ev.eval(s.Value), &ev.registers.frame.result
		for i := range result.value {
			ev.alu.assign(&result.value[i], v.part(i), ev.batch.active, result.owners)
		}
	}
	ev.batch.park(returned)
}

// test evaluates a condition to 0 or 1.
func (ev *evaluator) test(e tree.Expr) column {
	c := ev.eval(e)[0]
	switch t := e.Type(); t.Kind {
	case tree.Float:
		return ev.alu.map1(c, func(x int64) int64 { return truth(toFloat(x) != 0) })
	case tree.Pointer:
		return ev.alu.map1(ev.objects.nullable(c), func(x int64) int64 { return truth(x != 0) })
	}
	return c
}

func (ev *evaluator) ifElse(s *tree.If) {
	entered, test := ev.batch.active, ev.test(s.Cond)
	ev.undef.use(test, s.Cond)
	yes, no, why := ev.branches.split(test, s.Cond)
	why = selecting(why)
	if ev.candidates != nil && why.all.Has(perItemData) && !why.all.Has(dataLimit) {
		ev.candidates.branched = true
	}
	ev.branches.under(yes, why, s.Then, func() { ev.exec(s.Then) })
	ev.branches.under(no, why, s.Else, func() { ev.exec(s.Else) })
	ev.branches.rejoin(entered, s, why)
}

func (ev *evaluator) switchCases(s *tree.Switch) {
	entered, tag := ev.batch.active, ev.eval(s.Tag)[0]
	ev.undef.use(tag, s.Tag)
	for _, c := range s.Cases {
		if !slices.Contains(s.Body.List, tree.Stmt(c)) {
			panic(halt("it has a case label inside another statement"))
		}
	}
	target := ev.alu.map1(tag, func(x int64) int64 { return caseFor(s.Cases, x) })
	target = ev.alu.compact(target)
	why := selecting(dependence{all: tag.taint.decision()})
	if !target.uniform() {
		why.divergent, why.divergesAt = tag.taint, s.Tag
	}
	outer := ev.batch.deps
	ev.batch.deps.branch, ev.batch.deps.loop = outer.branch.or(outer.loop).or(why), dependence{}
	ev.batch.active = nil
	reached := int64(-1)
	for _, inner := range s.Body.List {
		switch inner := inner.(type) {
		case *tree.Case:
			reached = int64(slices.Index(s.Cases, inner))
			ev.batch.active = slices.DeleteFunc(slices.Clone(entered), func(lane int32) bool {
				return ev.batch.parked[lane] != running || target.at(lane) > reached || target.at(lane) < 0
			})
		case *tree.Label:
			panic(halt("it has a label among its cases"))
		default:
			if len(ev.batch.active) > 0 {
				ev.exec(inner)
			} else {
				ev.havoc.notTaken(inner, why.all)
			}
		}
	}
	why = why.or(ev.batch.deps.loop)
	ev.batch.deps.branch, ev.batch.deps.loop = outer.branch, outer.loop
	ev.batch.resume(entered, broken)
	ev.branches.rejoin(entered, s, why)
}

// caseFor returns the index of the case that a tag selects, or -1.
func caseFor(cases []*tree.Case, tag int64) int64 {
	chosen := -1
	for i, c := range cases {
		if c.Default {
			chosen = i
		} else if c.Low <= tag && tag <= c.High {
			return int64(i)
		}
	}
	return int64(chosen)
}
