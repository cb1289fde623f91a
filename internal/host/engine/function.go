package engine

import (
	"github.com/cllint/cllint/internal/host/cfg"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// A function is one of the program's, prepared for running: its graph, and what the run has learnt of it.
type function struct {
	unit  *ir.Unit
	fn    *ir.Func
	nodes []node
	entry int
	// prologue stands for the current instruction until the first one runs.
	prologue *ir.Instr

	entered bool // some path ran it
	skipped bool // it was left out as an entry point, for want of budget
	costly  bool // it has no OpenCL in reach and overran its budget, so it is summarised
	spent   int  // steps, in its calls; for a function with no OpenCL in reach, in those that were not cheap
	calls   int
	active  int // how often it is on the stack
	spare   []*frame
	summary *summary
	formula *sym.Function
}

func (pr *program) functionOf(unit *ir.Unit, fn *ir.Func) *function {
	p := pr.functions[fn]
	if p == nil {
		p = &function{unit: unit, fn: fn}
		pr.functions[fn] = p
	}
	return p
}

// prepare is put off until the function is first run, as most never are.
func (p *function) prepare() {
	if p.nodes == nil {
		p.prologue = &ir.Instr{Span: p.fn.Span}
		graph, entry := cfg.Build(p.fn)
		p.nodes, p.entry = make([]node, len(graph)), entry
		for i := range graph {
			p.nodes[i].Node = &graph[i]
		}
	}
}

// A node is a node of a function's graph, with what the run has done there.
type node struct {
	*cfg.Node
	visited bool
	reached bool // its call was made
	target  *target
}
