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

// A probe runs work-items that the launch does not have, beside its first, to see whether the kernel has work for them.
type probe struct {
	dim      int
	accesses [probeLanes][]probeAccess
}

// The lanes of a probe.
const (
	firstItem = iota // of the launch
	nextItem         // the first that the launch lacks
	pastGuard        // one beyond the kernel's guard
	lastItem         // of the launch, in that dimension
	probeLanes
)

// maxProbeAccesses are kept of one lane.
const maxProbeAccesses = 256

// A probeAccess is an access to a buffer or image.
type probeAccess struct {
	node          tree.Expr
	object        *object
	address       int64
	write, inside bool
	index         Taint
	control       Taint
}

func (p *probe) see(b *batch, a *access, write bool) {
	for _, lane := range b.active {
		if len(p.accesses[lane]) < maxProbeAccesses {
			p.accesses[lane] = append(p.accesses[lane], probeAccess{
				node: a.node, object: a.object, address: a.address.at(lane), write: write,
				inside: slices.Contains(a.lanes, lane), index: a.address.taint, control: b.control(),
			})
		}
	}
}

// isNew reports whether an access certainly goes to a part of an object that the launch's own work-items leave alone.
func (p *probe) isNew(t probeAccess) bool {
	same := func(own probeAccess) bool { return own.object == t.object && own.address == t.address }
	known := !(t.index | t.control).Has(unknown) && !t.index.Has(Data)
	return t.inside && known && !slices.ContainsFunc(p.accesses[firstItem], same) && !slices.ContainsFunc(p.accesses[lastItem], same)
}

// runProbe takes the positions of the lanes from nextItem on.
func (k *Kernel) runProbe(s *Setup, dim int, positions ...int64) *probe {
	line := grid{{0}, {0}, {0}}
	line[dim] = append(line[dim], positions...)
	p := &probe{dim: dim}
	m := newMachine(k, s, OrdinaryContent(), k.newOutcome(), observers{probe: p})
	defer m.release()
	m.run(line, false)
	return p
}

// SecondRow returns an access that a work-item with id 1 in a dimension which the launch lacks would make to
// data that is there for it, or nil. A kernel that numbers its work-items in any dimensions makes none.
func (k *Kernel) SecondRow(s *Setup, dim int) tree.Expr {
	p := k.runProbe(s, dim, 1)
	for _, t := range p.accesses[nextItem] {
		arg := &s.Args[t.object.Param]
		sized := t.object.Size != Unbounded && !t.index.Has(Guesses&^arg.Guesses) || arg.Extent[dim] > 1
		guarded := t.control.Has(missingDim) && !t.control.Has(Guesses)
		if t.index.Has(missingDim) && p.isNew(t) && (sized || guarded) {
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
		writes := func(t probeAccess) bool { return t.write && t.index.Has(dimTaint(g.Dim)) }
		writesNew := func(t probeAccess) bool { return writes(t) && p.isNew(t) }
		if slices.ContainsFunc(p.accesses[nextItem], writesNew) && !slices.ContainsFunc(p.accesses[pastGuard], writes) {
			guards = append(guards, g)
		}
	}
	return guards
}
