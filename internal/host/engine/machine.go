package engine

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A machine runs one entry point.
type machine struct {
	*runner
	*state        // the path being run
	frame  *frame // the innermost call
	storage
	provenance
	effort

	home     *ir.Unit // of the entry point
	fromMain bool
	inThread bool
	exact    bool // a function is being evaluated on numbers, so loops run to their end
	// siteOverride is the place of a loss that is being reported after the fact.
	siteOverride *model.Site
}

// storage is the blocks that the paths of one machine share.
type storage struct {
	blocks    []*block // by the ID of the base
	globals   map[any]*block
	literals  map[*source.Text]*block
	functions map[string]*block
	published []*block        // whose addresses were put in globals that other files can name
	claimed   map[holder]bool // the types of which a struct has received its part of the legacy
}

// provenance is what is known of symbols, whichever path they are on.
type provenance struct {
	pool sym.Pool
	made []*sym.Symbol // by the OpenCL call being applied
	// homes are the blocks that a handle, status or mapped address was ever stored in.
	homes map[*sym.Symbol][]*block
	// siblings are the status and the handles that one call gave together.
	siblings map[*sym.Symbol][]*sym.Symbol

	blurred   map[*sym.Symbol]bool // a join gave up what it knew of them
	inPassing map[*sym.Symbol]bool // handles whose name is only that of a parameter
	kernels   map[*sym.Symbol]bool
	options   map[*sym.Symbol]bool // numbers that the user gave

	parsed  filler // numbers that were read from unknown text
	answers filler // answers to tests that must come out the same when they are made again
}

// effort is the work done so far, by which the machine decides what more to do.
type effort struct {
	steps, limit int
	calls        int           // of OpenCL
	touches      int           // of mapped memory and known text
	splits       int           // choices that the current instruction has split on
	cutLoops     int           // that were not unrolled to their end
	spentOn      map[*node]int // steps, by the header of a loop
	// worked are the OpenCL calls, in context, that a path without failure has made.
	worked map[uint64]bool
}

func (r *runner) newMachine() *machine {
	type set = map[*sym.Symbol]bool
	return &machine{
		runner: r,
		state:  &state{opencl: r.NewPath(), owner: new(owner)},
		storage: storage{
			globals: map[any]*block{}, literals: map[*source.Text]*block{}, functions: map[string]*block{}, claimed: map[holder]bool{},
		},
		provenance: provenance{
			homes: map[*sym.Symbol][]*block{}, siblings: map[*sym.Symbol][]*sym.Symbol{},
			blurred: set{}, inPassing: set{}, kernels: set{}, options: set{}, parsed: filler{kind: input},
		},
		effort: effort{limit: entryBudget, spentOn: map[*node]int{}, worked: map[uint64]bool{}},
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
