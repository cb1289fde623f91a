package session

import (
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
	"github.com/cllint/cllint/internal/harness/symbol"
	"github.com/cllint/cllint/internal/harness/watch"
	"github.com/cllint/cllint/internal/rules"
)

// A run is what a watched program did. Each finding has its evidence.
type run struct {
	Outcome
	ending observe.Ending
	device string
	lines  map[observe.Line]*observe.LineCalls
	// replayed holds the kernels of which a launch was checked in full.
	replayed map[string]bool
}

func (s *session) watch(program *exec.Cmd) (_ *run, err error) {
	watched, err := watch.Program(s.ctx, program, s.options.Timeout)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, watched.Close()) }()
	r := &run{lines: map[observe.Line]*observe.LineCalls{}, replayed: map[string]bool{}, device: "the host"}
	r.ending, r.Ending = s.ending(watched)
	if len(watched.Traces) == 0 {
		return nil, fmt.Errorf("%s %s without a call of OpenCL being seen; a statically linked or setuid program cannot be watched",
			program.Path, describe(watched.State))
	}
	var launches []observe.Launch
	var unfinished []finding.Finding
	for _, t := range watched.Traces {
		recording := observe.New(symbol.New(t.Modules, s.dir), s.files, s.folders.of)
		for i := range t.Events {
			recording.Feed(&t.Events[i])
		}
		observed := recording.End(r.ending)
		for i := range observed.Launches {
			observed.Launches[i].Trace = t
		}
		r.take(observed)
		launches, unfinished = append(launches, observed.Launches...), append(unfinished, observed.Unfinished...)
		if at := observed.Crash; at.IsValid() && r.ending == observe.Crashed {
			r.Ending += fmt.Sprintf(" at %s:%d", source.Relative(at.File, s.dir), at.Line)
		}
	}
	for i := range launches {
		s.options.Progress("replaying launches", i, len(launches))
		r.Add(s.replayLaunch(r, &launches[i]))
	}
	// A crash or hang in a call is a finding only if no error accounts for it.
	if !slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		r.take(&observe.Observation{Report: finding.Report{Findings: unfinished}})
	}
	return r, nil
}

func (s *session) ending(watched *watch.Run) (observe.Ending, string) {
	state := watched.State
	switch text := describe(state); {
	case watched.Hung:
		return observe.Hung, fmt.Sprintf("was ended after waiting for %v in an OpenCL call (see --timeout)", s.options.Timeout)
	case s.ctx.Err() != nil:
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

// take adds what one process did, and gives each of its findings the evidence.
func (r *run) take(observed *observe.Observation) {
	if observed.Device != "" {
		r.device = observed.Device
	}
	for line, calls := range observed.Lines {
		if r.lines[line] == nil || calls.Refusal != "" {
			r.lines[line] = calls
		}
	}
	for i := range observed.Findings {
		f := &observed.Findings[i]
		what := "in the run, " + f.Message
		doc, _ := rules.Find(f.Rule)
		switch calls := observed.Lines[observe.LineOf(f.Span)]; {
		case calls == nil || slices.Contains(failureRules, f.Rule):
		case calls.Refusal != "":
			what += "; " + calls.Refusal
		case doc.ConfirmedBy&rule.Driver != 0 && r.ending <= observe.Failed:
			what += "; this driver let the call pass"
		}
		witnessed(f, r.device, what)
	}
	r.Add(observed.Report)
}

// witnessed marks a finding as one that the real program showed, which leaves nothing to be assumed.
func witnessed(f *finding.Finding, device, what string) {
	f.Confirmation, f.Assumptions = confirmed(device, what), evidence.Set{}
}

func (s *session) replayLaunch(r *run, l *observe.Launch) (report finding.Report) {
	gap := func(reason string) finding.Report {
		report.Coverage.Gaps = []finding.Gap{{Span: l.Span, Cause: finding.NotReplayed, Reason: fmt.Sprintf("kernel '%s' %s", l.Kernel, reason)}}
		return report
	}
	witness, err := l.Witness()
	if err == nil {
		err = s.open()
	}
	if err != nil {
		return gap("was not replayed: " + err.Error())
	}
	result, err := s.replayer().Run(s.ctx, witness, "")
	if err != nil {
		return gap("was not replayed: " + err.Error())
	}
	for _, f := range result.Findings {
		witnessed(&f, s.device.Name, "in a replay of the program's launch, "+f.Message)
		report.Findings = append(report.Findings, l.Place(f))
	}
	if result.Unchecked != "" {
		return gap("was checked only in part: " + result.Unchecked)
	}
	r.replayed[l.Kernel] = true
	return report
}
