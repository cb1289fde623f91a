package lower

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// A function is the state of lowering one SSA function.
type function struct {
	*builder
	src    *ssa.Function
	values map[ssa.Value]words
	blocks map[*ssa.BasicBlock]int32
	// results holds, for each result that stays in memory, where the caller wants it.
	results map[int]ir.Operand
	defers  []*deferred
	// sameCell maps the copies of a loop's variable, of which each round has its own, to the first.
	sameCell map[ssa.Value]ssa.Value
	lastUses map[ssa.Instruction][]int32 // the locals that are dead after an instruction
	deadIn   map[*ssa.BasicBlock][]int32 // and those that are dead from the start of a block
	shadows  map[ssa.Value]ir.Operand    // see addShadow
}

func (p *pkg) newFunction(fn *ssa.Function, out *ir.Func) *function {
	return &function{
		builder:  p.newBuilder(out),
		src:      fn,
		values:   map[ssa.Value]words{},
		blocks:   map[*ssa.BasicBlock]int32{},
		results:  map[int]ir.Operand{},
		sameCell: map[ssa.Value]ssa.Value{},
		lastUses: map[ssa.Instruction][]int32{},
		deadIn:   map[*ssa.BasicBlock][]int32{},
		shadows:  map[ssa.Value]ir.Operand{},
	}
}

// lowerFunction lays the parameters out as: the declared ones, the addresses for
// results in memory, and then the free variables or the closure that holds them.
func (p *pkg) lowerFunction(fn *ssa.Function) *ir.Func {
	name, _, _ := strings.Cut(fn.Name(), "[")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "$bound"), "$thunk") // a method as a value
	f := p.newFunction(fn, &ir.Func{
		Name: fn.String(), Display: strings.Replace(name, "$", ".func", 1), Span: p.span(fn.Pos(), fn.Pos()),
		Main:    p.own.Name() == "main" && fn == p.built.Func("main"),
		Library: fn.Syntax() == nil && fn != p.built.Func("init"),
	})
	f.at = f.fn.Span
	for _, param := range fn.Params {
		f.values[param] = f.param(param.Name(), f.words(param.Type())...)
	}
	returned := 0
	for i := range fn.Signature.Results().Len() {
		t := fn.Signature.Results().At(i).Type()
		if inMemory(t) {
			f.results[i] = f.param("", f.pointer)[0]
			continue
		}
		if canBeNilError(t) {
			f.fn.ErrorResult = returned + 1
		}
		returned += len(f.words(t))
	}
	f.receiveFreeVariables()
	if f.fn.Main {
		f.call(p.funcName(p.built.Func("init")), 0)
	}
	f.keepParameters()
	f.prepareDefers()
	f.body(fn, nil)
	return f.fn
}

// body lowers the blocks of a function from the current block on. If stop is not
// nil, it ends before that instruction and leaves its block open.
func (f *function) body(fn *ssa.Function, stop ssa.Instruction) {
	order := f.flowOf(fn).order
	for i, block := range order {
		if i == 0 {
			f.blocks[block] = f.block
		} else {
			f.blocks[block] = f.newBlock()
		}
		for _, instr := range block.Instrs {
			if phi, ok := instr.(*ssa.Phi); ok {
				f.preparePhi(phi)
			}
		}
	}
	var rest int32
	for _, block := range order {
		f.block = f.blocks[block]
		f.end(f.deadIn[block])
		for _, instr := range block.Instrs {
			if instr == stop {
				rest = f.block
				break
			}
			f.instruction(instr)
		}
	}
	f.block = rest
}

func (f *function) preparePhi(phi *ssa.Phi) {
	oneVariable := !slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool {
		cell, ok := edge.(*ssa.Alloc)
		return !ok || f.escapes(cell)
	})
	if !oneVariable {
		f.values[phi] = f.regs(len(f.words(phi.Type())))
		return
	}
	f.sameCell[phi] = phi.Edges[0]
	for _, later := range phi.Edges[1:] {
		f.sameCell[later] = phi.Edges[0]
	}
}

// edge returns the block to go to for a successor, which first sets the successor's phis if it has any.
func (f *function) edge(from *ssa.BasicBlock, successor int) int32 {
	to := from.Succs[successor]
	if _, ok := to.Instrs[0].(*ssa.Phi); !ok {
		return f.blocks[to]
	}
	current, moves := f.block, f.newBlock()
	f.block = moves
	for _, instr := range to.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok && f.sameCell[phi] == nil {
			f.move(f.values[phi], f.get(phi.Edges[slices.Index(to.Preds, from)]))
		}
	}
	f.jump(f.blocks[to])
	f.block = current
	return moves
}

// get returns the words of a value. Interfaces, closures and variadic slices are
// made where they are used, since most uses look at their parts and need no memory.
func (f *function) get(v ssa.Value) words {
	v = resolve(v)
	v = cmp.Or(f.sameCell[v], v)
	if known, ok := f.values[v]; ok {
		return known
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v.Value, v.Type(), f.constants[v.Value])
	case *ssa.Global:
		return words{f.globalAddress(v)}
	case *ssa.Function:
		return f.closure(v, nil)
	case *ssa.MakeClosure:
		return f.closure(v.Fn.(*ssa.Function), v.Bindings)
	case *ssa.MakeInterface:
		return f.makeInterface(f.get(v.X), v.X.Type())
	case *ssa.ChangeInterface:
		return f.get(v.X)
	}
	if args, ok := variadics(v); ok {
		elem, n := elemOf(v.Type()), ir.K(int64(len(args)))
		array := f.alloc(f.bytes(n, elem), f.typeOf(elem), "")
		for i, arg := range args {
			f.store(f.element(array, ir.K(int64(i)), elem), f.get(arg), elem, "")
		}
		return words{array, n, n}
	}
	return f.unknown(v.Type())
}

func (f *function) returns(instr *ssa.Return) {
	if syntax := f.src.Syntax(); syntax != nil && !instr.Pos().IsValid() {
		f.at = f.span(syntax.End()-1, syntax.End())
	}
	var all words
	for i, result := range instr.Results {
		if address, ok := f.results[i]; ok {
			f.store(address, f.get(result), result.Type(), "")
		} else {
			all = append(all, f.get(result)...)
		}
	}
	f.ret(all...)
}
