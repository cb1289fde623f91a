package engine

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// services is the machine as memory and the C library see it.
type services struct{ m *machine }

func (s services) Here() source.Span     { return s.m.frame.user().instr.Span }
func (s services) Unit() *ir.Unit        { return s.m.frame.user().unit }
func (s services) LoadsBinaries() bool   { return s.m.program.loadsBinaries }
func (s services) Spend(steps int)       { s.m.budget.steps += steps }
func (s services) Untracked(e sym.Expr)  { s.m.handles.untrack(e) }
func (s services) Share(e sym.Expr)      { s.m.handles.share(e) }
func (s services) Escape(e sym.Expr)     { s.m.unseen.escape(e) }
func (s services) Lend(address sym.Expr) { s.m.unseen.expose(address, nil, true) }
func (s services) Free(address sym.Expr) { s.m.handles.free(address) }

func (s services) Copy(to, from, size sym.Expr)     { s.m.programCopy(to, from, size) }
func (s services) Function(name string) value.Value { return s.m.variables.function(name).Address() }

func (s services) Caller() (function string, call source.Span) {
	user := s.m.frame.user()
	if user.caller != nil {
		call = user.caller.user().instr.Span
	}
	return user.fn.Display, call
}

func (s services) Multiply(a, b value.Value) value.Value {
	return s.m.arithmetic(&ir.Instr{Op: ir.Mul}, a, b)
}

func (s services) Reads(address, size sym.Expr, element *ir.Type) {
	s.m.handles.touch(address, size, read, "", element)
}

func (s services) Writes(address, size sym.Expr, element *ir.Type) {
	s.m.handles.touch(address, size, write, "", element)
}

func (s services) Overwritten(b *memory.Block, offset int64, e sym.Expr) {
	s.m.handles.drop(b, offset, e, model.Overwritten)
}

func (s services) Stored(b *memory.Block, offset int64, e sym.Expr, name string) {
	if e.Size() == 0 {
		return
	}
	s.m.handles.stored(b, offset, e, name)
	s.m.variables.notePublished(b, e)
	if b.Storage == value.External && b.Base.Kind == sym.Widened {
		s.Escape(e)
	}
}
