package lower

import (
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/analyzers/internal/binding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/source"
)

// isStandard reports whether a package is the standard library's. The error type has no package.
func isStandard(p *types.Package) bool {
	if p == nil {
		return true
	}
	first, _, _ := strings.Cut(p.Path(), "/")
	return slices.Contains(standardRoots[:], first)
}

// standardRoots leaves out the parts that have no model and no bearing on OpenCL, as a module may be named like one.
var standardRoots = [...]string{
	"bufio", "bytes", "cmp", "context", "crypto", "embed", "encoding", "errors", "flag", "fmt", "io", "log", "math", "os", "path",
	"reflect", "runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "testing", "time", "unicode", "unsafe",
}

// callStandard lowers a call of the standard library. What has no model here is code that is not seen.
func (f *function) callStandard(site *callSite, fn *types.Func) (words, bool) {
	args, path := site.common.Args, fn.Pkg().Path()
	if results := f.callForText(site, path+"."+binding.Key(fn)); results != nil {
		return results, true
	}
	switch name := fn.Name(); {
	case path == "os" && name == "Exit":
		f.call("exit", 0, f.get(args[0])...)
	case isReporter(path) && hasAnyPrefix(name, "Fatal", "Panic", "FailNow", "Skip"):
		f.show(args...)
		f.call("exit", 0, ir.K(1))
	case path == "fmt" && name == "Errorf", path == "errors" && name == "New":
		f.show(args...)
		return words{hashOf("error"), ir.K(0)}, true
	case isReporter(path) && hasAnyPrefix(name, "Print", "Fprint", "Sprint", "Log", "Error", "Warn", "Info", "Debug"):
		f.show(args...)
	case path == "runtime" && name == "KeepAlive":
		f.call(ir.IsConstant, 1, f.get(concrete(args[0]))[0]) // a use without effects
	case path == "sync" && binding.Key(fn) == "Once.Do":
		f.doOnce(site)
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

// doOnce calls a function unless the first word of its sync.Once says that this was done.
func (f *function) doOnce(site *callSite) {
	once, closure, flag := f.get(site.common.Args[0])[0], f.get(site.common.Args[1])[0], f.typeOf(types.Typ[types.Uint32])
	f.when(f.not(f.loadWord(once, flag)), func() {
		f.storeWord(once, ir.K(1), flag)
		f.invoke(site, &ir.Call{Callee: f.loadWord(closure, f.pointer)}, closure)
	}, nil)
}

// callFlag makes numeric flags inputs, and takes the default of one that names a kernel file.
func (f *function) callFlag(site *callSite, name string) (words, bool) {
	args := site.common.Args
	kind, inPlace := strings.CutSuffix(name, "Var")
	var v words
	switch kind {
	case "Parse":
		return nil, true
	case "Int", "Int64", "Uint", "Uint64":
		v = words{f.call1(ir.Input)}
	case "String":
		if fallback := args[len(args)-2]; namesKernelFile(fallback) {
			v = f.get(fallback)
		}
	}
	if v == nil {
		return nil, false
	}
	t := args[len(args)-2].Type()
	if inPlace {
		f.store(f.get(args[0])[0], v, t, "")
		return nil, true
	}
	cell := f.alloc(ir.K(f.typeOf(t).Size), f.typeOf(t), "")
	flagName := ""
	if k, ok := args[0].(*ssa.Const); ok && k.Value != nil {
		flagName = constant.StringVal(k.Value)
	}
	f.store(cell, v, t, flagName)
	return words{cell}, true
}

// accessInteger lowers the methods of a byte order, such as Uint32 and PutUint32.
func (f *function) accessInteger(site *callSite, name string) {
	verb, width, _ := strings.Cut(name, "Uint")
	bits, _ := strconv.Atoi(width)
	access := ir.Reads
	if verb == "Put" {
		access = ir.Writes
	}
	f.call(access, 0, f.get(site.common.Args[1])[0], ir.K(int64(bits/8)))
}

// read reads the elements of those values that are slices.
func (f *function) read(values ...ssa.Value) {
	for _, v := range values {
		if isSlice(v.Type()) && !isNil(v) {
			slice := f.get(v)
			f.call(ir.Reads, 0, slice[0], f.bytes(slice[1], elemOf(v.Type())))
		}
	}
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
