package driver

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/survey"
)

// coverage sets the call sites that the text shows against the calls that the engine reached.
// Spans in it are cut down to their starts.
type coverage struct {
	reached  map[source.Span]bool // calls of any function
	analysed map[source.Span]bool // OpenCL calls
	launches map[source.Span]model.LaunchSite

	missed         []finding.Gap // one for each OpenCL call that was not reached
	missedLaunches int
}

func newCoverage() coverage {
	return coverage{reached: map[source.Span]bool{}, analysed: map[source.Span]bool{}, launches: map[source.Span]model.LaunchSite{}}
}

func start(span source.Span) source.Span {
	return source.Span{File: span.File, Line: span.Line, Col: span.Col}
}

func (c *coverage) add(o outcome) {
	for span := range o.Reached {
		c.reached[start(span)] = true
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
	bindings := bindingCalls{u, map[*ir.Func]bool{}}
	for _, f := range u.ir.Funcs {
		if f.Library {
			continue
		}
		for call := range calls(f) {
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
		for call := range calls(f) {
			// Copying and destroying a wrapper retains and releases, but is no call in the user's eyes.
			api := clapi.Lookup(call.Func)
			b.known[f] = b.known[f] || api != nil && api.Ownership != clapi.Retains && api.Ownership != clapi.Releases || b.has(call.Func)
		}
	}
	return b.known[f]
}

func calls(f *ir.Func) iter.Seq[*ir.Call] {
	return func(yield func(*ir.Call) bool) {
		for instr := range instructions(f) {
			if instr.Op == ir.Invoke && !yield(instr.Call) {
				return
			}
		}
	}
}

func (c *coverage) total() finding.Coverage {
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

// countSites accounts for every call site in the text of the C and C++ files.
func (p *project) countSites(seen *seen) {
	isCall := p.siteFilter()
	for _, f := range p.hosts {
		for _, fn := range f.Funcs {
			for _, site := range fn.Sites {
				if !f.outside && p.inFocus(f.path) && isCall(fn, site) {
					p.coverage.count(site.Span, site.IsLaunch(), func() string { return whyMissed(fn, site, seen) })
				}
			}
		}
	}
}

// siteFilter returns a test for the sites that only the whole project can show to be OpenCL calls.
func (p *project) siteFilter() func(in *survey.Func, site survey.Site) bool {
	bindings := slices.ContainsFunc(p.hosts, func(f *hostFile) bool { return f.Bindings })
	defined, used, calling := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, f := range p.hosts {
		if !f.inReach {
			continue
		}
		for _, fn := range f.Funcs {
			defined[fn.Name] = defined[fn.Name] || !fn.Macro || len(fn.Sites) > 0
			for _, name := range fn.Uses {
				used[name] = true
			}
			for _, site := range fn.Sites {
				calling[site.Macro] = calling[site.Macro] || p.coverage.reached[start(site.Span)]
			}
		}
	}
	return func(in *survey.Func, site survey.Site) bool {
		switch {
		case in.Macro && !used[in.Name]:
			return false
		case site.Form == survey.Argument:
			return calling[site.Macro]
		case site.Form == survey.Method && !bindings:
			return false
		}
		return site.Form == survey.Direct || !defined[site.Name]
	}
}

func whyMissed(in *survey.Func, site survey.Site, seen *seen) string {
	readers := seen.readers[site.Span.File]
	why := "it is in code that was not understood, or that no path reaches"
	switch {
	case len(readers) > 0 && !slices.ContainsFunc(readers, func(u *unit) bool { return u.ir != nil }):
		why = "its file was not checked"
	case len(readers) > 0 && !seen.active(site.Span):
		why = "it is in an #if branch that could not be switched on"
	case in.Macro:
		why = fmt.Sprintf("no analysed code uses this definition of %s", in.Name)
	}
	return fmt.Sprintf("%s was not analysed: %s", site.Name, why)
}
