package engine

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A block is one allocation. What it holds on a path is in that path's state.
type block struct {
	value.Block
	// initial is what it holds until a path changes it; nil if it must be allocated first.
	initial *contents
	frame   *frame // of a local whose function has not returned
	global  *ir.Global
	target  *target // of a function
	file    *file
	holder  holder // under which its handles go into the legacy, if they do
	// forKernels is true if it is a struct with room for a kernel.
	forKernels bool
	// observed is true once the model has had its address, and so wants to hear of accesses.
	observed bool
	// aliased is true if some widened value may point to it.
	aliased bool
}

func (b *block) address() value.Value { return value.Of(b.Base.Expr()) }

// in returns what the block holds on a path, or nil if it does not exist there.
func (b *block) in(s *state) *contents {
	if c := s.memory.Get(b.Base.ID); c != nil {
		return c
	}
	return b.initial
}

func (m *machine) blockOf(base *sym.Symbol) *block {
	if base.ID < len(m.blocks) {
		return m.blocks[base.ID]
	}
	return nil
}

func (m *machine) register(base *sym.Symbol, storage value.Storage) *block {
	b := &block{Block: value.Block{Base: base, Storage: storage}}
	if missing := base.ID + 1 - len(m.blocks); missing > 0 {
		m.blocks = append(m.blocks, make([]*block, missing)...)
	}
	m.blocks[base.ID] = b
	return b
}

func (m *machine) newBlock(storage value.Storage, name string, span source.Span) *block {
	base := m.pool.New(sym.Address, name)
	base.NonZero = storage != value.Mapping && storage != value.SVM
	b := m.register(base, storage)
	b.Span = span
	return b
}

// allocate makes a block that exists on the current path.
func (m *machine) allocate(storage value.Storage, size value.Value, rest *filler) *block {
	b := m.newBlock(storage, "", m.frame.user().instr.Span)
	m.memory.Set(b.Base.ID, &contents{owner: m.owner, size: size, rest: rest})
	return b
}

// locate returns the block that an address points into. One that came from outside gets a block of its own.
func (m *machine) locate(address sym.Expr) (*block, sym.Expr) {
	base, offset := address.Base()
	if base == nil {
		return nil, offset
	}
	b := m.blockOf(base)
	if b == nil {
		b = m.register(base, value.External)
		b.initial = &contents{size: m.unknown(), rest: &filler{}}
		if base.Kind == sym.Widened {
			b.initial.rest.kind, b.initial.escaped = widened, true
		}
	}
	return b, offset
}

// contentsOf returns what a block holds on the current path, not to be changed.
func (m *machine) contentsOf(b *block) *contents {
	if c := b.in(m.state); c != nil {
		return c
	}
	// A local that is out of scope, or a block of a path that was merged away.
	return &contents{size: b.Size, rest: &filler{}, dead: b.Storage == value.Stack && b.Died.IsValid()}
}

// edit returns what a block holds on the current path, to be changed.
func (m *machine) edit(b *block) *contents {
	c := m.contentsOf(b)
	if c.owner != m.owner {
		c = c.clone(m.owner)
		m.memory.Set(b.Base.ID, c)
	}
	return c
}

func (m *machine) staticSize(t *ir.Type) value.Value {
	if t == nil || t.Size <= 0 {
		return m.unknown()
	}
	return value.Value{Expr: sym.Const(t.Size)}
}

func (m *machine) free(address sym.Expr) {
	b, offset := m.locate(address)
	if address.Has(sym.Handle) || b != nil && (b.Storage == value.Mapping || b.Storage == value.SVM) {
		m.tell(model.FreeEvent, address)
	}
	if b == nil || !offset.Is(0) || b.Storage != value.Heap && b.Storage != value.External {
		return
	}
	m.release(b, model.Freed)
	c := m.edit(b)
	*c = contents{owner: c.owner, size: c.size, rest: &filler{}, dead: true, died: m.frame.user().instr}
}

// release tells the model that a block dies, with the copies it holds.
func (m *machine) release(b *block, cause model.Cause) {
	c := m.contentsOf(b)
	if c.dead {
		return
	}
	if b.observed && !m.ending() {
		m.opencl.Dies(m, m.describe(b))
	}
	for i := range c.cells {
		if c.cells[i].filler == nil {
			m.drop(b, c, c.cells[i].offset, c.cells[i].value.Expr, cause)
		}
	}
	for _, far := range c.far {
		m.escapeValue(far.value.Expr)
	}
}

// describe returns a block as the model sees it on the current path.
func (m *machine) describe(b *block) value.Block {
	c := m.contentsOf(b)
	described := b.Block
	described.Size, described.Escaped = c.size, c.escaped || b.aliased
	switch {
	case !c.dead:
		described.Died = source.Span{}
	case c.died != nil:
		described.Died = c.died.Span
	}
	return described
}

func (m *machine) literal(written *source.Text, span source.Span) *block {
	b := m.literals[written]
	if b == nil {
		b = m.newBlock(value.Literal, "", span)
		b.Size = value.Int(int64(len(written.Bytes)) + 1)
		b.initial = &contents{size: b.Size, rest: zeroes}
		if t := m.newText(*written); written.Bytes != "" {
			t.filled = span
			b.initial.cells = []cell{m.textCell(0, t)}
		}
		m.literals[written] = b
	}
	return b
}

func (m *machine) function(name string) *block {
	t := m.resolve(m.frame.unit, name, "")
	key := name
	if t.plan != nil && t.plan.fn.Private {
		key = t.plan.unit.Path + ":" + name
	}
	if m.functions[key] == nil {
		b := m.newBlock(value.Code, name, source.Span{})
		b.target, b.initial = t, &contents{size: m.unknown(), rest: &filler{}}
		m.functions[key] = b
	}
	return m.functions[key]
}

// noteElement learns what a block holds from the first typed pointer to it.
func (m *machine) noteElement(address sym.Expr, element *ir.Type) {
	s := address.Symbol()
	if s == nil || element == nil || element.Kind == ir.Void {
		return
	}
	m.noteStruct(address, element)
	if b := m.blockOf(s); b != nil && b.Type == nil && b.Storage >= value.Heap {
		b.Type = element
	}
}
