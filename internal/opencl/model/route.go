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

// traffic holds, for each caller of the inner part of some routes, the subjects that it has sent through.
type traffic map[source.Span]map[subject]bool

// isWrapper reports whether two callers use the code for different things. If one's are
// a part of the other's, it may just have been followed less far.
func (t traffic) isWrapper() bool {
	var most map[subject]bool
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
	for inner, caller := range site.outwards {
		if about.kernel == "" {
			return // one of several, which may be what another caller sends too
		}
		if s.traffic[inner] == nil {
			s.traffic[inner] = traffic{}
		}
		if s.traffic[inner][caller.Span] == nil {
			s.traffic[inner][caller.Span] = map[subject]bool{}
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

// A Misuse refers to a finding that RejectUse has made.
type Misuse struct{ cause cause }

// RejectUse is Reject for a call that misuses a kernel. Each kernel gets its own finding, and where
// the call lies in a wrapper, that lands on the wrapper's caller. There must be a cause.
func (c *Context) RejectUse(op *Op, kernel source.Span, f finding.Finding, causes ...any) Misuse {
	which := cause{c.rule.Doc.ID, causes[0]}
	if _, seen := c.path.session.misused[which]; !seen {
		c.path.session.misused[which] = op.Site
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
	sites := map[int]*Site{}
	for which, site := range s.misused {
		if i, ok := s.reported[which]; ok && s.findings[i].Span == site.Span {
			sites[i] = site
		}
	}
	findings := s.findings
	s.findings, s.reported = nil, map[cause]int{}
	for i, f := range findings {
		site := sites[i]
		if f.Rule == "" { // it was retracted
			continue
		}
		if site == nil {
			s.findings = append(s.findings, f)
			continue
		}
		if outer := s.outside(site); outer != site {
			f.Within = finding.Within{Span: f.Span, Function: f.Function}
			f.Span, f.Function, f.Fixes = outer.Span, outer.Function, nil
			f.Notes = addNotes(nil, f.Span, append(slices.Clip(f.Notes), Note(site.Span, "'%s' makes the call here", site.Function)))
		}
		s.record(f, []any{[2]source.Span{f.Span, f.Kernel}})
	}
}
