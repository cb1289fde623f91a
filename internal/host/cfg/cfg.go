// Package cfg makes the control-flow graph of a function. Its blocks are cut after each call, and
// ordered so that every loop is one stretch and paths meet before they go on.
package cfg

import "github.com/cllint/cllint/internal/host/ir"

// A Node is a run of instructions that ends in a call or a terminator.
type Node struct {
	Instrs []ir.Instr
	Next   []int
	Live   []ir.Reg // the registers that matter on entry
	// Loop is the header of the innermost loop around the node, or -1. A header
	// has the index after its loop's last node in LoopEnd.
	Loop, LoopEnd int
}

// Build returns the nodes of a function, and the index of the one at which it starts.
func Build(fn *ir.Func) (nodes []Node, entry int) {
	nodes, entry = order(cut(fn))
	findLiveRegisters(nodes, fn.Regs)
	return nodes, entry
}

// Last returns the call or terminator that ends the node.
func (n *Node) Last() *ir.Instr { return &n.Instrs[len(n.Instrs)-1] }

// cut makes the nodes. The first node of each block has that block's index.
func cut(fn *ir.Func) []Node {
	calls := 0
	for range fn.Calls() {
		calls++
	}
	nodes := make([]Node, len(fn.Blocks), len(fn.Blocks)+calls)
	for index, b := range fn.Blocks {
		at, start := index, 0
		for i := range b.Instrs {
			instr := &b.Instrs[i]
			if instr.Op != ir.Invoke && instr.Op < ir.Jump {
				continue
			}
			nodes[at].Instrs = b.Instrs[start : i+1]
			if instr.Op != ir.Invoke {
				nodes[at].Next = successors(instr)
				break
			}
			nodes[at].Next = []int{len(nodes)}
			nodes, at, start = append(nodes, Node{}), len(nodes), i+1
		}
		if nodes[at].Instrs == nil {
			nodes[at].Instrs = []ir.Instr{{Op: ir.Abort}}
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

// Side returns the node that a branch goes to.
func (n *Node) Side(holds bool) int {
	if holds {
		return n.Next[0]
	}
	return n.Next[1]
}
