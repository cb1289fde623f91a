package model

import (
	"hash/maphash"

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
