package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/rules"
)

// A confirmer gives verdicts.
type confirmer struct {
	*session
	run       *run         // nil if no program was watched
	unwatched string       // why not
	joined    map[int]bool // the indexes of the run's findings that show one of the check's
}

func confirmed(device, evidence string) *finding.Confirmation {
	return &finding.Confirmation{Verdict: finding.Confirmed, Device: device, Evidence: evidence}
}

func notReproduced(device, evidence string) *finding.Confirmation {
	return &finding.Confirmation{Verdict: finding.NotReproduced, Device: device, Evidence: evidence}
}

func notRun(reason string) *finding.Confirmation {
	return &finding.Confirmation{Verdict: finding.NotRun, Evidence: reason}
}

// observedOnly returns the run's findings that confirmed none of the check's, as far as the project wants to see them.
func (c *confirmer) observedOnly() ([]finding.Finding, error) {
	var added []finding.Finding
	for i, f := range c.run.Findings {
		if !c.joined[i] {
			added = append(added, f)
		}
	}
	settings := c.options.Settings
	added = policy.Apply(added, nil, settings, c.files)
	if settings.Baseline == "" {
		return added, nil
	}
	// The check left out what the baseline accepts, and the run must not bring it back.
	baseline, err := policy.LoadBaseline(settings.Baseline)
	if err != nil {
		return added, err
	}
	return baseline.FilterObserved(added, c.files), nil
}

// verdict goes by what the program did, wherever it ran a finding's code. Elsewhere the finding is acted out.
func (c *confirmer) verdict(f *finding.Finding) *finding.Confirmation {
	doc, _ := rules.Find(f.Rule)
	watched := c.watched(f, doc)
	if watched.Verdict == finding.Confirmed {
		f.Assumptions = evidence.Set{}
		*f = f.Judged()
	}
	if watched.Verdict != finding.NotRun || c.run != nil && slices.ContainsFunc(c.run.launched(f), (*twin.Kernel).InPlace) {
		return watched
	}
	return cmp.Or(c.reenact(f), watched)
}

// watched returns what the program's run says of a finding.
func (c *confirmer) watched(f *finding.Finding, doc rule.Doc) *finding.Confirmation {
	observable := doc.ConfirmedBy&rule.Watch != 0
	if c.run == nil && observable {
		return notRun(c.unwatched)
	}
	if c.run == nil {
		return notRun(unwatchable(doc))
	}
	var first *finding.Confirmation
	for i, observed := range slices.Concat(c.run.Findings, c.run.supporting) {
		if shows(&observed, f) || slices.ContainsFunc(f.Consequences, func(result finding.Finding) bool { return shows(&observed, &result) }) {
			c.joined[i], first = true, cmp.Or(first, observed.Confirmation)
		}
	}
	calls := c.run.lines[observe.LineOf(f.Span)]
	switch {
	case first != nil:
		return first
	case f.Rule == "size-unit" && calls != nil && calls.Held > 0:
		return confirmed(c.run.device, fmt.Sprintf("in the run, the call covered %d of the buffer's %d bytes", calls.Moved, calls.Held))
	case f.Rule == "lost-map-pointer" && calls != nil && calls.Mappings > 0 && c.run.ending <= observe.Failed:
		return confirmed(c.run.device, "in the run, the mapping made here was never unmapped")
	case !observable:
		return notRun(unwatchable(doc))
	}
	return c.run.absence(f, doc)
}

// unwatchable says why a finding that no watch can show has no verdict, should nothing else give it one.
func unwatchable(doc rule.Doc) string {
	if doc.ConfirmedBy == 0 {
		return "this fault cannot be observed on a device"
	}
	return "too little is known of the call to make it again"
}
