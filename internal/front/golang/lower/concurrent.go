package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// goStatement starts a thread in the run that follows threads. In any other, the goroutine is code that is not seen.
func (f *function) goStatement(instr *ssa.Go) {
	common := instr.Common()
	_, builtin := common.Value.(*ssa.Builtin)
	if callee := common.StaticCallee(); builtin || common != deferredCall(instr) || callee != nil && callee.Pkg != f.built && !hasBody(callee) {
		f.goroutine(instr)
		return
	}
	site := f.newCallSite(common, nil)
	call, last := f.callWithArguments(site)
	args := words{call.Callee}
	if call.Func != "" {
		args[0] = f.compute(ir.Instr{Op: ir.FuncAddr, Name: call.Func})
	}
	for _, arg := range call.Args {
		args = append(args, arg.Value)
	}
	for result := range site.resultType().Variables() {
		if inMemory(result.Type()) {
			args = append(args, f.zero(result.Type())...)
		}
	}
	f.when(f.not(f.call1(ir.Spawn, append(args, last...)...)), func() { f.goroutine(instr) }, nil)
}

// isGroupStart reports whether a method runs the function that it is given in a new goroutine.
func isGroupStart(fn *ssa.Function) bool {
	return fn.Name() == "Go" && (fn.String() == "(*sync.WaitGroup).Go" || fn.String() == "(*golang.org/x/sync/errgroup.Group).Go")
}

// unlessSpawned makes a call without results, except in the run that follows threads, where a thread stands for it.
func (f *function) unlessSpawned(site *callSite, spawn ...ir.Operand) words {
	f.when(f.not(f.call1(ir.Spawn, spawn...)), func() {
		call, last := f.callWithArguments(site)
		f.invoke(site, call, last...)
	}, nil)
	return nil
}

// mayLock stands for an order among goroutines that is not followed, as when a channel serves as a lock.
func (f *function) mayLock() { f.call(ir.Lock, 0, ir.K(0)) }

// goroutine hands over everything that a call made at an unknown time can reach.
// The callee is analysed as an entry point of its own.
func (f *function) goroutine(instr ssa.CallInstruction) {
	call := deferredCall(instr)
	var reached words
	for _, v := range operands(call) {
		if closure, ok := v.(*ssa.MakeClosure); ok {
			// Its address would let the engine take the closure for one that is called.
			for _, captured := range closure.Bindings {
				reached = append(reached, f.get(captured)...)
			}
			continue
		}
		reached = append(reached, f.get(v)...)
	}
	if callee := call.StaticCallee(); callee != nil {
		if name := f.funcName(callee); f.Dependency {
			f.compute(ir.Instr{Op: ir.FuncAddr, Name: name}) // shows that the user's call leads there
		}
		for _, global := range globalsOf(callee, map[*ssa.Function]bool{}) {
			reached = append(reached, f.globalAddress(global))
		}
	}
	f.havoc(reached...)
}

// globalsOf returns the variables of its own package that a function, or one that it names, mentions.
func globalsOf(fn *ssa.Function, seen map[*ssa.Function]bool) []*ssa.Global {
	if seen[fn] || !hasBody(fn) {
		return nil
	}
	seen[fn] = true
	var globals []*ssa.Global
	for instr := range instructions(fn) {
		for _, operand := range instr.Operands(nil) {
			switch v := (*operand).(type) {
			case *ssa.Global:
				if v.Pkg == fn.Pkg && !is(elemOf(v.Type()), types.IsString) && !isCgoName(v.Name()) {
					globals = append(globals, v)
				}
			case *ssa.Function:
				globals = append(globals, globalsOf(v, seen)...)
			}
		}
	}
	return globals
}

func (f *function) selects(v *ssa.Select) {
	var sent words
	for _, state := range v.States {
		if state.Send != nil {
			f.mayLock()
			sent = append(sent, f.get(state.Send)...)
		}
	}
	f.havoc(sent...)
}
