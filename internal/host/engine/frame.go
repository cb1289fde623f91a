package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A frame is one call of a function. All its paths start from one state of the caller.
type frame struct {
	*plan
	caller *frame
	depth  int
	// symbolsBefore is how many symbols there were at the call.
	symbolsBefore int
	// context identifies the chain of calls that led here.
	context uint64
	args    []value.Value
	regs    []value.Value // scratch for the node being run
	locals  []*block
	varargs *block
	pending [][]*state // by node
	results []*state
	// refusals are the paths that return a negative constant. They must not merge with those that did the work.
	refusals []*state
	// nulls are the paths that return 0, which is a refusal too if others return an address or a handle.
	nulls []*state
	loops []*loop

	at    int       // the node being run
	instr *ir.Instr // the instruction being run
	// margin is positive just while the node's last comparison, which is in compared, holds.
	margin   sym.Expr
	twoSided bool
	compared ir.Reg
	// seenBefore is set in a sweep. It marks the nodes that were reached before, where its paths end.
	seenBefore []bool
	site       *model.Site
	siteOf     *ir.Instr
}

func (f *frame) get(operand ir.Operand) value.Value {
	if operand.Reg == 0 {
		return value.Int(operand.Int)
	}
	return f.regs[operand.Reg]
}

func (f *frame) getAll(operands []ir.Operand) []value.Value {
	values := make([]value.Value, len(operands))
	for i, operand := range operands {
		values[i] = f.get(operand)
	}
	return values
}

// user returns the innermost frame that is not a library's.
func (f *frame) user() *frame {
	for f.fn.Library && f.caller != nil {
		f = f.caller
	}
	return f
}

func (m *machine) push(p *plan, args []value.Value) *frame {
	p.prepare()
	f := p.blankFrame()
	f.caller, f.args, f.symbolsBefore = m.frame, args, m.pool.Len()
	if m.frame != nil {
		f.depth, f.context = m.frame.depth+1, m.frame.place()
	}
	p.active++
	m.frame = f
	return f
}

// place identifies the node being run, in its context.
func (f *frame) place() uint64 {
	return (f.context*31+uint64(f.fn.Span.Line))*0x9e3779b97f4a7c15 + uint64(f.at) + 1
}

func (m *machine) pop() {
	f := m.frame
	for _, local := range f.locals {
		if local != nil {
			local.frame = nil
		}
	}
	f.active--
	f.spare = append(f.spare, f)
	m.frame = f.caller
}

// blankFrame reuses the memory of a call that has ended, if there is one.
func (p *plan) blankFrame() *frame {
	if len(p.spare) == 0 {
		return &frame{
			plan: p, instr: p.prologue, regs: make([]value.Value, max(p.fn.Regs, len(p.fn.Params))+1),
			locals: make([]*block, len(p.fn.Locals)), pending: make([][]*state, len(p.nodes)),
		}
	}
	f := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	clear(f.locals)
	clear(f.pending)
	*f = frame{plan: p, instr: p.prologue, regs: f.regs, locals: f.locals, pending: f.pending}
	return f
}
