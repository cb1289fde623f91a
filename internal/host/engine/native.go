package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A native is a function that the engine models itself.
type native struct {
	run func(*machine, arguments) value.Value // nil for one that ends the program
	// needsText is true if it must know which of several strings or blocks it is given.
	needsText bool
	// yields is true if a definition in the program is preferred.
	yields bool
	// waits is true if it waits for another thread.
	waits bool
}

type arguments struct {
	values []value.Value
	call   *ir.Call
}

func (a arguments) value(i int) value.Value {
	if i < len(a.values) {
		return a.values[i]
	}
	return value.Value{}
}

func (a arguments) expr(i int) sym.Expr { return a.value(i).Expr }

func (a arguments) from(i int) []value.Value { return a.values[min(i, len(a.values)):] }

func (a arguments) typeOf(i int) *ir.Type {
	if i < len(a.values) && a.call.Args[i].Type != nil {
		return a.call.Args[i].Type
	}
	return &ir.Type{}
}

func (m *machine) callNative(n *native, args arguments) (result value.Value, returns bool) {
	if n.run != nil {
		return n.run(m, args), true
	}
	if n.waits {
		return m.waitForOthers(args)
	}
	m.share(args.expr(0))
	if len(args.values) > 0 && args.value(0).Is(0) {
		m.opencl.End(m)
	}
	return value.Value{}, false
}

type nativeFunc = func(*machine, arguments) value.Value

func nativeNamed(name string) *native {
	if endsProgram(name) {
		return &native{}
	}
	if run := intrinsic(name); run != nil {
		return &native{run: run, needsText: name == ir.Format || name == ir.ReadFile}
	}
	name = strings.TrimPrefix(name, "__builtin_")
	for _, family := range [...]func(string) nativeFunc{memoryFunction, stringFunction, fileFunction} {
		if run := family(name); run != nil {
			return &native{run: run, needsText: true, yields: true}
		}
	}
	if run := threadFunction(name); run != nil {
		return run
	}
	if run := numberFunction(name); run != nil {
		return &native{run: run, yields: true}
	}
	if run := harmlessFunction(name); run != nil {
		return &native{run: run, yields: true}
	}
	return nil
}
