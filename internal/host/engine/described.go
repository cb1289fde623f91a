package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// callDescribed makes one of the calls that stand for a function which the user has described.
func (m *machine) callDescribed(n *node, args []value.Value) {
	const launchedKernel, localSize = 1, 5
	call := n.Last().Call
	switch call.Func {
	case ir.Undescribed:
		m.opencl.SparingKernels(func() { m.unseen.callUnseen(call, args, nil) })
		m.returned(n)
		return
	case ir.NamedKernel:
	case "clEnqueueNDRangeKernel":
		args[launchedKernel] = m.kernelIn(args[launchedKernel], call.Args[launchedKernel].Type)
		if local := args[localSize]; local.Has(sym.Address) && m.load(local.Expr, m.mem.PointerSize, nil).Is(0) {
			args[localSize] = value.Value{} // where sizes are numbers, 0 leaves them to the driver
		}
	default:
		args[0] = m.kernelIn(args[0], call.Args[0].Type)
	}
	m.callOpenCL(n, call.Func, args)
}

// kernelIn returns the handle of the kernel that a value is, numbers or points to.
func (m *machine) kernelIn(v value.Value, t *ir.Type) value.Value {
	if t.Kind == ir.Handle || m.shared.kernels[v.Symbol()] {
		return v
	}
	if t.Kind == ir.Pointer && t.Elem != nil && v.Size() > 0 {
		offset, slot := t.Elem.KernelSlot()
		inside := m.load(sym.Add(v.Expr, sym.Const(offset)), m.sizeOf(slot), slot)
		if s := inside.Symbol(); s != nil && (m.shared.kernels[s] || s.Kind == sym.Opaque && slot != nil && slot.Kind == ir.Handle) {
			m.shared.kernels[s] = true
			return inside.Assuming(v.Assumed)
		}
	}
	// An id may be 0, and a wrapper's address is no handle. Equal values get one that stands for their kernel.
	return m.symbols.Answer(v.Hash(), 1, nil).Assuming(v.Assumed)
}
