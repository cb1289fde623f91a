package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// An evaluator walks the tree, and hands the work to the other parts.
type evaluator struct {
	kernel     *Kernel
	candidates *candidateData // may be nil
	scratch    *scratch
	budget     *budget
	batch      *batch
	alu        *alu
	objects    *objectTable
	memory     *memoryAccess
	bounds     *boundsChecker
	barriers   *barrierChecker
	undef      *undefTracker
	ranges     *dataRanges
	boundaries *boundaryFinder
	registers  *registerFile
	havoc      *havocker
	branches   *brancher
	loops      *loopRunner
	builtins   *builtins
	numbers    *arithmeticChecker
}

// invoke runs a function in the active lanes, and returns its result.
func (ev *evaluator) invoke(f *tree.Func, args []value) value {
	callee := ev.registers.frames[f]
	if callee == nil {
		callee = &frame{registers: make([]register, len(f.Vars))}
		ev.registers.frames[f] = callee
	}
	if callee.running {
		panic(halt("it is recursive"))
	}
	outer, outerDeps, entered := ev.registers.frame, ev.batch.deps, ev.batch.active
	ev.registers.frame, ev.batch.deps, callee.running = callee, ev.batch.deps.enter(), true
	ev.batch.deps.inLoop = outerDeps.inLoop
	for i, param := range f.Params[:min(len(f.Params), len(args))] {
		ev.define(param, args[i])
	}
	ev.registers.set(&callee.result, ev.alu.filled(f.Result, ev.alu.constant(0, 0)))
	ev.block(f.Body)
	ev.markNoResult(f, callee.result.value)

	decided := ev.batch.deps.function.all
	ev.havoc.taintChanges(f.Body, decided)
	ev.batch.resume(entered, returned)
	ev.registers.frame, ev.batch.deps, callee.running = outer, outerDeps, false
	result := ev.alu.detach(callee.result.value)
	for i := range result {
		result[i].taint |= decided.selection()
	}
	return result
}

// unseen accounts for a call of code that is not known, and returns its result.
func (ev *evaluator) unseen(call tree.Expr, operands []tree.Expr, inert bool) value {
	taint := unknown
	for _, operand := range operands {
		if _, isObject := tree.Object(operand); isObject {
			taint |= ev.peek(operand)
		} else {
			taint |= ev.eval(operand).taint()
		}
	}
	if !inert {
		taint |= anyID // it may ask for an id
		ev.havoc.taintChanges(call, taint)
		if ev.kernel.effects(call).synchronises {
			ev.barriers.maybeBarrier()
		}
	}
	return ev.alu.filled(call.Type(), ev.alu.constant(1, taint))
}
