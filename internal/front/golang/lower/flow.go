package lower

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// flow holds what is known of a function's control flow.
type flow struct {
	order []*ssa.BasicBlock // each before those that it leads to, but for loops
	after map[*ssa.BasicBlock][]bool
}

func (p *pkg) flowOf(fn *ssa.Function) *flow {
	if p.flows[fn] == nil {
		f := &flow{after: map[*ssa.BasicBlock][]bool{}}
		visitBlocks(fn.Blocks[0], make([]bool, len(fn.Blocks)), func(block *ssa.BasicBlock) { f.order = append(f.order, block) })
		slices.Reverse(f.order)
		p.flows[fn] = f
	}
	return p.flows[fn]
}

// visitBlocks calls done for the blocks from one on, in postorder.
func visitBlocks(block *ssa.BasicBlock, seen []bool, done func(*ssa.BasicBlock)) {
	if seen[block.Index] {
		return
	}
	seen[block.Index] = true
	for _, next := range slices.Backward(block.Succs) {
		visitBlocks(next, seen, done)
	}
	done(block)
}

// leadsTo reports whether control can enter a block after it has left another.
func (p *pkg) leadsTo(from, to *ssa.BasicBlock) bool {
	f := p.flowOf(from.Parent())
	if f.after[from] == nil {
		f.after[from] = make([]bool, len(from.Parent().Blocks))
		for _, next := range from.Succs {
			visitBlocks(next, f.after[from], func(*ssa.BasicBlock) {})
		}
	}
	return f.after[from][to.Index]
}

func (p *pkg) inLoop(instr ssa.Instruction) bool { return p.leadsTo(instr.Block(), instr.Block()) }

// mayFollow reports whether one instruction can run after another. Between functions, it can.
func (p *pkg) mayFollow(later, earlier ssa.Instruction) bool {
	a, b := earlier.Block(), later.Block()
	return a.Parent() != b.Parent() || p.leadsTo(a, b) || a == b && slices.Index(a.Instrs, earlier) < slices.Index(a.Instrs, later)
}

// instructions yields the instructions of a function, and not those of its closures.
func instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}
