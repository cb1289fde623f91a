package engine

import (
	"slices"
)

// sweep runs the OpenCL calls of a function that no path reached: handlers, and
// branches that the known values rule out. Nothing is known there.
func (r *runner) sweep(p *plan) {
	if p.skipped {
		return
	}
	p.prepare()
	// Each start costs a pass over the nodes. Calls that are left show as gaps.
	const maxPassedNodes = 8_000_000
	limit := r.spentBefore + entryBudget
	for at, passed := 0, 0; at < len(p.nodes) && passed < maxPassedNodes && r.spentBefore < limit; at++ {
		if p.nodes[at].visited || !r.leadsToUnreachedCall(p, at) {
			continue
		}
		passed += len(p.nodes)
		r.guarded(p, func(m *machine) {
			f := m.push(p, nil)
			defer m.pop()
			f.seenBefore = make([]bool, len(p.nodes))
			for i := range p.nodes {
				f.seenBefore[i] = p.nodes[i].visited
			}
			for _, reg := range p.nodes[at].live {
				f.regs[reg] = m.unknown()
			}
			f.at = at
			m.goTo(at)
			m.runNodes(0, len(p.nodes))
		})
	}
}

// leadsToUnreachedCall looks a short way ahead; a call that is further off is found from a later node.
func (r *runner) leadsToUnreachedCall(p *plan, from int) bool {
	const horizon = 64
	seen := []int{from}
	for i := 0; i < min(len(seen), horizon); i++ {
		n := &p.nodes[seen[i]]
		if call := n.last().Call; call != nil {
			callee := r.definition(p.unit, call.Func)
			if call.API != "" || isOpenCL(call.Func) || callee != nil && r.leadsToOpenCL(callee) {
				return true
			}
		}
		for _, next := range n.next {
			if !p.nodes[next].visited && !slices.Contains(seen, next) {
				seen = append(seen, next)
			}
		}
	}
	return false
}
