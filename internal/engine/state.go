package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/pmap"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A state is one path, or several that have merged.
type state struct {
	memory pmap.Map[contents] // by the ID of a block's base; absent while it is as it began
	facts  sym.Facts
	opencl model.Path
	// regs are the live registers of the node that the state waits at, or the results of a return.
	regs     []value.Value
	suspects []suspect
	owner    *owner

	progress int  // how many OpenCL calls it has made
	failing  bool // it follows the failure of an OpenCL call
	unseen   bool // code that is not seen has run
}

// An owner marks the contents that one state alone holds, and so may change in place.
type owner struct{ _ byte }

func (s *state) fork() *state {
	twin := *s
	twin.memory, twin.opencl = s.memory.Fork(), s.opencl.Fork()
	twin.regs, twin.suspects = slices.Clone(s.regs), slices.Clone(s.suspects)
	s.owner, twin.owner = new(owner), new(owner)
	return &twin
}

// A machine runs one entry point.
type machine struct {
	*runner
	*state        // the path being run
	frame  *frame // the innermost call

	pool      sym.Pool
	blocks    []*block // by the ID of the base
	globals   map[any]*block
	literals  map[*source.Text]*block
	functions map[string]*block
	// homes are the blocks that a handle, status or mapped address was ever stored in.
	homes map[*sym.Symbol][]*block
	// siblings are the status and the handles that one call gave together.
	siblings map[*sym.Symbol][]*sym.Symbol
	made     []*sym.Symbol
	// blurred are the symbols about which a join gave up what it knew.
	blurred map[*sym.Symbol]bool
	spentOn map[*node]int // steps, by the header of a loop
	kernels map[*sym.Symbol]bool
	// worked are the OpenCL calls, in context, that a path without failure has made.
	worked map[uint64]bool

	steps, limit int
	calls        int    // of OpenCL
	touches      int    // of mapped memory and known text
	splits       int    // choices that the current instruction has split on
	parsed       filler // numbers that were read from unknown text
	comparisons  filler // answers to tests that must come out the same when they are made again
	fromMain     bool
	inherits     bool // it starts with the legacy of earlier entry points
	holders      map[*block]any
	lasting      map[*sym.Symbol]bool
	options      map[*sym.Symbol]bool // numbers that the user gave
	inThread     bool
	detached     bool
	exact        bool // a function is being evaluated on numbers, so loops run to their end
	siteOverride *model.Site
}

func (r *runner) newMachine() *machine {
	return &machine{
		runner: r, limit: entryBudget, parsed: filler{kind: input},
		state:   &state{opencl: r.NewPath(), owner: new(owner)},
		globals: map[any]*block{}, literals: map[*source.Text]*block{}, functions: map[string]*block{},
		homes: map[*sym.Symbol][]*block{}, siblings: map[*sym.Symbol][]*sym.Symbol{}, worked: map[uint64]bool{},
		blurred: map[*sym.Symbol]bool{}, spentOn: map[*node]int{}, kernels: map[*sym.Symbol]bool{},
		holders: map[*block]any{}, lasting: map[*sym.Symbol]bool{}, options: map[*sym.Symbol]bool{},
	}
}

// fresh returns a new symbol as a value.
func (m *machine) fresh(kind sym.Kind, t *ir.Type) value.Value {
	s := m.pool.New(kind, "")
	switch {
	case t == nil:
	case t.Kind == ir.Bool:
		s.Min, s.Max = 0, 1
	case t.Kind == ir.Int && t.Unsigned:
		s.Min = 0
	}
	return value.Of(s.Expr())
}

func (m *machine) unknown() value.Value { return m.fresh(sym.Opaque, nil) }

func (m *machine) bounded(kind sym.Kind, low, high int64) sym.Expr {
	s := m.pool.New(kind, "")
	s.Min, s.Max = low, high
	return s.Expr()
}

// eachTracked visits the statuses, handles and mapped addresses that e may stand for.
func (m *machine) eachTracked(e sym.Expr, visit func(*sym.Symbol)) {
	if !e.Has(sym.Status, sym.Handle, sym.Address, sym.Widened) {
		return
	}
	e.Any(func(s *sym.Symbol) bool {
		if m.tracked(s) {
			visit(s)
		}
		for _, origin := range s.From {
			visit(origin)
		}
		return false
	})
}

func (m *machine) tracked(s *sym.Symbol) bool {
	return s.Kind == sym.Status || m.isResource(s)
}

// isResource reports whether s is a handle, or an address that OpenCL gave.
func (m *machine) isResource(s *sym.Symbol) bool {
	if s.Kind != sym.Address {
		return s.Kind == sym.Handle
	}
	b := m.blockOf(s)
	return b != nil && (b.Storage == value.Mapping || b.Storage == value.SVM)
}
