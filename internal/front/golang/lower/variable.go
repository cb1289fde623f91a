package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// variableName returns the name of the user's variable that a cell is, or "".
func variableName(cell *ssa.Alloc) string {
	switch name := cell.Comment; name {
	case "complit", "slicelit", "makeslice", "new", "varargs", "rangeindex":
		return ""
	default:
		if !token.IsIdentifier(name) {
			return ""
		}
		return name
	}
}

// isParameter reports whether a cell is a function's copy of its parameter or receiver.
func isParameter(cell *ssa.Alloc) bool {
	return slices.ContainsFunc(*cell.Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		if ok {
			_, ok = store.Val.(*ssa.Parameter)
		}
		return ok
	})
}

// isPlainParameter reports whether a cell holds a parameter that is only ever loaded. It
// needs no memory, and its value keeps the name that the caller has for it.
func isPlainParameter(cell *ssa.Alloc) bool {
	return !cell.Heap && !inMemory(elemOf(cell.Type())) && isParameter(cell) && onlyStore(cell) != nil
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

// rootOf returns the variable that an address is within, and which of its fields, if it has any.
func rootOf(address ssa.Value) (cell *ssa.Alloc, field int) {
	for {
		switch v := resolve(address).(type) {
		case *ssa.Alloc:
			return v, field
		case *ssa.FieldAddr:
			address, field = v.X, v.Field
		case *ssa.IndexAddr:
			address = v.X
		case *ssa.Slice:
			address = v.X
		case *ssa.Convert:
			address = v.X
		default:
			return nil, 0
		}
	}
}

// isCopy reports whether a variable starts as a copy of a parameter or of an element.
func isCopy(cell *ssa.Alloc) bool {
	store := onlyStore(cell)
	if store == nil {
		return false
	}
	switch v := store.Val.(type) {
	case *ssa.Parameter, *ssa.Index, *ssa.Lookup:
		return true
	case *ssa.UnOp:
		_, literal := v.X.(*ssa.Alloc)
		return !literal
	}
	return false
}

// loadedCell returns the variable that a value is read from, or nil.
func loadedCell(v ssa.Value) *ssa.Alloc {
	load, ok := v.(*ssa.UnOp)
	if !ok {
		return nil
	}
	cell, _ := load.X.(*ssa.Alloc)
	return cell
}

// testedCell returns the variable that the branch at the end of a block compares with nil, or nil.
func testedCell(block *ssa.BasicBlock) *ssa.Alloc {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		if test, ok := branch.Cond.(*ssa.BinOp); ok && isNil(test.Y) {
			return loadedCell(test.X)
		}
	}
	return nil
}

// receives reports whether a result of a call is the last thing that the call's block stores in a variable.
func receives(cell *ssa.Alloc, call *ssa.Call) bool {
	for _, instr := range slices.Backward(call.Block().Instrs) {
		if store, ok := instr.(*ssa.Store); ok && store.Addr == cell {
			result, ok := store.Val.(*ssa.Extract)
			return ok && result.Tuple == call
		}
	}
	return false
}
