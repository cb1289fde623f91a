package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

type accessKind uint8

const (
	read accessKind = iota
	write
	handOn
)

// touch tells the model of an access by the program.
func (m *machine) touch(address, size sym.Expr, kind accessKind, name string, t *ir.Type) {
	base, offset := address.Base()
	if base == nil && kind != handOn && address.Has(sym.Handle) {
		m.tell(model.DereferenceEvent, address.Symbols()[0].Expr())
	}
	if base == nil || m.failing {
		return
	}
	b := m.blockOf(base)
	if b == nil || !b.observed {
		return
	}
	if m.isResource(base) {
		m.touches++
	}
	if m.frame.fn.Library || name == "" {
		name = m.spellingOf(base)
	}
	m.opencl.Access(m, &model.Access{
		Block: m.describe(b), Offset: offset, Size: size, End: m.lastReach(sym.Add(offset, size)),
		Write: kind == write, HandedOn: kind == handOn, Name: name, Type: t,
	})
}

// tell shows the rules what the user's code does with an address that it should not.
func (m *machine) tell(event string, address sym.Expr) {
	if !m.failing && !m.frame.fn.Library {
		m.opencl.Event(m, event, []model.Arg{{Value: value.Of(address)}})
	}
}
