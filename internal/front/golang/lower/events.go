package lower

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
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
		if !isBulk(arg.Type()) || isNil(resolve(arg)) || callsC(site.common) && api.Params[i].Role == clapi.UserData {
			continue
		}
		if isSlice(arg.Type()) {
			f.event(ir.DataSlice, f.get(arg)[1:]...)
		} else {
			f.noteCheckedPointer(site, i)
		}
		if cell := f.unreadCopy(site, arg); cell != nil && isRead(api) {
			f.event(ir.UnreadCopy, f.get(cell)[0])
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
	if e := f.written(site, i); e != nil && callsC(site.common) {
		address, ok := f.uncast(e).(*ast.UnaryExpr)
		if t := f.info.TypeOf(f.uncast(e)); ok && address.Op == token.AND && !isGeneric(f.src) {
			size = ir.K(f.typeOf(elemOf(t)).Size)
		}
	}
	f.event(ir.CheckedPointer, f.get(site.common.Args[i])[0], size)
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
			return isRead(apiOf(use.Call.StaticCallee())) || isPointerCheck(use.Common())
		}
		return false
	}
	if !w.all(cell) {
		return nil
	}
	return cell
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
	f.event(ir.NilStatusPointer, f.literal(source.Text{Bytes: variableName(cell)}))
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
		f.event(ir.EarlyRelease, f.literal(source.Text{Bytes: variableName(handle)}))
	}
}
