package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/value"
)

// A native is a function that the engine models itself.
type native struct {
	run nativeFunc // nil for one that ends the program
	// needsText is true if it must know which of several strings or blocks it is given.
	needsText bool
	// yields is true if a definition in the program is preferred.
	yields bool
	// waits is true if it waits for another thread.
	waits bool
}

type nativeFunc = func(*machine, libc.Args) value.Value

func (m *machine) callNative(n *native, args libc.Args) (result value.Value, returns bool) {
	if n.run != nil {
		return n.run(m, args), true
	}
	if n.waits {
		return m.waitForOthers(args)
	}
	m.handles.share(args.Expr(0))
	if len(args.Values) > 0 && args.Value(0).Is(0) {
		m.opencl.End(m.host)
		if args.Call.Func == "exit" && len(m.variables.statics) > 0 {
			m.exited = append(m.exited, m.state)
		}
	}
	return value.Value{}, false
}

func nativeNamed(name string) *native {
	if libc.EndsProgram(name) {
		return &native{}
	}
	if run := intrinsic(name); run != nil {
		return &native{run: run}
	}
	if model, needsText := libc.Intrinsic(name); model != nil {
		return &native{run: inLibrary(model), needsText: needsText}
	}
	name = strings.TrimPrefix(name, "__builtin_")
	if model, needsText := libc.Lookup(name); model != nil {
		return &native{run: inLibrary(model), needsText: needsText, yields: true}
	}
	return threadFunction(name)
}

func inLibrary(model libc.Model) nativeFunc {
	return func(m *machine, args libc.Args) value.Value { return model(m.libc, args) }
}
