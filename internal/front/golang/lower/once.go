package lower

import (
	"go/types"

	"github.com/cllint/cllint/internal/host/ir"
)

// doOnce calls a function unless the first word of its sync.Once says that this was done.
func (f *function) doOnce(site *callSite) {
	once, closure, flag := f.get(site.common.Args[0])[0], f.get(site.common.Args[1])[0], f.typeOf(types.Typ[types.Uint32])
	f.when(f.not(f.loadWord(once, flag)), func() {
		f.storeWord(once, ir.K(1), flag)
		f.mayLock()
		f.invoke(site, &ir.Call{Callee: f.loadWord(closure, f.pointer)}, closure)
		f.call(ir.Unlock, 0, ir.K(0))
	}, nil)
}

// wrapOnce lowers sync.OnceFunc, OnceValue and OnceValues. The closure that it makes holds its
// code, then the user's function until that has been called, and then that function's results.
func (f *function) wrapOnce(site *callSite) words {
	wrapped := site.common.Args[0]
	results := wrapped.Type().Underlying().(*types.Signature).Results()
	offsets, size := make([]int64, results.Len()), 2*f.word
	for i := range offsets {
		offsets[i] = size
		size += f.typeOf(results.At(i).Type()).Size
	}
	code := f.library("sync.Once"+results.String(), "sync.Once", func(b *builder) { b.onceBody(results, offsets) })
	object := f.alloc(ir.K(size), f.pointer, "")
	f.storeWord(object, f.compute(ir.Instr{Op: ir.FuncAddr, Name: code}), f.pointer)
	f.storeWord(f.offset(object, f.word), f.get(wrapped)[0], f.pointer)
	return words{object}
}

func (b *builder) onceBody(results *types.Tuple, offsets []int64) {
	wanted := map[int]ir.Operand{}
	for i := range offsets {
		if inMemory(results.At(i).Type()) {
			wanted[i] = b.param("", b.pointer)[0]
		}
	}
	object := b.param("", b.pointer)[0]
	pending := b.loadWord(b.offset(object, b.word), b.pointer)
	b.when(pending, func() {
		b.storeWord(b.offset(object, b.word), ir.K(0), b.pointer)
		for i, result := range b.callClosure(pending, results) {
			b.store(b.offset(object, offsets[i]), result, results.At(i).Type(), "")
		}
	}, nil)
	var returned words
	for i, offset := range offsets {
		t := results.At(i).Type()
		kept := b.load(b.offset(object, offset), t, "")
		if isError(t) {
			// Later callers test it again by design, which must not look like the test of a stale status.
			b.store(b.offset(object, offset), b.unknown(t), t, "")
		}
		if address, ok := wanted[i]; ok {
			b.store(address, kept, t, "")
		} else {
			returned = append(returned, kept...)
		}
	}
	b.ret(returned...)
}

// callClosure calls a function value that has no parameters, and returns each of its results.
func (b *builder) callClosure(closure ir.Operand, results *types.Tuple) []words {
	call, values := &ir.Call{Callee: b.loadWord(closure, b.pointer)}, make([]words, results.Len())
	for i := range values {
		t := results.At(i).Type()
		if inMemory(t) {
			values[i] = b.zero(t)
			call.Args = append(call.Args, ir.Arg{Value: values[i][0], Type: b.words(t)[0]})
			continue
		}
		values[i] = b.regs(len(b.words(t)))
		for j, word := range b.words(t) {
			call.Results = append(call.Results, ir.Result{Reg: values[i][j].Reg, Type: word})
		}
	}
	call.Args = append(call.Args, ir.Arg{Value: closure, Type: b.pointer})
	b.emit(ir.Instr{Op: ir.Invoke, Call: call})
	return values
}
