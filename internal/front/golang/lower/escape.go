package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A useWalk follows an address through the pointers made from it, the local
// variables that hold it, and the closures that are called on the spot.
type useWalk struct {
	*pkg
	cell *ssa.Alloc
	// accept judges the uses that lead no further.
	accept func(use ssa.Instruction, address ssa.Value) bool
	// follows, if set, picks the fields to follow.
	follows func(*ssa.FieldAddr) bool
	seen    map[ssa.Value]bool
}

// all reports whether each use of an address is accepted.
func (w *useWalk) all(address ssa.Value) bool {
	return w.every(address, func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			return w.follows != nil && !w.follows(use) || w.all(use)
		case *ssa.IndexAddr, *ssa.Slice, *ssa.Convert, *ssa.ChangeType, *ssa.Phi, *ssa.MakeInterface:
			return w.all(use.(ssa.Value))
		case *ssa.MakeClosure:
			return w.captured(use, address, w.all)
		case *ssa.Store:
			if use.Val == address {
				return w.livesNoLonger(use.Addr) && w.held(use.Addr)
			}
		}
		return w.accept(use, address)
	})
}

func (w *useWalk) every(v ssa.Value, test func(ssa.Instruction) bool) bool {
	if w.seen[v] {
		return true
	}
	w.seen[v] = true
	return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { return !test(use) })
}

// livesNoLonger reports whether a variable cannot be read once the cell is gone.
func (w *useWalk) livesNoLonger(variable ssa.Value) bool {
	holder, ok := variable.(*ssa.Alloc)
	return ok && (holder.Parent() != w.cell.Parent() || holder.Block() == w.cell.Block() || !w.inLoop(w.cell))
}

// held follows the address out of a variable that holds it.
func (w *useWalk) held(variable ssa.Value) bool {
	return w.every(variable, func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store:
			return use.Addr == variable
		case *ssa.UnOp:
			return w.all(use)
		case *ssa.MakeClosure:
			return w.captured(use, variable, w.held)
		}
		return false
	})
}

func (w *useWalk) captured(closure *ssa.MakeClosure, v ssa.Value, follow func(ssa.Value) bool) bool {
	fn := closure.Fn.(*ssa.Function)
	outlivesRound := slices.ContainsFunc(*closure.Referrers(), func(use ssa.Instruction) bool {
		_, deferred := use.(*ssa.Defer)
		return deferred && w.inLoop(w.cell)
	})
	return (isCgoClosure(fn) || calledOnTheSpot(closure) && !outlivesRound) && follow(fn.FreeVars[slices.Index(closure.Bindings, v)])
}

// escapes reports whether a variable may be used after its function, or its round of a loop, has ended.
// SSA says so of every variable that cgo or a closure mentions, and losses in those would not show.
func (p *pkg) escapes(cell *ssa.Alloc) bool {
	if !cell.Heap {
		return false
	}
	isStatus := cell.Comment == "new" && types.Identical(elemOf(cell.Type()).Underlying(), types.Typ[types.Int32])
	if variableName(cell) == "" && !isStatus {
		return true
	}
	w := &useWalk{pkg: p, cell: cell, seen: map[ssa.Value]bool{}}
	w.accept = func(use ssa.Instruction, address ssa.Value) bool {
		switch use := use.(type) {
		case *ssa.UnOp, *ssa.Store:
			return true
		case *ssa.BinOp:
			return use.Op == token.EQL || use.Op == token.NEQ
		case *ssa.Defer:
			return !p.inLoop(cell) && w.borrows(use.Common(), address)
		case *ssa.Call:
			return w.borrows(use.Common(), address)
		}
		return false
	}
	return !w.all(cell)
}

// borrows reports whether a call is done with an address when it returns.
func (w *useWalk) borrows(call *ssa.CallCommon, address ssa.Value) bool {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return slices.Contains([]string{"len", "cap", "copy", "clear"}, builtin.Name())
	}
	callee := call.StaticCallee()
	switch api := apiOf(callee); {
	case callee == nil:
		return false
	case isPointerCheck(call):
		return true
	case api != nil:
		return api.Index(clapi.HostPointer) < 0 || !isBulk(address.Type()) || blocks(call)
	case hasBody(callee):
		for i, arg := range call.Args {
			if arg == address && !w.all(callee.Params[i]) {
				return false
			}
		}
		return true
	}
	return false
}
