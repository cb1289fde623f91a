package described

import "github.com/cllint/cllint/internal/host/ir"

// A builder writes the instructions of one block.
type builder struct {
	fn   *ir.Func
	code []ir.Instr
	at   ir.Instr // the call that is being replaced
	// temporaries are the locals that the next call is given.
	temporaries []int32

	size, pointer, text, handle *ir.Type
}

func newBuilder(fn *ir.Func, pointerSize int64) *builder {
	b := &builder{fn: fn}
	b.size = &ir.Type{Kind: ir.Int, Name: "size_t", Size: pointerSize, Align: pointerSize, Unsigned: true}
	b.handle = &ir.Type{Kind: ir.Handle, Name: "cl_kernel", Handle: "cl_kernel", Size: pointerSize, Align: pointerSize}
	b.pointer = b.pointerTo(&ir.Type{Kind: ir.Void, Name: "void"})
	b.text = b.pointerTo(&ir.Type{Kind: ir.Int, Name: "char", Size: 1, Align: 1})
	return b
}

func (b *builder) pointerTo(t *ir.Type) *ir.Type {
	return &ir.Type{Kind: ir.Pointer, Name: t.Name + " *", Size: b.size.Size, Align: b.size.Size, Elem: t}
}

func (b *builder) emit(instr ir.Instr) {
	instr.Span = b.at.Span
	b.code = append(b.code, instr)
}

func (b *builder) newReg() ir.Reg {
	b.fn.Regs = max(b.fn.Regs, len(b.fn.Params)) + 1
	return ir.Reg(b.fn.Regs)
}

func (b *builder) compute(instr ir.Instr) ir.Operand {
	instr.Dst = b.newReg()
	b.emit(instr)
	return ir.R(instr.Dst)
}

func (b *builder) unknown() ir.Arg { return ir.Arg{Value: b.compute(ir.Instr{Op: ir.Unknown})} }

func (b *builder) number(n int64) ir.Arg { return ir.Arg{Value: ir.K(n), Type: b.size} }

func (b *builder) null() ir.Arg { return ir.Arg{Type: b.pointer} }

func (b *builder) offset(address ir.Operand, bytes int64) ir.Operand {
	if bytes == 0 {
		return address
	}
	return b.compute(ir.Instr{Op: ir.Add, A: address, B: ir.K(bytes), Type: b.pointer})
}

func (b *builder) load(address ir.Operand, t *ir.Type) ir.Operand {
	return b.compute(ir.Instr{Op: ir.Load, A: address, Type: t})
}

// temporary returns the address of a new variable that holds some scalars of one type.
func (b *builder) temporary(t *ir.Type, values ...ir.Operand) ir.Operand {
	index, whole := int32(len(b.fn.Locals)), t
	if n := int64(len(values)); n > 1 {
		whole = &ir.Type{Kind: ir.Array, Name: t.Name + "[]", Size: n * t.Size, Align: t.Align, Elem: t, Len: n}
	}
	b.fn.Locals = append(b.fn.Locals, ir.Local{Type: whole, Span: b.at.Span})
	b.emit(ir.Instr{Op: ir.Declare, Index: index})
	address := b.compute(ir.Instr{Op: ir.LocalAddr, Index: index})
	for i, v := range values {
		b.emit(ir.Instr{Op: ir.Store, A: b.offset(address, int64(i)*t.Size), B: v, Type: t})
	}
	b.temporaries = append(b.temporaries, index)
	return address
}

// call makes a call on behalf of a described function, and ends the temporaries that were made for it.
func (b *builder) call(described, name string, args ...ir.Arg) *ir.Call {
	call := &ir.Call{Func: name, For: described, NameSpan: b.at.Call.NameSpan, Args: args}
	b.emit(ir.Instr{Op: ir.Invoke, Call: call, Assumed: b.at.Assumed})
	for _, index := range b.temporaries {
		b.emit(ir.Instr{Op: ir.EndScope, Index: index})
	}
	b.temporaries = nil
	return call
}

// passed returns an argument as the call has it. No fix may edit it, since fixes are written for OpenCL's own parameters.
func (b *builder) passed(a *Arg) ir.Arg {
	arg := b.at.Call.Args[a.At]
	arg.Editable = false
	return arg
}

// scalar returns the value of an argument, also if that is passed by reference.
func (b *builder) scalar(a *Arg) ir.Arg {
	arg := b.passed(a)
	switch {
	case !a.InMemory:
	case a.Type.Kind < ir.Vector:
		arg.Value, arg.Type = b.load(arg.Value, a.Type), a.Type
	case a.Type.Kind != ir.Array:
		return b.unknown()
	}
	return arg
}
