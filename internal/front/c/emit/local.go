package emit

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// NewLocal adds a variable or, if name is nil, a temporary.
func (c *Code) NewLocal(name *ast.Name, t *types.Type) int32 {
	entry := ir.Local{Name: name.String(), Type: c.Type(t), Span: c.SpanOf(c.At)}
	if name != nil {
		entry.Span = c.SpanOf(name.Range)
	}
	c.Locals = append(c.Locals, entry)
	return int32(len(c.Locals) - 1)
}

// LocalAddress returns a register with the address of a local. One that the block has lately set serves again.
func (c *Code) LocalAddress(index int32) ir.Operand {
	const reach = 32
	for i := len(c.instrs) - 1; i >= max(len(c.instrs)-reach, 0); i-- {
		in := &c.instrs[i]
		if in.Op >= ir.Jump || in.Index == index && (in.Op == ir.Declare || in.Op == ir.EndScope) {
			break
		}
		if in.Index == index && in.Op == ir.LocalAddr {
			return ir.R(in.Dst)
		}
	}
	return c.Compute(ir.Instr{Op: ir.LocalAddr, Index: index})
}

func (c *Code) sizeIfUnknown(index int32) ir.Operand {
	if c.Locals[index].Type.Size > 0 {
		return ir.Operand{}
	}
	return c.Compute(ir.Instr{Op: ir.Unknown})
}
