package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A Guard is a comparison that keeps the ids of one dimension below a bound.
type Guard struct {
	Test  *tree.Binary
	Dim   int
	Bound int64
	// Highest is the most that the launch compares with the bound.
	Highest int64
	Taint   Taint
}

// noticeGuard notes a comparison that all the lanes stay well clear of.
func (m *machine) noticeGuard(e *tree.Binary, id, bound column) {
	if bound.taint.Has(anyID) {
		id, bound = bound, id
	}
	ordering := e.Op.IsComparison() && e.Op != tree.Eq && e.Op != tree.Ne
	isBound := bound.uniform() && !bound.taint.Has(anyID|extent)
	isID := id.taint.Has(GroupID) && !id.taint.Has(argument)
	if !ordering || !isBound || !isID || m.paths.inLoop {
		return
	}
	for dim := range m.setup.Dims {
		if id.taint&anyDim != dimTaint(dim) {
			continue
		}
		g := Guard{Test: e, Dim: dim, Bound: bound.bits[0], Taint: id.taint | bound.taint}
		for _, lane := range m.active {
			g.Highest = max(g.Highest, id.at(lane))
		}
		if g.Highest+1 < g.Bound && !slices.ContainsFunc(m.out.guards, func(old Guard) bool { return old.Test == e }) {
			m.out.guards = append(m.out.guards, g)
		}
	}
}

// A probe runs work-items that the launch does not have, beside its first, to see whether the kernel has work for them.
type probe struct {
	dim   int
	trips [probeLanes][]trip
}

// The lanes of a probe.
const (
	firstItem = iota // of the launch
	nextItem         // the first that the launch lacks
	farItem          // one beyond the kernel's guard
	lastItem         // of the launch, in that dimension
	probeLanes
)

// maxTrips are kept of one lane.
const maxTrips = 256

// A trip is an access to a buffer or image.
type trip struct {
	node          tree.Expr
	object        *object
	address       int64
	write, inside bool
	index         Taint
	control       Taint
}

func (p *probe) see(m *machine, a *access, write bool) {
	for _, lane := range m.active {
		if len(p.trips[lane]) < maxTrips {
			p.trips[lane] = append(p.trips[lane], trip{
				node: a.node, object: a.object, address: a.address.at(lane), write: write,
				inside: slices.Contains(a.lanes, lane), index: a.address.taint, control: m.control(),
			})
		}
	}
}

// isNew reports whether a trip certainly goes to a part of an object that the launch's own work-items leave alone.
func (p *probe) isNew(t trip) bool {
	same := func(own trip) bool { return own.object == t.object && own.address == t.address }
	known := !(t.index | t.control).Has(unknown) && !t.index.Has(Data)
	return t.inside && known && !slices.ContainsFunc(p.trips[firstItem], same) && !slices.ContainsFunc(p.trips[lastItem], same)
}

// runProbe takes the positions of the lanes from nextItem on.
func (k *Kernel) runProbe(s *Setup, dim int, positions ...int64) *probe {
	line := grid{{0}, {0}, {0}}
	line[dim] = append(line[dim], positions...)
	m := newMachine(k, s, OrdinaryContent(), k.newOutcome())
	defer m.release()
	m.probe = &probe{dim: dim}
	m.run(line, false)
	return m.probe
}

// SecondRow returns an access that a work-item with id 1 in a dimension which the launch lacks would make to
// data that is there for it, or nil. A kernel that numbers its work-items in any dimensions makes none.
func (k *Kernel) SecondRow(s *Setup, dim int) tree.Expr {
	p := k.runProbe(s, dim, 1)
	for _, t := range p.trips[nextItem] {
		arg := &s.Args[t.object.Param]
		sized := t.object.Size != Unbounded && !t.index.Has(Guesses&^arg.Guesses) || arg.Extent[dim] > 1
		guarded := t.control.Has(stray) && !t.control.Has(Guesses)
		if t.index.Has(stray) && p.isNew(t) && (sized || guarded) {
			return t.node
		}
	}
	return nil
}

// EarlyGuards returns the guards which show that a launch ends too early: the next work-item would pass them and write something new.
func (k *Kernel) EarlyGuards(s *Setup, out *Outcome) (guards []Guard) {
	for _, g := range out.guards {
		covered := out.strided.Has(dimTaint(g.Dim)) || slices.ContainsFunc(guards, func(old Guard) bool { return old.Dim == g.Dim })
		if covered {
			continue
		}
		p := k.runProbe(s, g.Dim, s.Global[g.Dim], max(g.Bound, s.Global[g.Dim])+1, s.Global[g.Dim]-1)
		writes := func(t trip) bool { return t.write && t.index.Has(dimTaint(g.Dim)) }
		writesNew := func(t trip) bool { return writes(t) && p.isNew(t) }
		if slices.ContainsFunc(p.trips[nextItem], writesNew) && !slices.ContainsFunc(p.trips[farItem], writes) {
			guards = append(guards, g)
		}
	}
	return guards
}
