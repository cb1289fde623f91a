package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// Why a lane is parked. Each label has a number of its own.
const (
	running int32 = iota
	broken
	continued
	returned
	firstLabel
)

func (m *machine) block(b *tree.Block) {
	entered := m.active
	for _, s := range b.List {
		if label, ok := s.(*tree.Label); ok {
			m.resume(entered, m.kernel.labels[label])
		} else if len(m.active) > 0 {
			m.exec(s)
		}
	}
}

func (m *machine) exec(s tree.Stmt) {
	start := m.mark()
	m.spend(nodeCost)
	switch s := s.(type) {
	case *tree.Block:
		m.block(s)
	case *tree.Decl:
		m.declare(s.Var)
	case *tree.ExprStmt:
		m.eval(s.X)
		if _, bad := s.X.(*tree.Bad); bad {
			m.maybeBarrier()
		}
	case *tree.If:
		m.ifElse(s)
	case *tree.Loop:
		m.loop(s)
	case *tree.Switch:
		m.switchCases(s)
	case *tree.Break:
		m.park(broken)
	case *tree.Continue:
		m.park(continued)
	case *tree.Return:
		m.leave(s)
	case *tree.Goto:
		label, ok := m.kernel.forward[s]
		if !ok {
			panic(halt("it jumps backward or into a block"))
		}
		m.park(label)
	case *tree.BadStmt:
		m.forgetEverything()
	}
	m.rewind(start)
}

func (m *machine) leave(s *tree.Return) {
	if s.Value != nil {
		v, result := m.eval(s.Value), &m.frame.result
		for i := range result.value {
			m.assign(&result.value[i], v.part(i), m.active, result.owners)
		}
	}
	m.park(returned)
}

func (m *machine) park(reason int32) {
	for _, lane := range m.active {
		m.parked[lane] = reason
	}
	m.active = nil
}

// resume makes active those of the lanes that are running, or were parked for the reason.
func (m *machine) resume(lanes []int32, reason int32) {
	m.active = lanes
	if reason == running && !slices.ContainsFunc(lanes, func(lane int32) bool { return m.parked[lane] != running }) {
		return
	}
	stillParked := false
	for _, lane := range lanes {
		if m.parked[lane] == reason {
			m.parked[lane] = running
		}
		stillParked = stillParked || m.parked[lane] != running
	}
	if stillParked {
		m.active = slices.DeleteFunc(slices.Clone(lanes), func(lane int32) bool { return m.parked[lane] != running })
	}
}

// test evaluates a condition to 0 or 1.
func (m *machine) test(e tree.Expr) column {
	c := m.eval(e)[0]
	switch t := e.Type(); t.Kind {
	case tree.Float:
		return m.map1(c, func(x int64) int64 { return truth(toFloat(x) != 0) })
	case tree.Pointer:
		return m.map1(m.nullable(c), func(x int64) int64 { return truth(x != 0) })
	}
	return c
}

func (m *machine) ifElse(s *tree.If) {
	entered, test := m.active, m.test(s.Cond)
	m.use(test, s.Cond)
	yes, no, why := m.split(test, s.Cond)
	why = selecting(why)
	if m.wishes != nil && why.all.Has(ownData) && !why.all.Has(limit) {
		m.wishes.branched = true
	}
	m.under(yes, why, s.Then, func() { m.exec(s.Then) })
	m.under(no, why, s.Else, func() { m.exec(s.Else) })
	m.rejoin(entered, s, why)
}

func (m *machine) switchCases(s *tree.Switch) {
	entered, tag := m.active, m.eval(s.Tag)[0]
	m.use(tag, s.Tag)
	for _, c := range s.Cases {
		if !slices.Contains(s.Body.List, tree.Stmt(c)) {
			panic(halt("it has a case label inside another statement"))
		}
	}
	target := m.map1(tag, func(x int64) int64 { return caseFor(s.Cases, x) })
	target = m.compact(target)
	why := selecting(cause{all: tag.taint.decision()})
	if !target.uniform() {
		why.parting, why.fork = tag.taint, s.Tag
	}
	outer := m.paths
	m.paths.branch, m.paths.loop = outer.branch.or(outer.loop).or(why), cause{}
	m.active = nil
	reached := int64(-1)
	for _, inner := range s.Body.List {
		switch inner := inner.(type) {
		case *tree.Case:
			reached = int64(slices.Index(s.Cases, inner))
			m.active = slices.DeleteFunc(slices.Clone(entered), func(lane int32) bool {
				return m.parked[lane] != running || target.at(lane) > reached || target.at(lane) < 0
			})
		case *tree.Label:
			panic(halt("it has a label among its cases"))
		default:
			if len(m.active) > 0 {
				m.exec(inner)
			} else {
				m.passOver(inner, why.all)
			}
		}
	}
	why = why.or(m.paths.loop)
	m.paths.branch, m.paths.loop = outer.branch, outer.loop
	m.resume(entered, broken)
	m.rejoin(entered, s, why)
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
