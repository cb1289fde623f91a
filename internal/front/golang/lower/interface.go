package lower

import (
	"go/types"
	"hash/crc32"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// An interface is two words: a tag for its dynamic type, and the value, or its
// address if it is not one word. The tag of nil is 0, and that of an error from
// OpenCL is the status itself, so that err != nil tests the status.

// tag returns the tag of a type. If its methods can be called, that is the address
// of a function which returns their addresses. Otherwise it is a number.
func (b *builder) tag(t types.Type) ir.Operand {
	name := "type " + typeID(t)
	methods := b.program.MethodSets.MethodSet(t)
	if methods.Len() == 0 || len(b.words(t)) > 1 || handleOf(t) != "" || isStandard(methods.At(0).Obj().Pkg()) {
		return hashOf(name)
	}
	b.library(name, typeName(t), func(b *builder) {
		wanted := b.param("method", b.integer)[0]
		for selection := range methods.Methods() {
			if method := b.program.MethodValue(selection); method != nil {
				b.when(b.arith(ir.Eq, wanted, hashOf(selection.Obj().Id())), func() {
					b.ret(b.compute(ir.Instr{Op: ir.FuncAddr, Name: b.funcName(method)}))
				}, nil)
			}
		}
		b.ret(b.unknownWord())
	})
	return b.compute(ir.Instr{Op: ir.FuncAddr, Name: name})
}

// typeID names a type the same way in every package, however it is spelled.
func typeID(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Pointer:
		return "*" + typeID(t.Elem())
	case *types.Slice:
		return "[]" + typeID(t.Elem())
	default:
		return t.String()
	}
}

// hashOf returns a positive number for a name, which no status can be.
func hashOf(name string) ir.Operand { return ir.K(int64(crc32.ChecksumIEEE([]byte(name))>>1) + 1) }

// method returns the address of a method of an interface's value.
func (f *function) method(receiver words, method *types.Func) ir.Operand {
	code := f.reg()
	f.emit(ir.Instr{Op: ir.Invoke, Call: &ir.Call{
		Callee:  receiver[0],
		Args:    []ir.Arg{{Value: hashOf(method.Id()), Type: f.integer}},
		Results: []ir.Result{{Reg: code.Reg, Type: f.pointer}},
	}})
	return code
}

// isDescription reports whether a method only describes its receiver.
func isDescription(method *types.Func) bool {
	return (method.Name() == "Error" || method.Name() == "String") && method.Signature().Params().Len() == 0
}

func (b *builder) makeInterface(v words, t types.Type) words {
	if len(v) == 1 && !inMemory(t) {
		return words{b.tag(t), v[0]}
	}
	box := b.alloc(ir.K(b.typeOf(t).Size), b.typeOf(t), "")
	b.store(box, v, t, "")
	return words{b.tag(t), box}
}

func (b *builder) unbox(boxed words, t types.Type) words {
	if len(b.words(t)) == 1 && !inMemory(t) {
		return boxed[1:]
	}
	return b.load(boxed[1], t, "")
}

func (f *function) typeAssert(v *ssa.TypeAssert) words {
	x, t := f.get(v.X), v.AssertedType
	if types.IsInterface(t) {
		if !v.CommaOk {
			return x
		}
		return words{x[0], x[1], f.arith(ir.And, f.arith(ir.NotEq, x[0], ir.K(0)), f.unknownWord())}
	}
	if !v.CommaOk {
		return f.unbox(x, t)
	}
	ok, result := f.arith(ir.Eq, x[0], f.tag(t)), f.variable(f.zero(t)...)
	f.when(ok, func() { f.move(result, f.unbox(x, t)) }, nil)
	return append(result, ok)
}
