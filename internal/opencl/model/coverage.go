package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// A LaunchSite is a launch in the user's code that some path reached.
type LaunchSite struct {
	Span   source.Span
	Linked bool   // on some path its kernel's text was found
	Reason string // why not
	Cause  finding.Cause
}

// Launches returns the launches that were reached, in the order of their places.
func (s *Session) Launches() []LaunchSite {
	return slices.SortedFunc(maps.Values(s.launches), func(a, b LaunchSite) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Span.EndLine, b.Span.EndLine), cmp.Compare(a.Span.EndCol, b.Span.EndCol))
	})
}

// cover records whether a launch site is linked to its kernel's text.
func (s step) cover(kernel *Object) {
	site := LaunchSite{Span: s.op.Span()}
	earlier, seen := s.session.launches[site.Span]
	switch {
	case kernel != nil && len(kernel.Candidates) > 0:
		site.Linked = true
	case s.session.inLauncher(s.op.Site):
		return
	case seen && (earlier.Linked || kernel == nil || kernel.Made == nil):
		return
	case kernel == nil || kernel.Made == nil:
		site.Cause, site.Reason = finding.KernelNotKnown, "the launched kernel was created in code that was not followed here"
	case isBinary(kernel.Parent):
		site.Cause, site.Reason = finding.KernelBinary, "the launched kernel comes from a binary or SPIR-V"
	case kernel.KernelName == "":
		site.Cause, site.Reason = finding.KernelNotKnown, "the launched kernel's name is not known"
	default:
		site.Cause, site.Reason = finding.KernelNotFound, fmt.Sprintf("the source of kernel '%s' was not found", kernel.KernelName)
	}
	s.session.launches[site.Span] = site
}
