package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// The machine is the model's view of the program.
var _ model.Host = (*machine)(nil)

// Site returns the place in the user's code.
func (m *machine) Site() *model.Site {
	if m.siteOverride != nil {
		return m.siteOverride
	}
	user := m.frame.user()
	site := *m.siteIn(user)
	site.Failing = m.failing
	for f := m.frame; f != user; f = f.caller {
		site.Binding = f.fn.Display
		if f.fn.Dependency && !site.Inside.IsValid() {
			site.Inside = cmp.Or(f.instr.Span, f.fn.Span)
		}
	}
	return &site
}

func (m *machine) siteIn(f *frame) *model.Site {
	if f.siteOf == f.instr {
		return f.site
	}
	site := &model.Site{
		Span: f.instr.Span, Function: f.fn.Display, CLVersion: f.unit.CLVersion, InC: f.unit.C,
		InLoop: f.nodes[f.at].loop >= 0, FromMain: m.fromMain,
	}
	if !site.Span.IsValid() {
		site.Span = f.nearestSpan()
	}
	if f.caller != nil {
		site.Caller = m.siteIn(f.caller.user())
		site.InLoop = site.InLoop || site.Caller.InLoop
	}
	f.site, f.siteOf = site, f.instr
	return site
}

func (f *frame) nearestSpan() source.Span {
	for _, instr := range slices.Backward(f.nodes[f.at].instrs) {
		if instr.Span.IsValid() {
			return instr.Span
		}
	}
	return f.fn.Span
}

// Facts returns what is known on the current path.
func (m *machine) Facts() sym.Facts { return m.facts }

// Assume adds a condition to the current path.
func (m *machine) Assume(condition sym.Expr) {
	if m.facts.Decide(condition) == sym.Undecided {
		m.facts = m.facts.Assume(condition)
	}
}

// Symbol makes a symbol for the model.
func (m *machine) Symbol(kind sym.Kind, name string) *sym.Symbol {
	s := m.pool.New(kind, name)
	if kind == sym.Handle {
		s.Min = 0 // some test "handle <= 0"
	}
	m.made = append(m.made, s)
	return s
}

// Block describes the allocation behind an address.
func (m *machine) Block(address sym.Expr) (value.Block, sym.Expr, bool) {
	b, offset := m.locate(m.facts.Resolve(address))
	if b == nil {
		return value.Block{}, offset, false
	}
	b.observed = true
	described := m.describe(b)
	if _, fixed := offset.Split(); fixed >= ir.UnseenMembers {
		described.Size = m.unknown()
	}
	return described, offset, true
}

// Allocate makes the memory of a mapping or an SVM allocation.
func (m *machine) Allocate(storage value.Storage, size value.Value) *sym.Symbol {
	b := m.allocate(storage, size, &filler{})
	b.observed, b.Size = true, size
	m.made = append(m.made, b.Base)
	return b.Base
}

// Load reads a scalar for the model.
func (m *machine) Load(address sym.Expr, size int64) value.Value {
	v := m.load(address, size, nil)
	m.observe(v.Expr)
	return v
}

// Store writes a scalar for the model.
func (m *machine) Store(address sym.Expr, size int64, v value.Value) { m.store(address, size, v, "") }

// Clobber fills memory with what a driver wrote.
func (m *machine) Clobber(address, size sym.Expr) { m.fill(address, size, &filler{}) }

// String reads text for the model.
func (m *machine) String(address, length sym.Expr) value.String {
	t, terminated := m.readText(address)
	if length.Is(0) {
		return value.String{Text: t.Text, Unterminated: !terminated, Filled: t.filled}
	}
	return value.String{Text: m.prefix(t, length).Text, Filled: t.filled}
}
