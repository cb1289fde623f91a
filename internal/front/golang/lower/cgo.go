package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// cgo rewrites a call of C into a closure that evaluates the arguments into
// temporaries, checks its pointers and calls a stub. The closure is lowered in
// place and the temporaries are seen through, which leaves the call as written.

// The prefixes that cgo gives to the names of C.
var (
	stubPrefixes = []string{"_Cfunc_", "_C2func_"}
	cgoPrefixes  = append([]string{"_Ctype_", "_Ciconst_", "_Cfconst_", "_Csconst_", "_Cvar_", "_Cmacro_"}, stubPrefixes...)
)

// isCgoName reports whether cgo made up a name.
func isCgoName(name string) bool {
	return strings.HasPrefix(name, "_cgo") || strings.HasPrefix(name, "_Cgo") || demangle(name) != name && token.IsIdentifier(name)
}

// IsUsersGoFile reports whether a path names Go source other than what cgo writes from nothing.
func IsUsersGoFile(path string) bool {
	return filepath.Ext(path) == ".go" && !strings.HasPrefix(filepath.Base(path), "_cgo_")
}

// isPointerCheck reports whether a call is cgo's check of an argument.
func isPointerCheck(call *ssa.CallCommon) bool {
	callee := call.StaticCallee()
	return callee != nil && callee.Name() == "_cgoCheckPointer"
}

// cFunction returns the C function behind a stub of cgo, or "".
func cFunction(stub string) string {
	for _, prefix := range stubPrefixes {
		if name, ok := strings.CutPrefix(stub, prefix); ok {
			return name
		}
	}
	return ""
}

func callsC(call *ssa.CallCommon) bool {
	callee := call.StaticCallee()
	return callee != nil && cFunction(callee.Name()) != ""
}

// demangle writes cgo's names as the user does.
func demangle(text string) string {
	if strings.Contains(text, "_C") {
		for _, prefix := range cgoPrefixes {
			text = strings.ReplaceAll(text, prefix, "C.")
		}
	}
	return text
}

// targetVersion returns the CL_TARGET_OPENCL_VERSION that a preamble defines, or 0.
func targetVersion(files []*ast.File) int {
	for _, file := range files {
		for _, group := range file.Comments {
			if _, rest, found := strings.Cut(group.Text(), "CL_TARGET_OPENCL_VERSION"); found {
				var version int
				if _, err := fmt.Sscanf(strings.TrimLeft(rest, "= \t"), "%d", &version); err == nil {
					return version
				}
			}
		}
	}
	return 0
}

// isCgoClosure reports whether cgo wrote a function literal. The inner one of a deferred call counts.
func isCgoClosure(fn *ssa.Function) bool {
	if fn == nil || fn.Parent() == nil {
		return false
	}
	if len(fn.FreeVars) > 0 && isCgoName(fn.FreeVars[0].Name()) {
		return true
	}
	return slices.ContainsFunc(fn.Blocks[0].Instrs, isCgoTemporary) ||
		slices.ContainsFunc(fn.Locals, func(cell *ssa.Alloc) bool { return isCgoTemporary(cell) })
}

func isCgoTemporary(instr ssa.Instruction) bool {
	cell, ok := instr.(*ssa.Alloc)
	return ok && strings.HasPrefix(cell.Comment, "_cgo")
}

// cgoExit returns the instruction with which a closure of cgo has its arguments
// ready: the call of the stub or, for a deferred call, the making of the inner closure.
func cgoExit(fn *ssa.Function) (exit ssa.Instruction, stub *ssa.Call) {
	for instr := range instructions(fn) {
		switch instr := instr.(type) {
		case *ssa.Call:
			if callsC(instr.Common()) && len(instr.Call.Args) > 0 && readsTemporary(instr.Call.Args[0]) {
				return instr, instr
			}
		case *ssa.MakeClosure:
			if inner := instr.Fn.(*ssa.Function); isCgoName(inner.FreeVars[0].Name()) {
				_, stub = cgoExit(inner)
				return instr, stub
			}
		}
	}
	return nil, nil
}

