package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/ir"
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
