// Package session joins the watch, replays and the driver's answers into findings and verdicts.
package session

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/harness/watch"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/policy"
)

// defaultTimeout is the time limit for cllint's own work on a device where the user gives none.
const defaultTimeout = 30 * time.Second

// Options are the options of Run and Confirm.
type Options struct {
	Settings *config.Config // chooses among the findings of a run
	Device   string
	// Timeout limits each piece of work on a device, and each wait of a watched program. If it is 0, only the former has a limit.
	Timeout  time.Duration
	Choice   twin.Choice
	Relay    watch.Relay                         // may be nil
	Notify   func(message string)                // is told of a long wait; may be nil
	Progress func(stage string, done, total int) // may be nil
}

// An Outcome is the result of Run or Confirm.
type Outcome struct {
	finding.Report
	// Ending says how the program ended, if it failed.
	Ending string
	// TimedOut is true if it was ended because of the Timeout.
	TimedOut bool
}

// Devices lists the devices of all platforms. Finding none is an error. A timeout of 0 means the default.
func Devices(ctx context.Context, timeout time.Duration) ([]worker.Device, error) {
	client := worker.Client{Timeout: cmp.Or(timeout, defaultTimeout)}
	defer client.Close()
	return client.Devices(ctx)
}

// Run starts a program under watch, waits for it, and reports what it did wrong.
// It is an error if the program could not be watched, or never called OpenCL.
// If ctx ends, its cause is the error, and the outcome has what was seen until then.
func Run(ctx context.Context, program *exec.Cmd, options Options) (*Outcome, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	run, err := s.watch(program)
	if err != nil {
		return nil, cmp.Or(context.Cause(s.ctx), err)
	}
	run.Findings = policy.Apply(run.Findings, nil, options.Settings, s.files)
	for i := range run.Findings {
		run.Findings[i].Confirmation = nil
	}
	return &run.Outcome, cmp.Or(context.Cause(s.ctx), run.lost)
}

// Confirm gives a verdict to each finding of a check. If program is not nil, it is run under
// watch as well, and the faults that only it shows are added. If there was no device, or the
// program could not be watched, the error says so and the outcome has the verdicts that were possible.
func Confirm(ctx context.Context, checked finding.Report, program *exec.Cmd, options Options) (*Outcome, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	c := confirmer{session: s, unwatched: "it needs the program: cllint confirm PATH -- PROGRAM", joined: map[int]bool{}}
	if program != nil {
		s.folders.addFindings(checked.Findings)
		s.options.Choice.Strict = func(kernel, rule string) bool {
			return slices.ContainsFunc(checked.Findings, func(f finding.Finding) bool { return f.Rule == rule && f.Witness != nil && f.Witness.Kernel == kernel })
		}
		if c.run, err = s.watch(program); err != nil {
			err = cmp.Or(context.Cause(s.ctx), err)
			c.unwatched = err.Error()
		}
	}
	outcome := &Outcome{Report: checked}
	outcome.Findings = slices.Clone(checked.Findings)
	for i := range outcome.Findings {
		s.options.Progress("confirming findings", i, len(outcome.Findings))
		verdict := c.verdict(&outcome.Findings[i])
		outcome.Findings[i].Confirmation = verdict
	}
	if c.run != nil {
		var added []finding.Finding
		added, err = c.observedOnly()
		outcome.Coverage = c.run.cover(outcome.Coverage)
		outcome.Add(finding.Report{Findings: added, Coverage: finding.Coverage{Gaps: c.run.Coverage.Gaps, Run: c.run.Coverage.Run}})
		outcome.Ending, outcome.TimedOut, err = c.run.Ending, c.run.TimedOut, errors.Join(err, c.run.lost)
	}
	return outcome, cmp.Or(context.Cause(s.ctx), errors.Join(err, s.unavailable))
}

// A session is one use of a device.
type session struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	options Options
	dir     string // in which the program runs
	folders spellings
	files   *source.Files
	client  *worker.Client

	device      *worker.Device
	unavailable error // why there is no device, once one was needed
}

func newSession(ctx context.Context, program *exec.Cmd, options Options) (*session, error) {
	if options.Timeout != 0 && options.Timeout < time.Millisecond {
		return nil, errors.New("the timeout must be at least 1ms")
	}
	if err := options.Choice.Validate(); err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	dir := "."
	if program != nil {
		dir = program.Dir
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &session{
		options: options, dir: dir, folders: spellings{},
		files: source.NewFiles(dir, nil), client: &worker.Client{Timeout: cmp.Or(options.Timeout, defaultTimeout)},
	}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.folders.add(dir)
	// A mistyped selector is told before anything runs.
	if options.Device != "" && errors.Is(s.open(), worker.ErrNoSuchDevice) {
		s.close()
		return nil, s.unavailable
	}
	return s, nil
}

func (s *session) close() {
	s.client.Close()
	s.stop(nil)
}

// open chooses the device, the first time.
func (s *session) open() error {
	if s.device == nil && s.unavailable == nil {
		s.device, s.unavailable = s.client.Use(s.ctx, s.options.Device)
	}
	return s.unavailable
}
