package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// A plan is a function prepared for running: its blocks cut after each call and
// ordered so that every loop is one stretch, and paths meet before they go on.
type plan struct {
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

// A node is a run of instructions that ends in a call or a terminator.
type node struct {
	instrs []ir.Instr
	next   []int
	live   []ir.Reg // the registers that matter on entry
	// loop is the header of the innermost loop around the node, or -1. A header
	// has the index after its loop's last node in loopEnd.
	loop, loopEnd int
	visited       bool
	reached       bool // its call was made
	target        *target
}

func (n *node) last() *ir.Instr { return &n.instrs[len(n.instrs)-1] }

func (r *runner) planOf(unit *ir.Unit, fn *ir.Func) *plan {
	p := r.plans[fn]
	if p == nil {
		p = &plan{unit: unit, fn: fn}
		r.plans[fn] = p
	}
	return p
}

// prepare is put off until the function is first run, as most never are.
func (p *plan) prepare() {
	if p.nodes == nil {
		p.prologue = &ir.Instr{Span: p.fn.Span}
		p.nodes, p.entry = order(cut(p.fn))
		findLiveRegisters(p.nodes, p.fn.Regs)
	}
}

// cut makes the nodes. The first node of each block has that block's index.
func cut(fn *ir.Func) []node {
	calls := 0
	for range fn.Calls() {
		calls++
	}
	nodes := make([]node, len(fn.Blocks), len(fn.Blocks)+calls)
	for index, block := range fn.Blocks {
		at, start := index, 0
		for i := range block.Instrs {
			instr := &block.Instrs[i]
			if instr.Op != ir.Invoke && instr.Op < ir.Jump {
				continue
			}
			nodes[at].instrs = block.Instrs[start : i+1]
			if instr.Op != ir.Invoke {
				nodes[at].next = successors(instr)
				break
			}
			nodes[at].next = []int{len(nodes)}
			nodes, at, start = append(nodes, node{}), len(nodes), i+1
		}
		if nodes[at].instrs == nil {
			nodes[at].instrs = []ir.Instr{{Op: ir.Abort}}
		}
	}
	return nodes
}

func successors(terminator *ir.Instr) []int {
	switch terminator.Op {
	case ir.Jump:
		return []int{int(terminator.Index)}
	case ir.Branch:
		return []int{int(terminator.Index), int(terminator.Else)}
	}
	return nil
}
