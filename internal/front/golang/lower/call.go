package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
	"golang.org/x/tools/go/ssa"
)

// A callSite is a call with what the user wrote for it.
type callSite struct {
	common *ssa.CallCommon
	expr   *ast.CallExpr // nil for a call that SSA made up
	// result is the instruction that stands for the results, or nil if nothing can use them.
	result *ssa.Call
}

func (f *function) newCallSite(common *ssa.CallCommon, result *ssa.Call) *callSite {
	site := &callSite{common: common, result: result}
	if site.expr, _ = f.exprs[common.Pos()].(*ast.CallExpr); site.expr != nil {
		f.at = f.spanOf(site.expr)
	}
	return site
}

func (s *callSite) resultType() *types.Tuple { return s.common.Signature().Results() }

// uses reports whether the program does anything with result i.
func (s *callSite) uses(i int) bool {
	return s.result != nil && slices.ContainsFunc(*s.result.Referrers(), func(use ssa.Instruction) bool {
		part, ok := use.(*ssa.Extract)
		return !ok || part.Index == i && len(*part.Referrers()) > 0
	})
}

// written returns the expression for argument i, counting a receiver as 0, or nil.
func (f *function) written(site *callSite, i int) ast.Expr {
	if site.expr == nil {
		return nil
	}
	if selector, ok := ast.Unparen(site.expr.Fun).(*ast.SelectorExpr); ok && !site.common.IsInvoke() {
		if selection := f.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			if i == 0 {
				return selector.X
			}
			i--
		}
	}
	if i >= len(site.expr.Args) {
		return nil
	}
	if _, spread := f.info.TypeOf(site.expr.Args[0]).(*types.Tuple); spread {
		return nil
	}
	return site.expr.Args[i]
}

// arguments returns an argument for each word of v, which is written as argument i.
func (f *function) arguments(site *callSite, i int, v ssa.Value) []ir.Arg {
	var args []ir.Arg
	kinds := f.words(v.Type())
	for j, operand := range f.get(v) {
		args = append(args, ir.Arg{Value: operand, Type: kinds[j], ReadOnly: is(v.Type(), types.IsString)})
	}
	if isNil(v) && isSlice(v.Type()) {
		args[1].Type, args[2].Type = f.pointer, f.pointer // so that no 0 is taken to be spelled "nil"
	}
	e := f.written(site, i)
	if e == nil {
		return args
	}
	plain := f.uncast(e)
	span, exact := f.argumentSpan(site.expr, e)
	for j := range args {
		args[j].Text, args[j].Span, args[j].Form = f.spelling(plain), span, formOf(plain)
	}
	if isSlice(v.Type()) {
		args[1].Text, args[2].Text = "len("+args[0].Text+")", "cap("+args[0].Text+")"
	}
	if len(args) == 1 && !inMemory(v.Type()) {
		args[0].Editable = exact
		_, args[0].Compound = f.original(e).(*ast.BinaryExpr)
		if t := f.info.TypeOf(plain); plain != f.original(e) && !is(t, types.IsUntyped) && !isGeneric(f.src) {
			args[0].Type = f.words(t)[0]
		}
	}
	return args
}

func (f *function) allArguments(site *callSite) []ir.Arg {
	var args []ir.Arg
	for i, v := range site.common.Args {
		args = append(args, f.arguments(site, i, v)...)
	}
	return args
}

func (f *function) callValue(call *ssa.Call) words {
	if callee := call.Common().StaticCallee(); isCgoClosure(callee) {
		exit, _ := cgoExit(callee)
		stub := f.evaluateCgoArguments(callee)
		if exit != stub {
			return nil // the call itself is deferred
		}
		return f.makeCall(f.newCallSite(stub.Common(), call))
	}
	return f.makeCall(f.newCallSite(call.Common(), call))
}

// makeCall returns the words of all results.
func (f *function) makeCall(site *callSite) words {
	common := site.common
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return f.builtin(site, builtin.Name())
	}
	callee := common.StaticCallee()
	if callee != nil {
		if results, ok := f.callKnown(site, callee); ok {
			return results
		}
	}
	if common.IsInvoke() {
		if results, ok := f.callKnownMethod(site); ok {
			return results
		}
	}
	if callee != nil && isGroupStart(callee) {
		closure := f.get(common.Args[1])[0]
		return f.unlessSpawned(site, f.loadWord(closure, f.pointer), closure)
	}
	call, last := f.callWithArguments(site)
	return f.invoke(site, call, last...)
}

