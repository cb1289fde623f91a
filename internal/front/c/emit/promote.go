package emit

import "github.com/cllint/cllint/internal/host/ir"

// EndPrologue notes that the code so far receives the parameters.
func (c *Code) EndPrologue() { c.prologue = len(c.instrs) }

// promoteParameters leaves a scalar parameter in its register if the code only reads it.
// That halves a typical model. The user's parameters stay in memory, where they have names.
func (c *Code) promoteParameters() {
	addressed, incoming := c.readOnlyParameters()
	renamed := make([]ir.Reg, c.Func.Regs+1)
	for reg := range ir.Reg(len(c.Func.Params) + 1) {
		renamed[reg] = reg
	}
	for i := range c.instrs {
		in := &c.instrs[i]
		switch {
		case in.Op == ir.Load && incoming[addressed[in.A.Reg]] != 0:
			renamed[in.Dst], *in = incoming[addressed[in.A.Reg]], removed
		case in.Op == ir.Store && incoming[addressed[in.A.Reg]] != 0:
			*in = removed
		case (in.Op == ir.LocalAddr || in.Op == ir.Declare) && incoming[in.Index+1] != 0:
			*in = removed
		}
	}
	c.Func.Regs = len(c.Func.Params)
	for i := range c.instrs {
		eachRegister(&c.instrs[i], func(reg *ir.Reg) {
			if renamed[*reg] == 0 {
				c.Func.Regs++
				renamed[*reg] = ir.Reg(c.Func.Regs)
			}
			*reg = renamed[*reg]
		})
	}
}

// readOnlyParameters returns the local whose address each register holds and, for each
// local, the register of the parameter that is all it ever holds. Locals count from 1, and 0 is none.
func (c *Code) readOnlyParameters() (addressed []int32, incoming []ir.Reg) {
	addressed, incoming = make([]int32, c.Func.Regs+1), make([]ir.Reg, len(c.Locals)+1)
	for i := range c.instrs {
		switch in := &c.instrs[i]; {
		case in.Op == ir.LocalAddr:
			addressed[in.Dst] = in.Index + 1
		case in.Op == ir.Store && i < c.prologue:
			incoming[addressed[in.A.Reg]] = in.B.Reg
		case in.Op == ir.Load && addressed[in.A.Reg] != 0 && in.Type == c.Locals[addressed[in.A.Reg]-1].Type:
		default:
			eachRegister(in, func(reg *ir.Reg) { incoming[addressed[*reg]] = 0 })
		}
	}
	return addressed, incoming
}

// eachRegister visits the registers that an instruction reads or sets.
func eachRegister(in *ir.Instr, visit func(*ir.Reg)) {
	used := func(reg *ir.Reg) {
		if *reg != 0 {
			visit(reg)
		}
	}
	used(&in.A.Reg)
	used(&in.B.Reg)
	used(&in.C.Reg)
	used(&in.Dst)
	for i := range in.Args {
		used(&in.Args[i].Reg)
	}
	if call := in.Call; call != nil {
		used(&call.Callee.Reg)
		for i := range call.Args {
			used(&call.Args[i].Value.Reg)
		}
		for i := range call.Results {
			used(&call.Results[i].Reg)
		}
	}
}
