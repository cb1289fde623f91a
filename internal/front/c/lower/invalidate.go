package lower

import (
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// invalidate hands values, or the memory that they lie in, to an operation that is not
// modelled. Unlike code that was not understood, it makes no OpenCL calls.
func (b *memoryBuilder) invalidate(values ...value) {
	call := &ir.Call{Func: ir.Escape}
	for _, operand := range b.exposed(values) {
		call.Args = append(call.Args, ir.Arg{Value: operand, Type: b.VoidPtr.IR()})
	}
	if call.Args != nil {
		b.code.Emit(ir.Instr{Op: ir.Invoke, Call: call})
	}
}

// exposed returns the registers of values and of their elements, which may now be changed.
func (b *memoryBuilder) exposed(values []value) []ir.Operand {
	var operands []ir.Operand
	for _, v := range values {
		operands = append(operands, b.exposed(v.elems)...)
		if v.op.Reg != 0 {
			b.changed(v)
			operands = append(operands, v.op)
		}
	}
	return operands
}

// opaqueFrom returns an unknown scalar that was made of v in some way.
func (b *memoryBuilder) opaqueFrom(v value, to *types.Type) value {
	b.escape(v)
	return b.unknown(to)
}

// escape hands what v holds to code that is not seen, and that leaves v itself alone.
func (b *memoryBuilder) escape(v value) {
	t := v.typ
	onlyNumbers := t.Kind == types.Float || t.Kind == types.Pointer && t.Elem.IsNumber() && t.Elem.Const
	if v.op.Reg != 0 && !onlyNumbers {
		b.code.Emit(ir.Instr{Op: ir.Invoke, Call: &ir.Call{Func: "(conversion)", Args: []ir.Arg{{Value: v.op, Type: b.code.Type(t), ReadOnly: true}}}})
	}
}
