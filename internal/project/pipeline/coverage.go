package pipeline

import (
	"cmp"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// coverage sets the call sites that the text shows against the calls that the engine reached.
// Spans in it are cut down to their starts.
type coverage struct {
	reached   map[source.Span]bool // calls of any function
	analysed  map[source.Span]bool // OpenCL calls
	launches  map[source.Span]model.LaunchSite
	functions map[string]bool // those of OpenCL that were called through a pointer
	// unmodelled holds the names of the calls that the model of the C++ bindings lacks.
	unmodelled map[source.Span]string

	missed         []finding.Gap // one for each OpenCL call that was not reached
	missedLaunches int
}

func newCoverage() coverage {
	return coverage{
		reached: map[source.Span]bool{}, analysed: map[source.Span]bool{}, functions: map[string]bool{},
		launches: map[source.Span]model.LaunchSite{}, unmodelled: map[source.Span]string{},
	}
}

func start(span source.Span) source.Span {
	return source.Span{File: span.File, Line: span.Line, Col: span.Col}
}

func (c *coverage) add(o outcome) {
	for span := range o.Reached {
		c.reached[start(span)] = true
	}
	for span, function := range o.Indirect {
		c.analysed[start(span)], c.functions[function] = true, true
	}
	for _, launch := range o.launches {
		if earlier, ok := c.launches[start(launch.Span)]; !ok || !earlier.Linked && launch.Linked {
			c.launches[start(launch.Span)] = launch
		}
	}
}

// count accounts for one call site. The reason is asked for if it was not reached.
func (c *coverage) count(site source.Span, launch bool, reason func() string) {
	if c.reached[start(site)] {
		c.analysed[start(site)] = true
		return
	}
	c.missed = append(c.missed, finding.Gap{Span: site, Reason: reason()})
	if launch {
		c.missedLaunches++
	}
}

// addReached counts the OpenCL calls that the text alone does not show, such as the constructors of the C++ bindings.
func (c *coverage) addReached(u *unit) {
	c.addUnmodelled(u)
	bindings := bindingCalls{u, map[*ir.Func]bool{}}
	for _, f := range u.ir.Funcs {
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
	*unit
	known map[*ir.Func]bool
}

func (b bindingCalls) has(name string) bool {
	f := b.funcs[name]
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

func (c *coverage) total() finding.Coverage {
	c.missUnmodelled()
	total := finding.Coverage{
		Calls: len(c.analysed) + len(c.missed), CallsAnalysed: len(c.analysed),
		Launches: len(c.launches) + c.missedLaunches, Gaps: c.missed,
	}
	for _, launch := range c.launches {
		if launch.Linked {
			total.LaunchesLinked++
		} else {
			reason := cmp.Or(launch.Reason, "its text was not found")
			total.Gaps = append(total.Gaps, finding.Gap{Span: launch.Span, Reason: "this launch is not matched to a kernel: " + reason})
		}
	}
	return total
}
