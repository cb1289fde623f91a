package model

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

// Options are what a session works with.
type Options struct {
	Rules       []*Rule
	Compiler    launch.Compiler // nil leaves every launch unlinked
	Files       source.Reader   // may be nil
	CLVersion   int             // for sites that state none
	PointerSize int64           // of the target; 0 means 8
}

// A Session gathers the findings of all paths and entry points of one analysis.
// It is not safe for concurrent use.
type Session struct {
	options    Options
	kept       map[*Rule]any
	findings   []finding.Finding
	reported   map[cause]int // the index in findings
	blamed     map[cause]bool
	launches   map[source.Span]LaunchSite
	callSites  []*CallSite
	callSiteAt map[callKey]*CallSite
	links      map[Link]int // in the order in which they were found
	finished   bool
}

// A LaunchSite is a launch in the user's code that some path reached.
type LaunchSite struct {
	Span   source.Span
	Linked bool   // on some path its kernel's text was found
	Reason string // why not
}

// NewSession starts an analysis.
func NewSession(options Options) *Session {
	options.PointerSize = cmp.Or(options.PointerSize, 8)
	return &Session{
		callSiteAt: map[callKey]*CallSite{},
		options:    options,
		kept:       map[*Rule]any{},
		reported:   map[cause]int{},
		blamed:     map[cause]bool{},
		links:      map[Link]int{},
		launches:   map[source.Span]LaunchSite{},
	}
}

// NewPath returns the state at the start of an entry point.
func (s *Session) NewPath() Path {
	return &path{entry: &entry{
		session:  s,
		handles:  map[*sym.Symbol]*Object{},
		outcomes: map[*sym.Symbol]*Op{},
		answers:  map[question]*sym.Symbol{},
	}}
}

// Findings ends the session and returns its findings, in the order of their places.
func (s *Session) Findings() []finding.Finding {
	if !s.finished {
		s.finished = true
		for c, r := range (&path{entry: &entry{session: s}}).rules(nil) {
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

// A Link ties a call in the host to the kernel, or the kernel's parameter, that it names.
type Link struct {
	From   source.Span // the whole call
	Kernel *launch.Kernel
	Param  int // -1 for the call that creates the kernel
}

// Links returns the links that were found, in the order of their places.
func (s *Session) Links() []Link {
	return slices.SortedFunc(maps.Keys(s.links), func(a, b Link) int {
		return cmp.Or(source.Compare(a.From, b.From), cmp.Compare(s.links[a], s.links[b]))
	})
}

func (s *Session) link(op *Op, kernel *Object, param int) {
	link := Link{op.Span(), kernel.Signature(), param}
	if _, seen := s.links[link]; !seen && link.Kernel != nil && param < len(link.Kernel.Params) {
		s.links[link] = len(s.links)
	}
}
