package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A plan is a function prepared for running: its blocks cut after each call and
// ordered so that every loop is one stretch, and paths meet before they go on.
type plan struct {
	unit  *ir.Unit
	fn    *ir.Func
	nodes []node
	entry int

	entered bool // some path ran it
	skipped bool // it was left out as an entry point, for want of budget
	costly  bool // it has no OpenCL in reach and overran its budget, so it is summarised
	spent   int  // steps, in its calls; for a function with no OpenCL in reach, in those that were not cheap
	calls   int
	active  int // how often it is on the stack
	spare   [][]value.Value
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
		p.nodes, p.entry = order(cut(p.fn))
		findLiveRegisters(p.nodes, p.fn.Regs)
	}
}

// cut makes the nodes. The first node of each block has that block's index.
func cut(fn *ir.Func) []node {
	nodes := make([]node, len(fn.Blocks))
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

func eachUse(instr *ir.Instr, visit func(ir.Reg)) {
	visit(instr.A.Reg)
	visit(instr.B.Reg)
	visit(instr.C.Reg)
	for _, operand := range instr.Args {
		visit(operand.Reg)
	}
	if instr.Call != nil {
		visit(instr.Call.Callee.Reg)
		for i := range instr.Call.Args {
			visit(instr.Call.Args[i].Value.Reg)
		}
	}
}

func eachDefinition(instr *ir.Instr, visit func(ir.Reg)) {
	visit(instr.Dst)
	if instr.Call != nil {
		for _, result := range instr.Call.Results {
			visit(result.Reg)
		}
	}
}

// findLiveRegisters walks back from each use to the definitions, so that its
// cost is the length of the live ranges and not nodes times registers.
func findLiveRegisters(nodes []node, regs int) {
	type mention struct {
		reg  ir.Reg
		node int
	}
	var uses []mention
	definitions := make([][]int, regs+1)
	definedIn := func(reg ir.Reg, at int) bool {
		_, found := slices.BinarySearch(definitions[reg], at)
		return found
	}
	previous := make([][]int, len(nodes))
	for at := range nodes {
		for _, next := range nodes[at].next {
			previous[next] = append(previous[next], at)
		}
		for i := range nodes[at].instrs {
			eachUse(&nodes[at].instrs[i], func(reg ir.Reg) {
				if reg != 0 && !definedIn(reg, at) {
					uses = append(uses, mention{reg, at})
				}
			})
			eachDefinition(&nodes[at].instrs[i], func(reg ir.Reg) {
				if reg != 0 {
					definitions[reg] = append(definitions[reg], at)
				}
			})
		}
	}
	slices.SortFunc(uses, func(a, b mention) int { return cmp.Compare(a.reg, b.reg) })
	var work []int
	for _, use := range uses {
		for work = append(work, use.node); len(work) > 0; {
			at := work[len(work)-1]
			work = work[:len(work)-1]
			if live := nodes[at].live; len(live) > 0 && live[len(live)-1] == use.reg {
				continue
			}
			nodes[at].live = append(nodes[at].live, use.reg)
			for _, before := range previous[at] {
				if !definedIn(use.reg, before) {
					work = append(work, before)
				}
			}
		}
	}
}
