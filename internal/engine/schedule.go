package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/value"
)

// The paths of a frame wait at its nodes, which run in order, so that paths meet before they go on.

// call runs a function from the current state, and returns the states in which it returns.
func (m *machine) call(p *plan, args []value.Value) []*state {
	f := m.push(p, args)
	defer m.pop()
	p.entered = true
	for _, reg := range p.nodes[p.entry].live {
		if int(reg) <= min(len(args), len(p.fn.Params)) {
			f.regs[reg] = args[reg-1]
		} else {
			f.regs[reg] = m.unknown()
		}
	}
	m.goTo(p.entry)
	m.runNodes(0, len(p.nodes))
	if slices.ContainsFunc(f.results, isHealthy) {
		for _, s := range f.refusals {
			s.failing = true
		}
		return append(f.results, f.refusals...)
	}
	return append(f.refusals, f.results...)
}

func (m *machine) runNodes(from, to int) {
	nodes := m.frame.nodes
	for at := from; at < to; at++ {
		if end := nodes[at].loopEnd; end > 0 {
			m.runLoop(at)
			at = end - 1
		} else {
			m.runNode(at)
		}
	}
}

func (m *machine) runNode(at int) {
	f := m.frame
	states := f.pending[at]
	f.pending[at] = nil
	for _, s := range states {
		m.state, f.at = s, at
		if m.spent() || f.seenBefore != nil && f.seenBefore[at] {
			m.abandon()
			continue
		}
		n := &f.nodes[at]
		n.visited = true
		m.steps += len(n.instrs)
		m.resume()
	}
}

// resume runs the current node, whose live registers are in the current state.
func (m *machine) resume() {
	f := m.frame
	n := &f.nodes[f.at]
	for i, reg := range n.live {
		f.regs[reg] = m.regs[i]
	}
	f.compared = 0
	m.execute(0)
}

// goTo sends the current state on to a node.
func (m *machine) goTo(at int) {
	m.gather(at)
	m.checkSuspects()
	if l := m.frame.loopLeftBy(at); l != nil {
		l.exits = append(l.exits, exit{from: m.frame.at, to: at, state: m.state})
		return
	}
	m.arrive(&m.frame.pending[at], m.state)
}

func (m *machine) gather(at int) {
	f := m.frame
	m.regs = m.regs[:0]
	for _, reg := range f.nodes[at].live {
		m.regs = append(m.regs, f.regs[reg])
	}
}

// leave returns from the current function.
func (m *machine) leave(results []value.Value) {
	f := m.frame
	m.regs = results
	for _, v := range results {
		if f.caller == nil && !f.fn.Main {
			m.Escape(v.Expr)
		}
		if !f.fn.Library {
			m.share(v.Expr)
		}
	}
	for _, local := range slices.Backward(f.locals) {
		m.endScope(local)
	}
	m.checkSuspects()
	if f.caller == nil {
		m.opencl.End(m)
		f.results = append(f.results, m.state)
		return
	}
	if len(results) == 1 && isNegative(results[0].Expr) && !f.fn.Library && !m.failing && m.leadsToOpenCL(f.plan) {
		m.arrive(&f.refusals, m.state)
		return
	}
	m.arrive(&f.results, m.state)
}

// ending reports whether main is returning.
func (m *machine) ending() bool {
	return m.frame.caller == nil && m.frame.fn.Main && m.frame.instr.Op == ir.Return
}

// abandon gives up the current path. What it held may yet have been checked or released.
func (m *machine) abandon() {
	for _, v := range m.regs {
		m.escapeValue(v.Expr)
	}
	for _, c := range m.memory.All() {
		c.eachScalar(m.escapeValue)
	}
}
