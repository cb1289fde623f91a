package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// handBack makes the user answer for the outcome of a call into a dependency. What the
// dependency tests counts for nothing: the statuses that it returns or stores are the outcome.
func (m *machine) handBack(callee *ir.Func, args []value.Value, results []*state) {
	call := m.frame.instr.Call
	for _, s := range results {
		if m.follow(s); s.failing {
			continue
		}
		for i := range s.regs {
			// A result that is a status on some path says "no failure" on the others.
			isOutcome := i+1 == callee.ErrorResult || slices.ContainsFunc(results, func(other *state) bool {
				return i < len(other.regs) && other.regs[i].Has(sym.Status)
			})
			switch {
			case !isOutcome:
			case s.regs[i].Has(sym.Status) && i+1 != callee.ErrorResult:
				m.handBackStatuses(s.regs[i].Expr)
			case s.regs[i].Is(0) || i+1 == callee.ErrorResult && !m.isError(s.regs[i].Expr):
				if status := m.opencl.HandedBack(m.host, nil); status != nil {
					s.regs = slices.Clone(s.regs)
					s.regs[i] = value.Of(status.Expr())
				}
			}
		}
		for i, arg := range args {
			base, offset := arg.Base()
			if t := call.Args[i].Type; base == nil || m.mem.BlockOf(base) == nil || t == nil || t.Elem == nil || t.Elem.Kind != ir.Int {
				continue
			}
			if stored, ok := m.mem.ContentsOf(m.mem.BlockOf(base)).ScalarAt(offset, call.Args[i].Type.Elem.Size); ok {
				m.handBackStatuses(stored.Expr)
			}
		}
	}
}

func (m *machine) handBackStatuses(e sym.Expr) {
	m.handles.eachTracked(e, func(s *sym.Symbol) {
		if s.Kind == sym.Status {
			m.opencl.HandedBack(m.host, s)
		}
	})
}

// isError reports whether a Go error is certainly not nil.
func (m *machine) isError(tag sym.Expr) bool { return m.Facts.Decide(arith.IsNotZero(tag)) == sym.True }