func readsTemporary(v ssa.Value) bool {
	if change, ok := v.(*ssa.ChangeType); ok {
		v = change.X
	}
	load, ok := v.(*ssa.UnOp)
	return ok && temporaryBehind(load.X) != nil
}

func temporaryBehind(address ssa.Value) *ssa.Alloc {
	if cell, ok := resolve(address).(*ssa.Alloc); ok && isCgoTemporary(cell) {
		return cell
	}
	return nil
}

// resolve sees through what cgo adds, plain parameters, and changes of type that keep the value.
func resolve(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FreeVar:
		if fn := v.Parent(); isCgoClosure(fn) {
			return resolve(closureSite(fn).Bindings[slices.Index(fn.FreeVars, v)])
		}
	case *ssa.ChangeType:
		return resolve(v.X)
	case *ssa.UnOp:
		if cell := temporaryBehind(v.X); v.Op == token.MUL && cell != nil && onlyStore(cell) != nil {
			return resolve(onlyStore(cell).Val)
		}
		if cell, ok := v.X.(*ssa.Alloc); ok && isPlainParameter(cell) {
			return onlyStore(cell).Val
		}
	}
	return v
}

// onlyChecked reports whether a value is computed for cgo's pointer check alone.
func onlyChecked(v ssa.Value) bool {
	uses := *v.Referrers()
	if len(uses) != 1 {
		return false
	}
	switch use := uses[0].(type) {
	case *ssa.MakeInterface:
		return onlyChecked(use)
	case *ssa.Call:
		return isPointerCheck(use.Common())
	}
	return false
}

// evaluateCgoArguments lowers a closure of cgo in place, up to its exit, and returns its call of the stub.
func (f *function) evaluateCgoArguments(closure *ssa.Function) *ssa.Call {
	exit, stub := cgoExit(closure)
	f.body(closure, exit)
	return stub
}

// callC lowers a call of a C function.
func (f *function) callC(site *callSite, name string) words {
	args := site.common.Args
	switch name {
	case "CString", "CBytes":
		return words{f.copyText(f.get(args[0]))}
	case "GoString":
		return f.measured(f.format("%s", f.get(args[0])[0]))
	case "GoStringN", "GoBytes":
		text := words{f.get(args[0])[0], f.get(args[1])[0]}
		return words{f.copyText(text), text[1], text[1]}[:len(f.words(site.resultType()))]
	case "_CMalloc":
		name = "malloc"
	}
	call := &ir.Call{Func: name, Args: f.allArguments(site)}
	if api := clapi.Lookup(name); api != nil {
		f.noteTransfer(site, api)
	}
	results := f.invoke(site, call)
	// C takes the address for a struct that it returns as its first argument. cgo shows void as an empty array.
	if t := site.resultType(); t.Len() > 0 && inMemory(t.At(0).Type()) && f.typeOf(t.At(0).Type()).Size > 0 {
		last := len(call.Args) - 1
		call.Args = append([]ir.Arg{call.Args[last]}, call.Args[:last]...)
	}
	return results
}

// cVariable returns the address of a variable of C, if load is how cgo gets at one.
func (f *function) cVariable(load *ssa.UnOp) (ir.Operand, bool) {
	global, ok := load.X.(*ssa.Global)
	if !ok || !strings.HasPrefix(global.Name(), "_Cvar_") {
		return ir.Operand{}, false
	}
	name := strings.TrimPrefix(global.Name(), "_Cvar_")
	if slices.ContainsFunc(*load.Referrers(), func(use ssa.Instruction) bool { _, reads := use.(*ssa.UnOp); return !reads }) {
		f.ChangedC = append(f.ChangedC, name)
	}
	return f.compute(ir.Instr{Op: ir.GlobalAddr, Name: name, Type: f.typeOf(elemOf(load.Type()))}), true
}
