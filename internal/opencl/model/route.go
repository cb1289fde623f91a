package model

import (
	"hash/maphash"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// A Route identifies a site together with the calls that led to it.
type Route uint64

var routeSeed = maphash.MakeSeed()

func (r Route) from(call source.Span) Route {
	return Route(maphash.Comparable(routeSeed, struct {
		Route
		source.Span
	}{r, call}))
}

// Route returns what is equal for the same site under the same callers, on any path.
func (s *Site) Route() (r Route) {
	for ; s != nil; s = s.Caller {
		r = r.from(s.Span)
	}
	return r
}

// A function identifies the one that a site lies in. Static ones of different files may share a name.
type function struct{ file, name string }

func (s *Site) function() function { return function{s.Span.File, s.Function} }

// A subject is what a call is about: a kernel and, unless it is launched, an argument of some size.
type subject struct {
	kernel string
	index  int
	size   int64
}

// traffic holds, for each caller of the inner part of some routes, what it has sent through:
// subjects, or the routes on which the objects that it releases were made.
type traffic map[source.Span]map[any]bool

// isWrapper reports whether two callers use the code for different things. If one's are
// a part of the other's, it may just have been followed less far.
func (t traffic) isWrapper() bool {
	var most map[any]bool
	for _, subjects := range t {
		if len(subjects) > len(most) {
			most = subjects
		}
	}
	for _, subjects := range t {
		for about := range subjects {
			if !most[about] {
				return true
			}
		}
	}
	return false
}

// outwards yields each inner part of a site's route, with the call that leads into it.
// A recursion counts as one call, since a variadic template has one for each argument.
func (s *Site) outwards(yield func(inner Route, caller *Site) bool) {
	for inner := Route(0); s.Caller != nil; s = s.Caller {
		if s.Caller.Function == s.Function {
			continue
		}
		if inner = inner.from(s.Span); !yield(inner, s.Caller) {
			return
		}
	}
}

func (s *Session) noteRoute(site *Site, about subject) {
	if about.kernel != "" { // or it is one of several, which may be what another caller sends too
		s.noteTraffic(site, about)
	}
}

func (s *Session) noteTraffic(site *Site, about any) {
	for inner, caller := range site.outwards {
		if s.traffic[inner] == nil {
			s.traffic[inner] = traffic{}
		}
		if s.traffic[inner][caller.Span] == nil {
			s.traffic[inner][caller.Span] = map[any]bool{}
		}
		s.traffic[inner][caller.Span][about] = true
	}
}

// outside returns the call of the outermost wrapper on a site's route, or the site itself if there is none.
func (s *Session) outside(site *Site) *Site {
	if found := s.outsides[site]; found != nil {
		return found
	}
	found := site
	for inner, caller := range site.outwards {
		if s.traffic[inner].isWrapper() {
			found = caller
		}
	}
	if s.finished {
		s.outsides[site] = found
	}
	return found
}

// noteRelease records which objects pass through the code that releases one.
func (s *Session) noteRelease(site *Site, o *Object) {
	made := Route(0).from(o.Created())
	if o.Made != nil {
		made = o.Made.Site.Route()
	}
	s.noteTraffic(site, made)
}

// A misplaced finding was made at a site that may turn out to lie in a wrapper.
type misplaced struct {
	site *Site
	// earlier is the call that the fault began with, if there is one. Code that makes both calls is at fault itself.
	earlier *Site
}

// place returns the call of the outermost wrapper that is not at fault, or the site itself if there is none.
func (s *Session) place(m misplaced) *Site {
	if m.earlier == nil {
		return s.outside(m.site)
	}
	found, limit := m.site, m.site.meeting(m.earlier)
	for inner, caller := range m.site.outwards {
		if caller.depth() >= limit.depth() && s.traffic[inner].isWrapper() {
			found = caller
		}
	}
	// A wrapper's methods call each other, also those that have only one user.
	for found != m.site && found != limit && found.Span.File == m.site.Span.File && limit.Span.File != found.Span.File {
		found = found.Caller
	}
	return found
}

func (s *Site) depth() (n int) {
	for ; s.Caller != nil; s = s.Caller {
		n++
	}
	return n
}

// meeting returns the place on a site's route in the innermost call that also led to another site.
func (s *Site) meeting(other *Site) *Site {
	for ; s.Caller != nil; s = s.Caller {
		for o := other; o.Caller != nil; o = o.Caller {
			if o.function() == s.function() && o.Caller.Route() == s.Caller.Route() {
				return s
			}
		}
	}
	return s
}

// ReportSecondRelease is Report for a release that repeats an earlier one. Each cause gets its own
// finding, and where the release lies in a wrapper, that lands on the wrapper's caller.
func (c *Context) ReportSecondRelease(earlier *Op, f finding.Finding, key any) {
	site, s := c.Site(), c.path.session
	// A wrapper that makes both releases, as after a shallow copy, is what must change.
	if site.Span == earlier.Span() || site.meeting(earlier.Site) == site {
		c.Report(f, key, site.Span)
		return
	}
	which := cause{c.rule.Doc.ID, key}
	if _, seen := s.reported[which]; !seen {
		s.misused[which] = misplaced{site, earlier.Site}
	}
	c.Report(f, key)
}

// A Misuse refers to a finding that RejectUse has made.
type Misuse struct{ cause cause }

// RejectUse is Reject for a call that misuses a kernel. Each kernel gets its own finding, and where
// the call lies in a wrapper, that lands on the wrapper's caller. There must be a cause.
func (c *Context) RejectUse(op *Op, kernel source.Span, f finding.Finding, causes ...any) Misuse {
	which := cause{c.rule.Doc.ID, causes[0]}
	if _, seen := c.path.session.misused[which]; !seen {
		c.path.session.misused[which] = misplaced{site: op.Site}
	}
	f.Kernel = kernel
	c.Reject(op, f, causes...)
	return Misuse{which}
}

// Extend makes a call's fault a note of an earlier finding that has the same cause. It reports whether that is still there.
func (c *Context) Extend(earlier Misuse, op *Op, message string) bool {
	i, ok := c.path.session.reported[earlier.cause]
	if ok {
		f := &c.path.session.findings[i]
		op.Faulty, f.Notes = true, addNotes(slices.Clip(f.Notes), f.Span, []finding.Step{Note(op.Span(), "then %s", message)})
	}
	return ok
}

// placeMisuses moves findings out of wrappers, which are only known once all paths have been seen.
func (s *Session) placeMisuses() {
	sites := map[int]misplaced{}
	for which, m := range s.misused {
		if i, ok := s.reported[which]; ok && s.findings[i].Span == m.site.Span {
			sites[i] = m
		}
	}
	findings := s.findings
	s.findings, s.reported = nil, map[cause]int{}
	for i, f := range findings {
		site := sites[i].site
		if f.Rule == "" { // it was retracted
			continue
		}
		if site == nil {
			s.findings = append(s.findings, f)
			continue
		}
		if outer := s.place(sites[i]); outer != site {
			f.Within = finding.Within{Span: f.Span, Function: f.Function}
			f.Span, f.Function, f.Fixes = outer.Span, outer.Function, nil
			f.Notes = addNotes(nil, f.Span, append(slices.Clip(f.Notes), Note(site.Span, "'%s' makes the call here", site.Function)))
		}
		s.record(f, []any{[2]source.Span{f.Span, f.Kernel}})
	}
}
