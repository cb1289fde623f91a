package binding

import (
	"go/types"
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// directAPI returns the OpenCL call whose name and parameters a function has, or nil.
func directAPI(fn *types.Func) *clapi.Function {
	api, params := clapi.Lookup("cl"+Key(fn)), Params(fn)
	if api == nil || len(api.Params) != len(params) || fn.Signature().Results().Len() > 1 {
		return nil
	}
	for i, param := range params {
		if !carries(param.Type(), api.Params[i]) {
			return nil
		}
	}
	return api
}

// fits reports whether a fork has kept the signature that the table expects.
func fits(call Call, fn *types.Func) bool {
	params, used := Params(fn), 0
	for _, arg := range flatten(call.Args) {
		if !arg.readsParameter() {
			continue
		}
		if used = max(used, arg.Param+1); used > len(params) || !suits(params[arg.Param].Type(), arg.Source) {
			return false
		}
	}
	if call.Form != Single && call.Form != Listing {
		return len(params) == max(used, 1)
	}
	api := clapi.Lookup(call.API)
	for i, arg := range call.Args {
		if arg.Source == Value && !carries(params[arg.Param].Type(), api.Params[i]) {
			return false
		}
	}
	for result := range fn.Signature().Results().Variables() {
		if _, isSlice := result.Type().Underlying().(*types.Slice); isSlice && call.Form != Listing {
			return false
		}
	}
	return len(params) == used
}

func flatten(args []Arg) []Arg {
	all := slices.Clone(args)
	for _, arg := range args {
		all = append(all, arg.Items...)
	}
	return all
}

func (a Arg) readsParameter() bool { return a.Param > 0 || Value <= a.Source && a.Source <= SizeOfCopy }

// suits reports whether an argument can be made from a parameter of the type.
func suits(t types.Type, source Source) bool {
	switch source {
	case Length, Bytes, NullIfNone, CStrings:
		_, ok := t.Underlying().(*types.Slice)
		return ok
	case CString:
		return types.Identical(t, types.Typ[types.String])
	case Scaled:
		return isNumber(t)
	}
	return true
}

// carries reports whether a Go value is of the class of a C parameter: a number, a handle of that type, or an address.
func carries(t types.Type, param clapi.Param) bool {
	switch {
	case param.Role == clapi.Handle:
		if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
			t = pointer.Elem()
		}
		return handleNamed(t) == param.Type.Name
	case param.Type.Pointers == 0:
		return isNumber(t)
	}
	return !isNumber(t)
}

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsInteger|types.IsBoolean) != 0
}
