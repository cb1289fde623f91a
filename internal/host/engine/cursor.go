package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A cursor is where a machine is: on which path, and in which call. All its parts share it.
type cursor struct {
	*state
	frame   *frame
	mem     *memory.Memory
	symbols *value.Symbols
	host    model.Host // what the model is given with each event

	fromMain bool
	// siteOverride is the place of a loss that is being reported after the fact.
	siteOverride *model.Site
}

// follow makes a state the current one.
func (c *cursor) follow(s *state) { c.state, c.mem.Path = s, &s.Path }

// ending reports whether main is returning.
func (cu *cursor) ending() bool {
	return cu.frame.caller == nil && cu.frame.fn.Main && cu.frame.instr.Op == ir.Return
}

func (cu *cursor) ranUnseenCode() {
	cu.UnseenCode = true
	cu.opencl.UnseenCode(cu.host)
}

// Site returns the place in the user's code.
func (cu *cursor) Site() *model.Site {
	if cu.siteOverride != nil {
		return cu.siteOverride
	}
	user := cu.frame.user()
	site := *cu.siteIn(user)
	site.Failing = cu.failing
	for f := cu.frame; f != user; f = f.caller {
		site.Binding = f.fn.Display
		if f.fn.Dependency && !site.Inside.IsValid() {
			site.Inside = cmp.Or(f.instr.Span, f.fn.Span)
		}
	}
	return &site
}

func (cu *cursor) siteIn(f *frame) *model.Site {
	if f.siteOf == f.instr {
		return f.site
	}
	site := &model.Site{
		Span: f.instr.Span, Function: f.fn.Display, CLVersion: f.unit.CLVersion, InC: f.unit.C,
		InLoop: f.nodes[f.at].Loop >= 0, FromMain: cu.fromMain,
	}
	if !site.Span.IsValid() {
		site.Span = f.nearestSpan()
	}
	if f.caller != nil {
		site.Caller = cu.siteIn(f.caller.user())
		site.InLoop = site.InLoop || site.Caller.InLoop
	}
	f.site, f.siteOf = site, f.instr
	return site
}

func (f *frame) nearestSpan() source.Span {
	for _, instr := range slices.Backward(f.nodes[f.at].Instrs) {
		if instr.Span.IsValid() {
			return instr.Span
		}
	}
	return f.fn.Span
}

// Assume adds a condition to the current path.
func (cu *cursor) Assume(condition sym.Expr) {
	if cu.Facts.Decide(condition) == sym.Undecided {
		cu.Facts = cu.Facts.Assume(condition)
	}
}
