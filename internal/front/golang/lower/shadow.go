package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// addShadow gives an error variable on the heap a local twin. A status on the heap counts as
// stored for others to check, so one that is overwritten unread goes to the twin alone.
func (f *function) addShadow(cell *ssa.Alloc) {
	if t := elemOf(cell.Type()); isError(t) {
		f.shadows[cell] = f.declare(ir.Local{Name: variableName(cell), Type: f.typeOf(t), Span: f.at})
	}
}

// isOverwrittenUnread reports whether the block of a store repeats it before anything can read the variable.
func isOverwrittenUnread(store *ssa.Store) bool {
	instrs := store.Block().Instrs
	for _, instr := range instrs[slices.Index(instrs, ssa.Instruction(store))+1:] {
		switch instr := instr.(type) {
		case *ssa.Store:
			if instr.Addr == store.Addr {
				return true
			}
		case *ssa.UnOp:
			if isError(instr.Type()) {
				return false
			}
		case *ssa.Call:
			if apiOf(instr.Call.StaticCallee()) == nil {
				return false
			}
		case *ssa.Go, *ssa.Send, *ssa.Select, *ssa.RunDefers:
			return false
		}
	}
	return false
}
