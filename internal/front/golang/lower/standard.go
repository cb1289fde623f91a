package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/binding"
	"github.com/cllint/cllint/internal/host/ir"
)

// isStandard reports whether a package is the standard library's. The error type has no package.
func isStandard(p *types.Package) bool { return p == nil || IsStandardPath(p.Path()) }

// IsStandardPath reports whether an import path lies under one of the standardRoots.
func IsStandardPath(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots[:], first)
}

// standardRoots leaves out the parts that have no model and no bearing on OpenCL, as a module may be named like one.
var standardRoots = [...]string{
	"bufio", "bytes", "cmp", "context", "crypto", "embed", "encoding", "errors", "flag", "fmt", "hash", "image", "io", "log", "math",
	"os", "path", "reflect", "runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "testing", "time", "unicode", "unsafe",
}

// callStandard lowers a call of the standard library. What has no model here is code that is not seen.
func (f *function) callStandard(site *callSite, fn *types.Func) (words, bool) {
	path := fn.Pkg().Path()
	if path == "image" || strings.HasPrefix(path, "image/") {
		return f.callImage(site, fn)
	}
	for _, model := range []func(*callSite, string) (words, bool){f.callForText, f.callStream, f.callOnElements, f.callForSize} {
		if results, ok := model(site, path+"."+binding.Key(fn)); ok {
			return results, true
		}
	}
	return f.callForEffect(site, fn)
}

// reflected returns the type that a value stands for, if it is written as reflect.TypeOf(x) with any number of Elem().
func reflected(v ssa.Value) types.Type {
	call, ok := v.(*ssa.Call)
	if !ok {
		return nil
	}
	if call.Call.IsInvoke() {
		if outer := reflected(call.Call.Value); outer != nil && call.Call.Method.Name() == "Elem" {
			return elemOf(outer)
		}
	} else if callee := call.Call.StaticCallee(); callee != nil && callee.String() == "reflect.TypeOf" {
		if t := concrete(call.Call.Args[0]).Type(); !types.IsInterface(t) {
			return t
		}
	}
	return nil
}

// callForSize lowers the functions with which programs work out their sizes.
func (f *function) callForSize(site *callSite, name string) (words, bool) {
	switch name {
	case "encoding/binary.Size":
		if v := concrete(site.common.Args[0]); isSlice(v.Type()) && is(elemOf(v.Type()), types.IsNumeric) {
			return words{f.bytes(f.get(v)[lengthWord], elemOf(v.Type()))}, true
		}
	case "math.Ceil", "math.Floor", "math.Sqrt", "math.Log2", "math.Pow":
		inC := strings.ToLower(strings.TrimPrefix(name, "math."))
		return f.invoke(site, &ir.Call{Func: inC, Args: f.allArguments(site)}), true
	}
	return nil, false
}

// callForEffect lowers the calls that end the program, report, take input or do nothing that matters.
func (f *function) callForEffect(site *callSite, fn *types.Func) (words, bool) {
	args, path := site.common.Args, fn.Pkg().Path()
	switch name := fn.Name(); {
	case path == "os" && name == "Exit":
		f.call("exit", 0, f.get(args[0])...)
	case isReporter(path) && hasAnyPrefix(name, "Fatal", "Panic", "FailNow", "Skip"):
		f.show(args...)
		f.call("exit", 0, ir.K(1))
	case path == "fmt" && name == "Errorf", path == "errors" && name == "New":
		f.show(args...)
		return words{hashOf("error"), ir.K(0)}, true
	case isReporter(path) && hasAnyPrefix(name, "Print", "Sprint", "Log", "Error", "Warn", "Info", "Debug"):
		f.show(args...)
	case path == "reflect" && name == "TypeOf":
	case path == "runtime" && name == "KeepAlive":
		f.call(ir.IsConstant, 1, f.get(concrete(args[0]))[0]) // a use without effects
	case path == "runtime" && name == "SetFinalizer":
		// It runs when the object is out of reach, and a handle on the heap is never taken for lost.
		f.get(concrete(args[1]))
	case path == "sync" && binding.Key(fn) == "Once.Do":
		f.doOnce(site)
	case path == "sync" && hasAnyPrefix(name, "OnceFunc", "OnceValue"):
		return f.wrapOnce(site), true
	case path == "flag" && fn.Signature().Recv() == nil:
		return f.callFlag(site, name)
	case path == "strconv" && (name == "Atoi" || name == "ParseInt" || name == "ParseUint"):
		return words{f.call1(ir.Input), f.unknownWord(), ir.K(0)}, true
	case path == "encoding/binary" && strings.Contains(name, "Uint") && fn.Signature().Recv() != nil && !strings.HasPrefix(name, "Append"):
		f.accessInteger(site, name)
	case isPure(path, fn):
		f.read(args...)
	default:
		return nil, false
	}
	return f.unknown(site.resultType()), true
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func isReporter(path string) bool {
	return path == "fmt" || path == "log" || path == "log/slog" || path == "testing"
}

// isPure reports whether a function at most reads its arguments, and waits for no goroutine.
func isPure(path string, fn *types.Func) bool {
	switch path {
	case "math", "math/bits", "path", "unicode":
		return true
	case "time":
		return fn.Name() != "AfterFunc" && fn.Name() != "Sleep"
	case "strings", "strconv":
		return fn.Signature().Recv() == nil && !strings.HasPrefix(fn.Name(), "Append")
	case "bytes", "slices":
		return fn.Name() == "Equal" || fn.Name() == "Compare"
	case "math/rand", "math/rand/v2":
		return fn.Name() != "Read" && fn.Name() != "Shuffle"
	case "runtime":
		return hasAnyPrefix(fn.Name(), "Num", "GC", "LockOSThread", "UnlockOSThread")
	}
	return false
}

// show prints values: slices are read, and statuses and handles count as seen by the user.
func (f *function) show(values ...ssa.Value) {
	for _, v := range values {
		v = concrete(v)
		if listed, ok := variadics(v); ok {
			f.show(listed...)
			continue
		}
		_, fixed := v.(*ssa.Const)
		switch t := v.Type(); {
		case fixed || inMemory(t) || is(t, types.IsString|types.IsFloat):
		case isSlice(t) && types.IsInterface(elemOf(t)):
			f.call(ir.Escape, 0, f.get(v)[0])
		case isSlice(t):
			f.read(v)
		default:
			f.call("printf", 0, append(words{f.literal(source.Text{Bytes: "%p %p"})}, f.get(v)...)...)
		}
	}
}
