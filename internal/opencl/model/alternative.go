package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// These tell, once all paths have been seen, whether a path that misuses a kernel may be one that no run takes.

// CanAvoid reports whether some path comes to a launch without the call that made a binding, but by the
// same way: it has set that argument of the kernel with another line of the function, or has run the line before.
func (c *Context) CanAvoid(b, before *Binding, kernel source.Span) bool {
	s := c.path.session
	call := s.outside(b.Site)
	isAlternative := func(other *Binding) bool {
		return other != nil && other.Site != nil && s.outside(other.Site).function() == call.function()
	}
	for _, group := range s.dispatches {
		for _, d := range group {
			if s.isSetBy(d, b) || d.State.Arg(b.Index) != nil && d.State.Arg(b.Index).Site == nil {
				continue
			}
			isOwn := slices.ContainsFunc(d.Object.Candidates, func(c Candidate) bool { return c.Kernel.Span == kernel })
			if isOwn && isAlternative(d.State.Arg(b.Index)) || before != nil && before.Site != nil && s.isSetBy(d, before) {
				return true
			}
		}
	}
	return false
}

// FollowsOpenLoop reports whether a call lies in or after a loop that sets a number of arguments which is not known.
// Its index is then only right on a path that may not have been followed.
func (c *Context) FollowsOpenLoop(site *Site) bool {
	s := c.path.session
	call := s.outside(site)
	for _, endless := range s.endless {
		if loop := s.outside(endless); loop.function() == call.function() && source.Compare(loop.Span, call.Span) <= 0 {
			return true
		}
	}
	return false
}
