// Package coverage counts the OpenCL calls and launches that were analysed, and says why the others were not.
package coverage

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/engine"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/variants"
)

// A Counter sets the call sites that the text shows against the calls that the engine reached.
// Spans in it are cut down to their starts.
type Counter struct {
	reached   map[source.Span]bool // calls of any function
	analysed  map[source.Span]bool // OpenCL calls
	launches  map[source.Span]model.LaunchSite
	kernels   map[kernelLine]model.Comparison
	functions map[string]bool // those of OpenCL that were called through a pointer
	// unmodelled holds the names of the calls that the model of the C++ bindings lacks.
	unmodelled map[source.Span]string
	// misdescribed holds the gaps of the calls that do not suit their settings.
	misdescribed map[source.Span]finding.Gap

	missed         []finding.Gap // one for each OpenCL call that was not reached
	missedLaunches int
}

// NewCounter returns a Counter that has counted nothing.
func NewCounter() *Counter {
	return &Counter{
		reached: map[source.Span]bool{}, analysed: map[source.Span]bool{}, functions: map[string]bool{},
		launches: map[source.Span]model.LaunchSite{}, unmodelled: map[source.Span]string{}, kernels: map[kernelLine]model.Comparison{},
		misdescribed: map[source.Span]finding.Gap{},
	}
}

func start(span source.Span) source.Span {
	return source.Span{File: span.File, Line: span.Line, Col: span.Col}
}

// AddRun records what one run of the engine reached.
func (c *Counter) AddRun(run engine.Result, launches []model.LaunchSite) {
	for span := range run.Reached {
		c.reached[start(span)] = true
	}
	for span, function := range run.Indirect {
		c.analysed[start(span)], c.functions[function] = true, true
	}
	for _, launch := range launches {
		if earlier, ok := c.launches[start(launch.Span)]; !ok || !earlier.Linked && launch.Linked {
			c.launches[start(launch.Span)] = launch
		}
	}
}

// count accounts for one call site. The cause and the reason are asked for if it was not reached.
func (c *Counter) count(site source.Span, launch bool, why func() (finding.Cause, string)) {
	if c.reached[start(site)] {
		c.analysed[start(site)] = true
		return
	}
	gap, known := c.misdescribed[start(site)]
	if !known {
		gap.Span = site
		gap.Cause, gap.Reason = why()
	}
	c.missed = append(c.missed, gap)
	if launch {
		c.missedLaunches++
	}
}

// AddUnit counts the OpenCL calls that the text alone does not show, such as the constructors of the C++ bindings.
func (c *Counter) AddUnit(u *variants.Unit) {
	c.addUnmodelled(u)
	for _, gap := range u.Gaps {
		if gap.Cause == finding.BadDescription {
			c.misdescribed[start(gap.Span)] = gap
		}
	}
	bindings := bindingCalls{u, map[*ir.Func]bool{}}
	for _, f := range u.IR.Funcs {
		if f.Library {
			continue
		}
		for call := range f.Calls() {
			if site := start(call.NameSpan); site.IsValid() && c.reached[site] && (clapi.Lookup(call.Func) != nil || bindings.has(call.Func)) {
				c.analysed[site] = true
			}
		}
	}
}

// bindingCalls knows which library functions of a unit call OpenCL.
type bindingCalls struct {
	*variants.Unit
	known map[*ir.Func]bool
}

func (b bindingCalls) has(name string) bool {
	f := b.Funcs[name]
	if _, visited := b.known[f]; f != nil && f.Library && !visited {
		b.known[f] = false
		for call := range f.Calls() {
			// Copying and destroying a wrapper retains and releases, but is no call in the user's eyes.
			api := clapi.Lookup(call.Func)
			b.known[f] = b.known[f] || api != nil && api.Ownership != clapi.Retains && api.Ownership != clapi.Releases || b.has(call.Func)
		}
	}
	return b.known[f]
}

// ThroughPointers returns the OpenCL functions that were called through a pointer.
func (c *Counter) ThroughPointers() map[string]bool { return c.functions }

// Total returns the counts, with a gap for each call or launch that is missing from them.
func (c *Counter) Total() finding.Coverage {
	c.missUnmodelled()
	total := finding.Coverage{
		Calls: len(c.analysed) + len(c.missed), CallsAnalysed: len(c.analysed),
		Launches: len(c.launches) + c.missedLaunches, Gaps: slices.Clone(c.missed),
	}
	for _, launch := range c.launches {
		if launch.Linked {
			total.LaunchesLinked++
		} else {
			total.Gaps = append(total.Gaps, finding.Gap{Span: launch.Span, Cause: launch.Cause, Reason: "this launch is not matched to a kernel: " + launch.Reason})
		}
	}
	return total
}
