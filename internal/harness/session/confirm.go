package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/opencl/clapi"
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

// verdict tries each way to observe a finding. Seeing the fault once outweighs not seeing it.
func (c *confirmer) verdict(f *finding.Finding) *finding.Confirmation {
	doc, _ := rules.Find(f.Rule)
	watched := c.watched(f, doc)
	verdicts := []*finding.Confirmation{watched}
	// The probe is made of what the analysis believes. Where that is said to be wrong for
	// every input or rests on a guess, and the real call was fine, the driver's answer to the belief proves nothing.
	refuted := watched.Verdict == finding.NotReproduced && (f.Severity == finding.Error || !f.Assumptions.Empty())
	switch {
	case watched.Verdict == finding.Confirmed:
		// Only the real program settles a guess: a replay or a probe acts it out.
		f.Assumptions = evidence.Set{}
		*f = f.Judged()
	case f.Witness != nil:
		verdicts = []*finding.Confirmation{c.replay(f), watched}
	case f.Probe != nil && len(f.Probe.Calls) > 0 && !refuted:
		verdicts = []*finding.Confirmation{c.probe(f), watched}
	}
	for _, wanted := range []finding.Verdict{finding.Confirmed, finding.NotReproduced} {
		if i := slices.IndexFunc(verdicts, func(v *finding.Confirmation) bool { return v.Verdict == wanted }); i >= 0 {
			return verdicts[i]
		}
	}
	return verdicts[0]
}

func (c *confirmer) replay(f *finding.Finding) *finding.Confirmation {
	if err := c.open(); err != nil {
		return notRun(err.Error())
	}
	result, err := c.replayer().Run(c.ctx, f.Witness, f.Rule)
	if err != nil {
		return notRun(err.Error())
	}
	for i := range result.Findings {
		if observed := &result.Findings[i]; shows(observed, f) {
			return confirmed(c.device.Name, "in a replay, "+observed.Message)
		}
	}
	if doc, _ := rules.Find(f.Rule); result.Unchecked != "" || doc.ConfirmedBy&rule.Replay == 0 {
		return notRun("the replay could not tell: " + cmp.Or(result.Unchecked, "this fault need not show in a kernel's accesses"))
	}
	return notReproduced(c.device.Name, fmt.Sprintf("kernel '%s' ran with the finding's launch, and did not show it", f.Witness.Kernel))
}

func (c *confirmer) probe(f *finding.Finding) *finding.Confirmation {
	if err := c.open(); err != nil {
		return notRun(err.Error())
	}
	answer, err := c.client.Probe(c.ctx, f.Probe)
	switch {
	case err != nil:
		return notRun(err.Error())
	case answer.Status == clapi.CL_SUCCESS:
		return notReproduced(c.device.Name, "this driver accepted the same "+answer.Call+"; others need not")
	}
	evidence := "given the same arguments, " + answer.Call + " returned " + clapi.ErrorName(int64(answer.Status))
	if answer.Log != "" {
		evidence += ": " + worker.FirstError(answer.Log)
	}
	return confirmed(c.device.Name, evidence)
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
	for i := range c.run.Findings {
		observed := &c.run.Findings[i]
		if shows(observed, f) || slices.ContainsFunc(f.Consequences, func(result finding.Finding) bool { return shows(observed, &result) }) {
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
