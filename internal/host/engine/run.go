// Package engine runs IR programs abstractly, path by path, and tells the OpenCL
// model what they do.
package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
)

// Options are what a run needs beside the program.
type Options struct {
	Linker ir.Linker
	Files  source.Reader
	// NewPath makes the OpenCL state in which an entry point starts.
	NewPath func() model.Path
	// PointerSize is the target's, in bytes; 0 means 8.
	PointerSize int64
}

// Result says how much of the program the engine saw.
type Result struct {
	// Reached holds the NameSpan of each call that was made to OpenCL or to a function with a body.
	Reached map[source.Span]bool
	// Indirect holds, for those that reached OpenCL through a pointer or a Go dependency, the function that they called.
	Indirect map[source.Span]string
	Gaps     []finding.Gap
}

// Run analyses the units: from each main, then from each function that leads to
// OpenCL and was not reached, then whatever OpenCL code is left. Other units
// are entered only when called. Runs that share no model session may be concurrent.
func Run(ctx context.Context, units []*ir.Unit, options Options) Result {
	options.PointerSize = cmp.Or(options.PointerSize, 8)
	r := &runner{
		Options: options, ctx: ctx,
		plans: map[*ir.Func]*plan{}, targets: map[link]*target{}, globalLinks: map[link]globalRef{},
		listed: map[*ir.Unit]bool{}, defined: map[string]bool{},
		indirect: map[source.Span]string{}, kernelStructs: map[*ir.Type]bool{}, legacy: legacy{handles: map[holder]map[int64]heirloom{}},
	}
	functions := r.list(units)
	r.runEntries(functions)
	for _, p := range functions {
		r.sweep(p)
	}
	return Result{Reached: r.reached(), Indirect: r.indirect, Gaps: r.gaps}
}

// A runner holds what the entry points of one run share.
type runner struct {
	Options
	ctx           context.Context
	plans         map[*ir.Func]*plan
	targets       map[link]*target
	indirect      map[source.Span]string
	globalLinks   map[link]globalRef
	listed        map[*ir.Unit]bool
	defined       map[string]bool   // the names of the listed units' functions, without parameters
	kernelStructs map[*ir.Type]bool // whether a type has a kernel in it
	gaps          []finding.Gap
	spentBefore   int // steps, by the entry points that are done
	legacy        legacy
	loadsBinaries bool // some function calls clCreateProgramWithBinary
	ticks         int
	formulas      int
}

// list returns the user's functions that lead to OpenCL.
func (r *runner) list(units []*ir.Unit) []*plan {
	var functions []*plan
	for _, unit := range units {
		r.listed[unit] = true
		for _, fn := range unit.Funcs {
			stem, _, _ := strings.Cut(fn.Name, "(")
			r.defined[stem] = true
			if !fn.Library && len(fn.Blocks) > 0 {
				functions = append(functions, r.planOf(unit, fn))
			}
		}
	}
	for _, p := range functions {
		r.summarise(p)
	}
	return slices.DeleteFunc(functions, func(p *plan) bool { return !r.leadsToOpenCL(p) })
}

func (r *runner) gap(span source.Span, reason string) {
	if gap := (finding.Gap{Span: span, Reason: reason}); !slices.Contains(r.gaps, gap) {
		r.gaps = append(r.gaps, gap)
	}
}

func (r *runner) reached() map[source.Span]bool {
	reached := map[source.Span]bool{}
	for _, p := range r.plans {
		for i := range p.nodes {
			if n := &p.nodes[i]; n.reached && !p.fn.Library {
				reached[n.last().Call.NameSpan] = true
			}
		}
	}
	return reached
}
