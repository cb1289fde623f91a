package lower

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/rules/golang"
	"github.com/cllint/cllint/internal/source"
)

// event tells the rules of a fact that only Go has.
func (b *builder) event(name string, args ...ir.Operand) {
	b.call(ir.Event, 0, append(words{b.literal(source.Text{Bytes: name})}, args...)...)
}

// noteTransfer tells the rules what only the text can show about the Go memory that an OpenCL call is given.
func (f *function) noteTransfer(site *callSite, api *clapi.Function) {
	if api.Index(clapi.HostPointer) < 0 && api.Index(clapi.Bytes) < 0 && api.Index(clapi.InfoValue) < 0 {
		return
	}
	for i, arg := range site.common.Args {
		if !isBulk(arg.Type()) || isNil(resolve(arg)) || cFunction(site.common.Value.Name()) != "" && api.Params[i].Role == clapi.UserData {
			continue
		}
		if isSlice(arg.Type()) {
			f.event(golang.DataSlice, f.get(arg)[1:]...)
		} else {
			f.noteCheckedPointer(site, i)
		}
		if cell := f.unreadCopy(site, arg); cell != nil && isRead(api) {
			f.event(golang.UnreadCopy, f.get(cell)[0])
		}
	}
}

func isRead(api *clapi.Function) bool {
	return api != nil && strings.HasPrefix(api.Name, "clEnqueueRead")
}

// noteCheckedPointer says how much memory cgo searches for Go pointers. It sees the
// type in &x.field or &x[i] where that is written in a call of C, and else takes the whole allocation.
func (f *function) noteCheckedPointer(site *callSite, i int) {
	size := ir.K(0)
	if e := f.written(site, i); e != nil && cFunction(site.common.Value.Name()) != "" {
		address, ok := f.uncast(e).(*ast.UnaryExpr)
		if t := f.info.TypeOf(f.uncast(e)); ok && address.Op == token.AND && !isGeneric(f.src) {
			size = ir.K(f.typeOf(elemOf(t)).Size)
		}
	}
	f.event(golang.CheckedPointer, f.get(site.common.Args[i])[0], size)
}

// unreadCopy returns the variable that a pointer leads into, if that is a copy of
// an array or struct whose part nothing looks at after the call.
func (f *function) unreadCopy(site *callSite, pointer ssa.Value) *ssa.Alloc {
	cell, field := rootOf(pointer)
	if cell == nil || site.result == nil || cell.Parent() != f.src || !inMemory(elemOf(cell.Type())) || !isCopy(cell) {
		return nil
	}
	w := &useWalk{pkg: f.pkg, cell: cell, seen: map[ssa.Value]bool{}}
	w.follows = func(selected *ssa.FieldAddr) bool { return resolve(selected.X) != cell || selected.Field == field }
	w.accept = func(use ssa.Instruction, _ ssa.Value) bool {
		switch use := use.(type) {
		case *ssa.Store:
			return true
		case *ssa.UnOp:
			return onlyChecked(use) || !f.mayFollow(use, site.result)
		case *ssa.Call:
			callee := use.Common().StaticCallee()
			return isRead(apiOf(callee)) || callee != nil && callee.Name() == cgoCheck
		}
		return false
	}
	if !w.all(cell) {
		return nil
	}
	return cell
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

// noteStatusPointer tells of a status that goes through a pointer variable which is never assigned.
func (f *function) noteStatusPointer(site *callSite, api *clapi.Function) {
	i := api.Index(clapi.ErrcodeOut)
	if i < 0 {
		return
	}
	cell := loadedCell(site.common.Args[i])
	if cell == nil || slices.ContainsFunc(*cell.Referrers(), func(use ssa.Instruction) bool {
		_, isLoad := use.(*ssa.UnOp)
		return !isLoad
	}) {
		return
	}
	f.event(golang.NilStatusPointer, f.literal(source.Text{Bytes: variableName(cell)}))
}

// noteEarlyDefer tells of a binding's Release that is deferred between a call and the test of its error.
func (f *function) noteEarlyDefer(instr *ssa.Defer) {
	api, instrs := apiOf(instr.Call.StaticCallee()), instr.Block().Instrs
	if api == nil || instr.Call.StaticCallee().Name() != "Release" || len(instr.Call.Args) != 1 {
		return
	}
	var creation *ssa.Call
	for _, earlier := range instrs[:slices.Index(instrs, ssa.Instruction(instr))] {
		if call, ok := earlier.(*ssa.Call); ok {
			creation = call
		}
	}
	// A failed command still has an event.
	if creation == nil || apiOf(creation.Call.StaticCallee()) == nil || api.Name == "clReleaseEvent" {
		return
	}
	handle := loadedCell(instr.Call.Args[0])
	if receives(handle, creation) && receives(testedCell(instr.Block()), creation) {
		f.event(golang.EarlyRelease, f.literal(source.Text{Bytes: variableName(handle)}))
	}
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
