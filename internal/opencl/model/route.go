package model

import (
	"hash/maphash"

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

// A subject is what a call is about: a kernel, and one of its arguments or -1.
type subject struct {
	kernel string
	index  int
}

// traffic is what has passed through the inner part of some routes.
type traffic struct {
	caller                    source.Span
	subject                   subject
	manyCallers, manySubjects bool
}

// noteRoute learns which functions are wrappers: those that several callers use for different kernels or arguments.
func (s *Session) noteRoute(site *Site, about subject) {
	for inner := Route(0); site.Caller != nil; site = site.Caller {
		inner = inner.from(site.Span)
		t, seen := s.traffic[inner]
		if !seen {
			t = traffic{caller: site.Caller.Span, subject: about}
		}
		t.manyCallers, t.manySubjects = t.manyCallers || t.caller != site.Caller.Span, t.manySubjects || t.subject != about
		s.traffic[inner] = t
	}
}

// outside returns the call of the outermost wrapper on a site's route, or the site itself if there is none.
func (s *Session) outside(site *Site) *Site {
	found := site
	for inner := Route(0); site.Caller != nil; site = site.Caller {
		inner = inner.from(site.Span)
		if t := s.traffic[inner]; t.manyCallers && t.manySubjects {
			found = site.Caller
		}
	}
	return found
}

// A misuse is the cause of a finding about one kernel at one site.
type misuse struct {
	route  Route
	kernel source.Span
}

// RejectUse is Reject for a call that misuses a kernel. Each kernel gets its own finding, and where
// the call lies in a wrapper, that lands on the wrapper's caller. With no cause, the route is the cause.
func (c *Context) RejectUse(op *Op, kernel source.Span, f finding.Finding, causes ...any) {
	if len(causes) == 0 {
		causes = []any{misuse{op.Site.Route(), kernel}}
	}
	f.Kernel = kernel
	if _, seen := c.path.session.misused[cause{c.rule.Doc.ID, causes[0]}]; !seen {
		c.path.session.misused[cause{c.rule.Doc.ID, causes[0]}] = op.Site
	}
	c.Reject(op, f, causes...)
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
		if f.Message == "" { // it was retracted
			continue
		}
		if site == nil {
			s.findings = append(s.findings, f)
			continue
		}
		if outer := s.outside(site); outer != site {
			f.Within = finding.Within{Span: f.Span, Function: f.Function}
			f.Span, f.Function, f.Fixes = outer.Span, outer.Function, nil
			f.Notes = addNotes(nil, f.Span, append(f.Notes[:len(f.Notes):len(f.Notes)], Note(site.Span, "'%s' makes the call here", site.Function)))
		}
		s.record(f, []any{[2]source.Span{f.Span, f.Kernel}})
	}
}
