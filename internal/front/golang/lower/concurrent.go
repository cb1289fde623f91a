package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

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
			sent = append(sent, f.get(state.Send)...)
		}
	}
	f.havoc(sent...)
}
