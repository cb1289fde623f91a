package model

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
)

// Options are what a session works with.
type Options struct {
	Rules     []*Rule
	Compiler  launch.Compiler // nil leaves every launch unlinked
	Files     source.Reader   // may be nil
	CLVersion int             // for sites that state none
}

// A Session gathers the findings of all paths and entry points of one analysis.
// It is not safe for concurrent use.
type Session struct {
	options  Options
	kept     map[*Rule]any
	findings []finding.Finding
	reported map[cause]int // the index in findings
	launches map[source.Span]LaunchSite
	finished bool
}

// A LaunchSite is a launch in the user's code that some path reached.
type LaunchSite struct {
	Span   source.Span
	Linked bool   // on some path its kernel's text was found
	Reason string // why not
}

// NewSession starts an analysis.
func NewSession(options Options) *Session {
	return &Session{
		options:  options,
		kept:     map[*Rule]any{},
		reported: map[cause]int{},
		launches: map[source.Span]LaunchSite{},
	}
}

// NewPath returns the state at the start of an entry point.
func (s *Session) NewPath() Path { return &path{session: s} }

// Findings ends the session and returns its findings, in the order of their places.
func (s *Session) Findings() []finding.Finding {
	if !s.finished {
		s.finished = true
		for c, r := range (&path{session: s}).rules(nil) {
			if r.Finish != nil {
				r.Finish(c)
			}
		}
		slices.SortStableFunc(s.findings, func(a, b finding.Finding) int {
			return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Rule, b.Rule))
		})
	}
	return s.findings
}

// Launches returns the launches that were reached, in the order of their places.
func (s *Session) Launches() []LaunchSite {
	return slices.SortedFunc(maps.Values(s.launches), func(a, b LaunchSite) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Span.EndLine, b.Span.EndLine), cmp.Compare(a.Span.EndCol, b.Span.EndCol))
	})
}
