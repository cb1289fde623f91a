package lower

import (
	"go/types"

	"github.com/cllint/cllint/internal/host/ir"
	"golang.org/x/tools/go/ssa"
)

func (f *function) builtin(site *callSite, name string) words {
	args := site.common.Args
	switch name {
	case "len":
		return words{f.length(args[0], lengthWord)}
	case "cap":
		return words{f.length(args[0], capacityWord)}
	case "append":
		return f.append(args[0], args[1])
	case "copy":
		to, from := f.get(args[0]), f.get(args[1])
		n := f.smaller(to[1], from[1])
		f.copyElements(to[0], from[0], n, elemOf(args[0].Type()))
		return words{n}
	case "clear", "delete":
		f.empty(args[0])
	case "min", "max":
		if is(args[0].Type(), types.IsInteger) {
			return words{f.extreme(name, args)}
		}
	case "print", "println":
		f.show(args...)
	case "Slice", "String":
		n := f.get(args[1])[0]
		return words{f.get(args[0])[0], n, n}[:len(f.words(site.resultType()))]
	case "SliceData", "StringData", "ssa:wrapnilchk":
		return f.get(args[0])[:1]
	case "Add":
		return words{f.arith(ir.Add, f.get(args[0])[0], f.get(args[1])[0])}
	case "Sizeof":
		return words{f.sizeof(f.typeOf(args[0].Type()))}
	case "ssa:deferstack":
		return words{ir.K(0)}
	}
	return f.unknown(site.resultType())
}

// The words of a slice that follow its address.
const (
	lengthWord = 1 + iota
	capacityWord
)

// length returns len or cap.
func (f *function) length(x ssa.Value, word int) ir.Operand {
	t := x.Type()
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		return f.count(ir.K(array.Len()), array.Elem())
	}
	if v := f.get(x); word < len(v) {
		return f.count(v[word], elemOf(t))
	}
	return f.unknownWord()
}

func (b *builder) copyElements(to, from, n ir.Operand, elem types.Type) {
	b.emit(ir.Instr{Op: ir.Copy, A: to, B: from, C: b.bytes(n, elem), Type: b.typeOf(elem)})
}

// append grows the slice in place only where its capacity is certain to allow it.
func (f *function) append(slice, more ssa.Value) words {
	elem, old := elemOf(slice.Type()), f.get(slice)
	items, listed := variadics(more)
	added := words{{}, ir.K(int64(len(items)))}
	if !listed {
		added = f.get(more)
	}
	length := f.arith(ir.Add, old[1], added[1])
	grown := f.variable(old[0], length, old[2])
	f.when(f.holds(ir.LessEq, length, old[2]), nil, func() {
		f.move(grown, words{f.alloc(f.bytes(length, elem), f.typeOf(elem), ""), length, length})
		f.copyElements(grown[0], old[0], old[1], elem)
	})
	end := f.element(grown[0], old[1], elem)
	for i, item := range items {
		f.store(f.element(end, ir.K(int64(i)), elem), f.get(item), elem, "")
	}
	if !listed {
		f.copyElements(end, added[0], added[1], elem)
	}
	return grown
}

func (f *function) empty(x ssa.Value) {
	if v := f.get(x); isSlice(x.Type()) {
		f.clear(v[0], f.bytes(v[1], elemOf(x.Type())))
	} else {
		f.call(ir.Escape, 0, v...)
	}
}

func (f *function) extreme(name string, args []ssa.Value) ir.Operand {
	best := f.get(args[0])[0]
	for _, arg := range args[1:] {
		if next := f.get(arg)[0]; name == "min" {
			best = f.smaller(best, next)
		} else {
			best = f.choose(f.arith(ir.Less, best, next), next, best)
		}
	}
	return best
}
