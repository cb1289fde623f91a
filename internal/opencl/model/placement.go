package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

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

// A record holds the arguments that one line has set, and whether each suited its kernel.
type record map[subject]bool

func (s *Session) noteOutcome(kernel *Object, b *Binding) {
	signatures := kernel.AllSignatures()
	if b.Misfits == nil || len(signatures) == 0 || b.Site.Caller == nil {
		return
	}
	if s.records[b.Site.Span] == nil {
		s.records[b.Site.Span] = record{}
	}
	r, about := s.records[b.Site.Span], subject{kernel: kernel.KernelName, index: b.Index}
	r[about] = r[about] || len(b.Misfits) < len(signatures)
}

// isAlwaysWrong reports whether a wrapper's line has been given many arguments, and has set hardly any right. The fault is then its own.
func (r record) isAlwaysWrong() bool {
	const many, hardlyAny = 3, 8
	kernels, indices, suited := map[string]bool{}, map[int]bool{}, 0
	for about, suits := range r {
		if suits {
			suited++
		} else {
			kernels[about.kernel], indices[about.index] = true, true
		}
	}
	return len(kernels) >= many && len(indices) >= many && suited*hardlyAny < len(r)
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
		if s.records[site.Span].isAlwaysWrong() {
			f.Kernel = source.Span{}
		} else if outer := s.place(sites[i]); outer != site {
			f.Within = finding.Within{Span: f.Span, Function: f.Function}
			f.Span, f.Function, f.Fixes = outer.Span, outer.Function, nil
			f.Notes = addNotes(nil, f.Span, append(slices.Clip(f.Notes), Note(site.Span, "'%s' makes the call here", site.Function)))
		}
		s.record(f, []any{[2]source.Span{f.Span, f.Kernel}})
	}
}
