package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// apiOf returns the OpenCL call that a function stands for, or nil.
func apiOf(fn *ssa.Function) *clapi.Function {
	if fn == nil {
		return nil
	}
	if object := declared(fn); object != nil && binding.APIOf(object) != nil {
		return binding.APIOf(object)
	}
	return clapi.Lookup(cFunction(fn.Name()))
}

// declared returns the declaration of a function, or nil for a closure and for a wrapper that SSA made.
func declared(fn *ssa.Function) *types.Func {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	object, _ := fn.Object().(*types.Func)
	if fn.Syntax() == nil && len(fn.Blocks) > 0 {
		return nil
	}
	return object
}

// blocks reports whether a transfer is written as a blocking one. Its flag follows the queue and the object.
func blocks(call *ssa.CallCommon) bool {
	api := apiOf(call.StaticCallee())
	if i := api.Index(clapi.Blocking); i >= 0 && i < len(call.Args) {
		flag, ok := resolve(call.Args[i]).(*ssa.Const)
		return ok && flag.Value != nil && constantInt(flag.Value) != 0
	}
	return false
}

// isBulk reports whether an argument of the type can be the data of a transfer.
func isBulk(t types.Type) bool {
	return isSlice(t) && handleOf(elemOf(t)) == "" || types.Identical(t.Underlying(), types.Typ[types.UnsafePointer])
}

// hasBody reports whether SSA holds what a function does. An instance of another package's generic function only looks so.
func hasBody(fn *ssa.Function) bool {
	origin := fn.Origin()
	return len(fn.Blocks) > 0 && (origin == nil || origin.Syntax() != nil) && !isCgoName(fn.Name())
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
