package cfg

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
)

// EachUse visits the registers that an instruction reads.
func EachUse(instr *ir.Instr, visit func(ir.Reg)) {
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

// EachDefinition visits the registers that an instruction sets.
func EachDefinition(instr *ir.Instr, visit func(ir.Reg)) {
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
func exposedUses(nodes []Node, regs int) []mention {
	var uses []mention
	definedBefore := make([]int, regs+1) // the node after the last one that defines it
	for at := range nodes {
		for i := range nodes[at].Instrs {
			EachUse(&nodes[at].Instrs[i], func(reg ir.Reg) {
				if reg != 0 && definedBefore[reg] != at+1 {
					uses = append(uses, mention{reg, at})
				}
			})
			EachDefinition(&nodes[at].Instrs[i], func(reg ir.Reg) { definedBefore[reg] = at + 1 })
		}
	}
	slices.SortFunc(uses, func(a, b mention) int { return cmp.Compare(a.reg, b.reg) })
	return uses
}

func (n *Node) defines(wanted ir.Reg) (found bool) {
	for i := range n.Instrs {
		EachDefinition(&n.Instrs[i], func(reg ir.Reg) { found = found || reg == wanted })
	}
	return found
}

// findLiveRegisters walks back from each use to the definitions, so that its
// cost is the length of the live ranges and not nodes times registers.
func findLiveRegisters(nodes []Node, regs int) {
	previous := make([][]int, len(nodes))
	for at := range nodes {
		for _, next := range nodes[at].Next {
			previous[next] = append(previous[next], at)
		}
	}
	var work []int
	for _, use := range exposedUses(nodes, regs) {
		for work = append(work, use.node); len(work) > 0; {
			at := work[len(work)-1]
			work = work[:len(work)-1]
			if live := nodes[at].Live; len(live) > 0 && live[len(live)-1] == use.reg {
				continue
			}
			nodes[at].Live = append(nodes[at].Live, use.reg)
			for _, before := range previous[at] {
				if !nodes[before].defines(use.reg) {
					work = append(work, before)
				}
			}
		}
	}
}
