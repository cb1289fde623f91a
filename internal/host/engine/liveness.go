package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
)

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

// A mention is a use of a register in a node that does not define it first.
type mention struct {
	reg  ir.Reg
	node int
}

// exposedUses returns the mentions in the order of their registers.
func exposedUses(nodes []node, regs int) []mention {
	var uses []mention
	definedBefore := make([]int, regs+1) // the node after the last one that defines it
	for at := range nodes {
		for i := range nodes[at].instrs {
			eachUse(&nodes[at].instrs[i], func(reg ir.Reg) {
				if reg != 0 && definedBefore[reg] != at+1 {
					uses = append(uses, mention{reg, at})
				}
			})
			eachDefinition(&nodes[at].instrs[i], func(reg ir.Reg) { definedBefore[reg] = at + 1 })
		}
	}
	slices.SortFunc(uses, func(a, b mention) int { return cmp.Compare(a.reg, b.reg) })
	return uses
}

func (n *node) defines(wanted ir.Reg) (found bool) {
	for i := range n.instrs {
		eachDefinition(&n.instrs[i], func(reg ir.Reg) { found = found || reg == wanted })
	}
	return found
}

// findLiveRegisters walks back from each use to the definitions, so that its
// cost is the length of the live ranges and not nodes times registers.
func findLiveRegisters(nodes []node, regs int) {
	previous := make([][]int, len(nodes))
	for at := range nodes {
		for _, next := range nodes[at].next {
			previous[next] = append(previous[next], at)
		}
	}
	var work []int
	for _, use := range exposedUses(nodes, regs) {
		for work = append(work, use.node); len(work) > 0; {
			at := work[len(work)-1]
			work = work[:len(work)-1]
			if live := nodes[at].live; len(live) > 0 && live[len(live)-1] == use.reg {
				continue
			}
			nodes[at].live = append(nodes[at].live, use.reg)
			for _, before := range previous[at] {
				if !nodes[before].defines(use.reg) {
					work = append(work, before)
				}
			}
		}
	}
}
