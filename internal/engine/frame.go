package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A frame is one call of a function. All its paths start from one state of the caller.
type frame struct {
	*plan
	caller *frame
	depth  int
	// context identifies the chain of calls that led here.
	context uint64
	args    []value.Value
	regs    []value.Value // scratch for the node being run
	locals  []*block
	varargs *block
	pending [][]*state // by node
	results []*state
	// refusals are the paths that return a negative constant. They must not merge with those that did the work.
	refusals []*state
	loops    []*loop

	at    int       // the node being run
	instr *ir.Instr // the instruction being run
	// margin is positive just while the node's last comparison, which is in compared, holds.
	margin   sym.Expr
	twoSided bool
	compared ir.Reg
	// sweeping is true if paths end where they come to code that was reached before.
	sweeping []bool
	site     *model.Site
	siteOf   *ir.Instr
}

func (f *frame) get(operand ir.Operand) value.Value {
	if operand.Reg == 0 {
		return value.Int(operand.Int)
	}
	return f.regs[operand.Reg]
}

func (f *frame) getAll(operands []ir.Operand) []value.Value {
	values := make([]value.Value, len(operands))
	for i, operand := range operands {
		values[i] = f.get(operand)
	}
	return values
}

// user returns the innermost frame that is not a library's.
func (f *frame) user() *frame {
	for f.fn.Library && f.caller != nil {
		f = f.caller
	}
	return f
}

func (m *machine) push(p *plan, args []value.Value) *frame {
	p.prepare()
	f := &frame{
		plan: p, caller: m.frame, args: args, instr: &ir.Instr{Span: p.fn.Span},
		locals: make([]*block, len(p.fn.Locals)), pending: make([][]*state, len(p.nodes)),
	}
	if m.frame != nil {
		f.depth, f.context = m.frame.depth+1, m.frame.place()
	}
	if n := len(p.spare); n > 0 {
		f.regs, p.spare = p.spare[n-1], p.spare[:n-1]
	} else {
		f.regs = make([]value.Value, max(p.fn.Regs, len(p.fn.Params))+1)
	}
	p.active++
	m.frame = f
	return f
}

// place identifies the node being run, in its context.
func (f *frame) place() uint64 {
	return (f.context*31+uint64(f.fn.Span.Line))*0x9e3779b97f4a7c15 + uint64(f.at) + 1
}

func (m *machine) pop() {
	f := m.frame
	for _, local := range f.locals {
		if local != nil {
			local.frame = nil
		}
	}
	f.active--
	f.spare = append(f.spare, f.regs)
	m.frame = f.caller
}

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
		if m.spent() || f.sweeping != nil && f.sweeping[at] {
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

// spent reports whether the budget is used up, or the run was cancelled.
func (m *machine) spent() bool {
	if m.ticks++; m.ticks%1024 == 0 && m.ctx.Err() != nil {
		m.limit = 0
	}
	return m.steps > m.limit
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
