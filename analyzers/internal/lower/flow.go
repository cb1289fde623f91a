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
	if p.facts[fn] == nil {
		f := &flow{after: map[*ssa.BasicBlock][]bool{}}
		visitBlocks(fn.Blocks[0], make([]bool, len(fn.Blocks)), func(block *ssa.BasicBlock) { f.order = append(f.order, block) })
		slices.Reverse(f.order)
		p.facts[fn] = f
	}
	return p.facts[fn]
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

// closureSite returns the instruction that makes a function literal with free variables, or nil.
func closureSite(fn *ssa.Function) *ssa.MakeClosure {
	if fn.Parent() != nil && fn.Referrers() != nil {
		for _, use := range *fn.Referrers() {
			if closure, ok := use.(*ssa.MakeClosure); ok {
				return closure
			}
		}
	}
	return nil
}

// calledOnTheSpot reports whether a closure is only called or deferred, so that it needs no object.
func calledOnTheSpot(closure *ssa.MakeClosure) bool {
	if closure == nil || closure.Fn.(*ssa.Function).Parent() == nil {
		return false
	}
	for _, use := range *closure.Referrers() {
		call, ok := use.(ssa.CallInstruction)
		if _, concurrent := use.(*ssa.Go); !ok || concurrent || call.Common().Value != closure {
			return false
		}
	}
	return true
}

// onlyStore returns the one store to a cell, or nil.
func onlyStore(cell ssa.Value) *ssa.Store {
	var only *ssa.Store
	for _, use := range *cell.Referrers() {
		if store, ok := use.(*ssa.Store); ok && store.Addr == cell {
			if only != nil {
				return nil
			}
			only = store
		}
	}
	return only
}

// variadics returns the arguments behind the slice that a call makes of them, if v is one.
func variadics(v ssa.Value) ([]ssa.Value, bool) {
	if k, ok := v.(*ssa.Const); ok {
		return nil, k.IsNil()
	}
	slice, ok := v.(*ssa.Slice)
	if !ok || !isVariadicArray(slice.X) {
		return nil, false
	}
	var args []ssa.Value
	for _, use := range *slice.X.Referrers() {
		if slot, ok := use.(*ssa.IndexAddr); ok {
			args = append(args, onlyStore(slot).Val)
		}
	}
	return args, true
}

func isVariadicArray(v ssa.Value) bool {
	cell, ok := v.(*ssa.Alloc)
	return ok && cell.Comment == "varargs"
}

// concrete sees through the conversion of a value to an interface.
func concrete(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return v.X
	case *ssa.ChangeInterface:
		return concrete(v.X)
	}
	return v
}
