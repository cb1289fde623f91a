package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/analyzers/internal/binding"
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
		if !isSlice(arg.Type()) {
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
	case *ssa.Parameter, *ssa.Index:
		return true
	case *ssa.UnOp:
		_, literal := v.X.(*ssa.Alloc)
		return !literal
	}
	return false
}

// planEnd ends a variable that holds a binding's buffer at its last use, as the
// collector does, if a collection is likely to fall between that and a launch.
func (f *function) planEnd(cell *ssa.Alloc, local int32) {
	if _, finalized := elemOf(cell.Type()).(*types.Pointer); !finalized || cell.Heap || binding.HandleOf(elemOf(cell.Type())) != "cl_mem" {
		return
	}
	uses := *cell.Referrers()
	for _, use := range uses {
		if !slices.ContainsFunc(uses, func(other ssa.Instruction) bool { return f.mayFollow(other, use) }) && f.collectsAfter(use) {
			f.lastUses[use] = append(f.lastUses[use], local)
		}
	}
}

// collectsAfter reports whether the function goes on to force a collection, or to work with OpenCL in a loop.
func (f *function) collectsAfter(earlier ssa.Instruction) bool {
	for instr := range instructions(f.src) {
		call, ok := instr.(*ssa.Call)
		if !ok || call.Common().StaticCallee() == nil || !f.mayFollow(call, earlier) {
			continue
		}
		if callee := call.Common().StaticCallee(); callee.String() == "runtime.GC" || f.inLoop(call) && (hasBody(callee) || apiOf(callee) != nil) {
			return true
		}
	}
	return false
}
