package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// planEnd ends a variable at its last use, as the collector does, if it holds a binding's buffer.
// Working programs often drop a slice just before a wait, so one is ended only ahead of a forced collection.
func (f *function) planEnd(cell *ssa.Alloc, local int32) {
	t := elemOf(cell.Type())
	_, finalized := t.(*types.Pointer)
	isBuffer := finalized && binding.HandleOf(t) == "cl_mem"
	if cell.Heap || !isBuffer && !isSlice(t) {
		return
	}
	uses := *cell.Referrers()
	for _, use := range uses {
		isLast := !slices.ContainsFunc(uses, func(other ssa.Instruction) bool { return f.mayFollow(other, use) })
		if isLast && (isBuffer || f.collectsAfter(use)) {
			f.lastUses[use] = append(f.lastUses[use], local)
		}
	}
	if isBuffer {
		f.planEndsOnBranches(cell, local)
	}
}

// planEndsOnBranches ends a variable where a branch leads away from all of its remaining uses.
func (f *function) planEndsOnBranches(cell *ssa.Alloc, local int32) {
	usedAfter := func(block *ssa.BasicBlock) bool {
		return slices.ContainsFunc(*cell.Referrers(), func(use ssa.Instruction) bool { return f.leadsTo(block, use.Block()) })
	}
	for _, block := range cell.Parent().Blocks {
		if len(block.Preds) != 1 || !cell.Block().Dominates(block.Preds[0]) || !usedAfter(block.Preds[0]) || usedAfter(block) {
			continue
		}
		if !slices.ContainsFunc(*cell.Referrers(), func(use ssa.Instruction) bool { return use.Block() == block }) {
			f.deadIn[block] = append(f.deadIn[block], local)
		}
	}
}

func (f *function) end(locals []int32) {
	for _, local := range locals {
		f.emit(ir.Instr{Op: ir.EndScope, Index: local})
	}
}

// keepInScope gives a variable of numbers that lives on the heap the same grace as a slice.
func (f *function) keepInScope(cell *ssa.Alloc, address ir.Operand) {
	if variableName(cell) != "" && leadsToNumbers(cell.Type()) && !f.collectsAfter(cell) {
		f.keep(address)
	}
}

// keepParameters gives it to the data behind the parameters, which have no variable if they are never assigned.
func (f *function) keepParameters() {
	for _, param := range f.src.Params {
		if leadsToNumbers(param.Type()) && !f.collectsAfter(f.src.Blocks[0].Instrs[0]) {
			f.keep(f.values[param][0])
		}
	}
}

// keep holds an address until the function returns.
func (f *function) keep(address ir.Operand) { f.storeWord(f.temporary(f.pointer), address, f.pointer) }

// leadsToNumbers reports whether a type is a slice of numbers, or a pointer to one number or to an array of them.
func leadsToNumbers(t types.Type) bool {
	_, isPointer := t.Underlying().(*types.Pointer)
	elem := elemOf(t)
	if array, ok := elem.Underlying().(*types.Array); ok {
		elem = array.Elem()
	}
	return (isPointer || isSlice(t)) && is(elem, types.IsNumeric)
}

// collectsAfter reports whether the function goes on to force a collection.
func (f *function) collectsAfter(earlier ssa.Instruction) bool {
	for instr := range instructions(f.src) {
		call, ok := instr.(*ssa.Call)
		if !ok {
			continue
		}
		if callee := call.Call.StaticCallee(); callee != nil && callee.String() == "runtime.GC" && f.mayFollow(call, earlier) {
			return true
		}
	}
	return false
}
