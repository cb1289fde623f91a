package model

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// noteInside keeps the call that will stand for all that a dependency does for one call by the user.
func (p *path) noteInside(op *Op) {
	if op.canFail() && (!op.windsDown() || p.inside == nil || p.inside.Span() != op.Span()) {
		p.inside = op
	}
}

// HandedBack implements Path.
func (p *path) HandedBack(h Host, status *sym.Symbol) *sym.Symbol {
	op := p.inside
	if status != nil {
		op = p.outcomes[status]
	}
	// The error of a Close that waits and then releases is left alone, as that of any release is.
	if op == nil || op.Span() != h.Site().Span || !op.canFail() || op.windsDown() && p.last.Func.Ownership == clapi.Releases {
		return nil
	}
	if op.Status == nil {
		op.Status = h.Symbol(sym.Status, "")
		p.outcomes[op.Status] = op
	}
	p.openCallSite(op)
	op.testedAfter, p.last = nil, op
	return op.Status
}

// isPrivate reports whether a dependency is passing around what it made itself, which says nothing of the user's checks.
func isPrivate(h Host, op *Op) bool { return op.Site.Inside.IsValid() && h.Site().Inside.IsValid() }
