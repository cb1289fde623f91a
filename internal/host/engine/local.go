package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

func (m *machine) local(index int) *block {
	f := m.frame
	if f.locals[index] == nil {
		local := &f.fn.Locals[index]
		b := m.newBlock(value.Stack, local.Name, local.Span)
		if f.fn.Library {
			b.Base.Name, b.Span = "", f.user().instr.Span
		}
		b.Type, b.ByValue, b.frame = local.Type, local.ByValue && !f.fn.Library, f
		b.Size = m.staticSize(local.Type)
		f.locals[index] = b
	}
	return f.locals[index]
}

// localAddress gives a local whose declaration was jumped over unknown contents.
func (m *machine) localAddress(index int) value.Value {
	b := m.local(index)
	if c := b.in(m.state); c == nil || c.dead {
		m.memory.Set(b.Base.ID, &contents{owner: m.owner, size: b.Size, rest: &filler{}, escaped: m.frame.seenBefore != nil})
	}
	return b.address()
}

func (m *machine) declare(index int, size value.Value) {
	b := m.local(index)
	m.endScope(b)
	c := &contents{owner: m.owner, size: b.Size, rest: &filler{kind: undefined}}
	if b.Type == nil || b.Type.Size <= 0 {
		if !size.Is(0) {
			c.size = size
		}
		if b.Type == nil || b.Type.Kind != ir.Array {
			c.rest.kind = opaque // a constructor that is not seen may have filled it
		}
	}
	m.memory.Set(b.Base.ID, c)
}

func (m *machine) endScope(b *block) {
	if b == nil || b.in(m.state) == nil {
		return
	}
	m.release(b, model.OutOfScope)
	b.Died = m.frame.user().instr.Span
	m.memory.Set(b.Base.ID, nil)
}

func (m *machine) varArgs() *block {
	f := m.frame
	if f.varargs == nil {
		f.varargs = m.newBlock(value.Static, "", f.fn.Span)
		c := &contents{size: m.unknown(), rest: &filler{}}
		for i, v := range f.args[min(len(f.args), len(f.fn.Params)):] {
			c.cells = append(c.cells, cell{offset: 8 * int64(i), size: 8, value: v})
		}
		f.varargs.initial = c
	}
	return f.varargs
}
