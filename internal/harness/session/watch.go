package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/harness/relay"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/harness/watch"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

var errInterrupted = errors.New("interrupted, so the report covers only a part of the run")

// A run is what a watched program did. Each finding has its evidence.
type run struct {
	Outcome
	ending observe.Ending
	// lost says why the watch ended before the program, if it did.
	lost   error
	device string
	lines  map[observe.Line]*observe.LineCalls
	// supporting are observations that show no fault by themselves, but bear out a finding of the check.
	supporting []finding.Finding
	kernels    map[string][]*twin.Kernel // by name, of each process that launched one
	compared   []model.Comparison
	linked     map[observe.Line]bool // the launches whose kernel's text was seen
}

func (s *session) watch(program *exec.Cmd) (*run, error) {
	watched, err := watch.Program(s.ctx, program, watch.Options{
		NewObserver: s.newProcess, Timeout: s.options.Timeout, Notify: s.options.Notify, Relay: s.options.Relay,
	})
	if err != nil {
		return nil, err
	}
	// The signal that ended the program was meant for the whole command.
	if relay.Interrupted(watched.State) {
		s.stop(errInterrupted)
	}
	switch {
	case len(watched.Processes) == 0 && watched.Lost != nil:
		return nil, fmt.Errorf("the watch was lost: %w", watched.Lost)
	case len(watched.Processes) == 0:
		return nil, fmt.Errorf("%s %s without a call of OpenCL being seen; a statically linked or setuid program cannot be watched",
			program.Path, describe(watched.State))
	}
	r := &run{
		lines: map[observe.Line]*observe.LineCalls{}, kernels: map[string][]*twin.Kernel{}, linked: map[observe.Line]bool{}, device: "the host",
	}
	r.Coverage.Run = &finding.RunCoverage{}
	r.ending, r.Ending = s.ending(watched)
	r.TimedOut = watched.Hung
	if watched.Lost != nil {
		r.lost = fmt.Errorf("the watch was lost: %w", watched.Lost)
	}
	var unfinished []finding.Finding
	for _, p := range watched.Processes {
		unfinished = append(unfinished, s.conclude(r, p, watched.Lost != nil)...)
	}
	// A crash in a call is a finding only if no error accounts for it.
	if !slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		r.Add(finding.Report{Findings: unfinished})
	}
	return r, nil
}

// conclude adds what one process did, and returns the calls in which it crashed.
func (s *session) conclude(r *run, watched *watch.Process, lost bool) []finding.Finding {
	p, ending := watched.Observer.(*process), r.ending
	if (watched.Outlived || lost) && ending < observe.Hung {
		ending = observe.Unseen
	}
	waits := p.recording.Waiting()
	p.recording.Concurrent = watched.HasThreads
	observed, twins := p.recording.End(ending), p.twins.Result()
	r.device, r.compared = cmp.Or(observed.Device, r.device), append(r.compared, observed.Compared...)
	for line, calls := range observed.Lines {
		if r.lines[line] == nil || calls.Refusal != "" {
			r.lines[line] = calls
		}
	}
	for _, at := range observed.Linked {
		r.linked[observe.LineOf(at)] = true
	}
	for name, kernel := range twins.Kernels {
		r.kernels[name] = append(r.kernels[name], kernel)
	}
	if at := observed.Crash; at.IsValid() && ending == observe.Crashed {
		r.Ending += " at " + place(at, s.dir)
	}
	gap := func(at source.Span, reason string) {
		observed.Coverage.Gaps = append(observed.Coverage.Gaps, finding.Gap{Span: at, Cause: finding.CutShort, Reason: reason})
	}
	if ending == observe.Hung && len(waits) > 0 {
		gap(waits[0].Span, fmt.Sprintf("the program was ended after %v in %s%s", s.options.Timeout, waits[0].Function, awaited(waits[0], s.dir)))
	} else if ending == observe.Unseen && watched.Outlived {
		gap(observed.LastCall, "a process was still running when the program ended, and was not watched after this call")
	}
	made := max(observed.LaunchesMade, twins.Checked+twins.Unchecked)
	if open := made - twins.Checked - twins.Unchecked; open > 0 {
		gap(observed.LastLaunch, fmt.Sprintf("%d of the launches were cancelled, or had not been seen to end when their process did", open))
	}
	observed.Coverage.Run = &finding.RunCoverage{Launches: made, Checked: twins.Checked, RaceChecked: twins.Deep}
	observed.Coverage.Gaps = append(observed.Coverage.Gaps, twins.Gaps...)
	observed.Findings = append(observed.Findings, slices.DeleteFunc(twins.Findings, func(f finding.Finding) bool { return repeats(observed, &f) })...)
	r.supporting = slices.Concat(r.supporting, r.witness(observed, observed.Stalled), r.witness(observed, twins.Suspected))
	r.witness(observed, observed.Findings)
	r.Add(observed.Report)
	return r.witness(observed, observed.Unfinished)
}

// repeats reports whether a twin has seen what the rules on the host have already said of its launch.
func repeats(observed *observe.Observation, f *finding.Finding) bool {
	return slices.ContainsFunc(observed.Findings, func(said finding.Finding) bool {
		return said.Rule == f.Rule && slices.Contains(linesOf(&said), observe.LineOf(f.Via))
	})
}

func (s *session) ending(watched *watch.Run) (observe.Ending, string) {
	state := watched.State
	switch text := describe(state); {
	case watched.Hung:
		return observe.Hung, fmt.Sprintf("was ended after waiting for %v in an OpenCL call (see --timeout)", s.options.Timeout)
	case s.ctx.Err() != nil && !state.Exited():
		return observe.Interrupted, "was interrupted"
	case state.Success():
		return observe.Succeeded, ""
	case state.Exited():
		return observe.Failed, text
	default:
		return observe.Crashed, text
	}
}

func describe(state *os.ProcessState) string {
	if !state.Exited() {
		return "was killed by " + state.String()
	}
	return fmt.Sprintf("exited with status %d", state.ExitCode())
}

// witness marks findings as those that the real program showed, which leaves nothing to be assumed.
func (r *run) witness(observed *observe.Observation, findings []finding.Finding) []finding.Finding {
	for i := range findings {
		f := &findings[i]
		what := "in the run, " + f.Message
		doc, _ := rules.Find(f.Rule)
		switch calls := observed.Lines[observe.LineOf(f.Span)]; {
		case calls == nil || slices.Contains(failureRules, f.Rule):
		case calls.Refusal != "":
			what += "; " + calls.Refusal
		case doc.ConfirmedBy&rule.Driver != 0 && r.ending <= observe.Failed:
			what += "; this driver let the call pass"
		}
		f.Confirmation, f.Assumptions = confirmed(r.device, what), evidence.Set{}
	}
	return findings
}