// callWithArguments returns a call with its declared arguments, and what a closure is passed after all others.
func (f *function) callWithArguments(site *callSite) (call *ir.Call, last words) {
	call, common, callee := new(ir.Call), site.common, site.common.StaticCallee()
	switch closure, _ := common.Value.(*ssa.MakeClosure); {
	case common.IsInvoke():
		receiver := f.get(common.Value)
		call.Callee, call.Args = f.method(receiver, common.Method), []ir.Arg{{Value: receiver[1], Type: f.pointer}}
	case calledOnTheSpot(closure):
		call.Func = f.funcName(callee)
		for _, captured := range closure.Bindings {
			last = append(last, f.get(captured)...)
		}
	case callee != nil && closure == nil:
		call.Func = f.funcName(callee)
	default:
		last = f.get(common.Value)
		call.Callee = f.loadWord(last[0], f.pointer)
	}
	call.Args = append(call.Args, f.allArguments(site)...)
	return call, last
}

// callKnown lowers a call for which there is a model in place of a body.
func (f *function) callKnown(site *callSite, callee *ssa.Function) (words, bool) {
	if name := cFunction(callee.Name()); name != "" {
		return f.callC(site, name), true
	}
	if isCgoName(callee.Name()) || f.initialisesLibrary(callee) {
		return f.unknown(site.resultType()), true
	}
	object := declared(callee)
	if object == nil {
		return nil, false
	}
	if results, ok := f.callAsset(site, object); ok {
		return results, true
	}
	switch {
	case object.Pkg() == nil || object.Pkg() == f.own:
		return nil, false
	case binding.FamilyOf(object.Pkg()) == binding.Objects:
		return f.callObjects(site, object)
	case binding.FamilyOf(object.Pkg()) == binding.Direct:
		return f.callDirect(site, object)
	case isStandard(object.Pkg()):
		return f.callStandard(site, object)
	}
	return f.callMust(site, callee)
}

// callKnownMethod is callKnown for a method of an interface.
func (f *function) callKnownMethod(site *callSite) (words, bool) {
	receiver, method := site.common.Value, site.common.Method
	switch t := reflected(receiver); {
	case t != nil && method.Name() == "Size":
		return words{f.sizeof(f.typeOf(t))}, true
	case t != nil: // a reflect.Type leads to none of the program's memory
	case isDescription(method):
		f.show(receiver)
	default:
		return nil, false
	}
	return f.unknown(site.resultType()), true
}

// initialisesLibrary reports whether a function is the initialiser of a binding or of a standard package.
func (f *function) initialisesLibrary(fn *ssa.Function) bool {
	return fn.Name() == "init" && fn.Pkg != nil && fn.Pkg != f.built && (isStandard(fn.Pkg.Pkg) || IsBinding(fn.Pkg.Pkg))
}

// invoke emits a call whose declared arguments are in place, and adds its results.
func (f *function) invoke(site *callSite, call *ir.Call, last ...ir.Operand) words {
	var results words
	for i := range site.resultType().Len() {
		t := site.resultType().At(i).Type()
		if inMemory(t) {
			results = append(results, f.zero(t)...)
			call.Args = append(call.Args, ir.Arg{Value: results[len(results)-1], Type: f.words(t)[0]})
			continue
		}
		for _, word := range f.words(t) {
			var result ir.Operand
			if site.uses(i) {
				result = f.reg()
			}
			results, call.Results = append(results, result), append(call.Results, ir.Result{Reg: result.Reg, Type: word})
		}
	}
	for _, operand := range last {
		call.Args = append(call.Args, ir.Arg{Value: operand, Type: f.pointer})
	}
	if site.expr != nil {
		call.NameSpan = f.nameSpan(site.expr)
	}
	f.emit(ir.Instr{Op: ir.Invoke, Call: call})
	return results
}
