package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// callObjects lowers a call of jgillich/go-opencl or of a relative.
func (f *function) callObjects(site *callSite, fn *types.Func) (words, bool) {
	call, ok := binding.Lookup(fn)
	args := site.common.Args
	if !ok {
		if binding.IsGetter(fn) {
			return f.unknown(site.resultType()), true
		}
		return nil, false
	}
	switch call.Form {
	case binding.AnyArg:
		if value, ok := args[2].(*ssa.MakeInterface); ok {
			return f.setArg(site, fn, f.arguments(site, 1, args[1])[0], 2, value.X), true
		}
	case binding.AllArgs:
		if values, ok := variadics(args[1]); ok && len(values) > 0 {
			return f.setArgs(site, fn, values), true
		}
	case binding.Single:
		f.noteTransfer(site, clapi.Lookup(call.API))
	}
	return nil, false
}

// setArgs gives each argument of SetArgs a call of its own. The error of the last stands for all.
func (f *function) setArgs(site *callSite, fn *types.Func, values []ssa.Value) (err words) {
	for i, v := range values {
		err = f.setArg(site, fn, ir.Arg{Value: ir.K(int64(i)), Type: f.integer}, i+1, concrete(v))
	}
	return err
}

// setArg sets a kernel's argument to a value whose type is known here, unless that is an interface.
func (f *function) setArg(site *callSite, fn *types.Func, index ir.Arg, position int, v ssa.Value) words {
	args := append(f.arguments(site, 0, site.common.Args[0]), index)
	return f.invoke(site, &ir.Call{Func: f.setter(fn, v.Type()), Args: append(args, f.arguments(site, position, v)...)})
}

// bindingFunc returns the name of the model of a function of the Objects family, if it is one.
func (p *pkg) bindingFunc(fn *ssa.Function) (string, bool) {
	object := declared(fn)
	if object == nil || binding.FamilyOf(object.Pkg()) != binding.Objects {
		return "", false
	}
	call, ok := binding.Lookup(object)
	switch {
	case !ok:
		return "", false
	case call.Form == binding.AnyArg:
		return p.setter(object, binding.Params(object)[2].Type()), true
	}
	var params []types.Type
	for _, param := range binding.Params(object) {
		params = append(params, param.Type())
	}
	return p.model(object.FullName(), object, params, func(w *wrapper) { w.write(call) }), true
}

// setter returns the model of SetArg for values of a type. It is shown as fn, which is SetArg or SetArgs.
func (p *pkg) setter(fn *types.Func, t types.Type) string {
	params := []types.Type{binding.Params(fn)[0].Type(), types.Typ[types.Int], t}
	return p.model(fn.FullName()+"["+typeID(t)+"]", fn, params, func(w *wrapper) {
		accepted := slices.ContainsFunc(binding.ArgTypes(fn.Pkg()), func(a types.Type) bool { return types.Identical(a, t) })
		switch _, named := types.Unalias(t).(*types.Named); {
		case types.IsInterface(t):
			w.switchOnType()
		case !accepted:
			w.rejectArgument(typeName(t))
		case named:
			w.single(binding.SetLocal())
		default:
			w.single(binding.SetValue())
		}
	})
}

// switchOnType is the body of SetArg. It never splits the path: a type that is not certain is unknown.
func (w *wrapper) switchOnType() {
	boxed, candidates := w.params[2], binding.ArgTypes(w.object.Pkg())
	for kind := types.Bool; kind <= types.Float64; kind++ {
		if !slices.Contains(candidates, types.Type(types.Typ[kind])) {
			candidates = append(candidates, types.Typ[kind])
		}
	}
	for _, t := range candidates {
		w.when(w.holds(ir.Eq, boxed[0], w.tag(t)), func() {
			w.ret(w.call(w.setter(w.object, t), 2, w.params[0][0], w.params[1][0], boxed[1])...)
		}, nil)
	}
	w.when(w.call1(ir.IsConstant, boxed[0]), func() { w.rejectArgument("") }, nil)
	w.call(ir.Escape, 0, boxed[1])
	w.single(binding.SetUnknown())
}

// rejectArgument tells the rules of a type that SetArg refuses, and goes on as if it had not.
func (w *wrapper) rejectArgument(typeName string) {
	w.event(ir.RejectedArgument, w.params[1][0], w.literal(source.Text{Bytes: typeName}))
	w.single(binding.SetUnknown())
}

// setAll is the body of SetArgs.
func (w *wrapper) setAll() {
	values, elem := w.params[1], elemOf(w.paramTypes[1])
	err := w.variable(ir.K(0), ir.K(0))
	w.each(values[1], func(i ir.Operand) {
		boxed := w.load(w.element(values[0], i, elem), elem, "")
		w.move(err, w.call(w.setter(w.object, elem), 2, w.params[0][0], i, boxed[0], boxed[1]))
	})
	w.ret(err...)
}
