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
	"github.com/cllint/cllint/internal/harness/replay"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/policy"
)

// DefaultTimeout is the time limit for work on a device where the user gives none.
const DefaultTimeout = 30 * time.Second

// Options are the options of Run and Confirm.
type Options struct {
	Settings *config.Config // chooses among the findings of a run
	Device   string
	Timeout  time.Duration
	Progress func(stage string, done, total int) // may be nil
}

// An Outcome is the result of Run or Confirm.
type Outcome struct {
	finding.Report
	// Ending says how the program ended, if it failed.
	Ending string
}

// Devices lists the devices of all platforms. Finding none is an error.
func Devices(ctx context.Context, timeout time.Duration) ([]worker.Device, error) {
	client := worker.Client{Timeout: timeout}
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
	defer s.client.Close()
	run, err := s.watch(program)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	run.Findings = policy.Apply(run.Findings, nil, options.Settings, s.files)
	for i := range run.Findings {
		run.Findings[i].Confirmation = nil
	}
	return &run.Outcome, context.Cause(ctx)
}

// Confirm gives a verdict to each finding of a check. If program is not nil, it is run under
// watch as well, and the faults that only it shows are added. If there was no device, or the
// program could not be watched, the error says so and the outcome has the verdicts that were possible.
func Confirm(ctx context.Context, checked finding.Report, program *exec.Cmd, options Options) (*Outcome, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	defer s.client.Close()
	c := confirmer{session: s, unwatched: "it needs the program: cllint confirm PATH -- PROGRAM", joined: map[int]bool{}}
	if program != nil {
		s.folders.addFindings(checked.Findings)
		if c.run, err = s.watch(program); err != nil {
			err = cmp.Or(context.Cause(ctx), err)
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
		outcome.Add(finding.Report{Findings: added, Coverage: finding.Coverage{Gaps: c.run.Coverage.Gaps}})
		outcome.Ending = c.run.Ending
	}
	return outcome, cmp.Or(context.Cause(ctx), errors.Join(err, s.unavailable))
}

// A session is one use of a device.
type session struct {
	ctx     context.Context
	options Options
	dir     string // in which the program runs
	folders spellings
	files   *source.Files
	client  *worker.Client

	device      *worker.Device
	unavailable error // why there is no device, once one was needed
}

func newSession(ctx context.Context, program *exec.Cmd, options Options) (*session, error) {
	if options.Timeout < time.Millisecond {
		return nil, errors.New("the timeout must be at least 1ms")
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
		ctx: ctx, options: options, dir: dir, folders: spellings{},
		files: source.NewFiles(dir, nil), client: &worker.Client{Timeout: options.Timeout},
	}
	s.folders.add(dir)
	// A mistyped selector is told before anything runs.
	if options.Device != "" && errors.Is(s.open(), worker.ErrNoSuchDevice) {
		s.client.Close()
		return nil, s.unavailable
	}
	return s, nil
}

// open chooses the device, the first time.
func (s *session) open() error {
	if s.device == nil && s.unavailable == nil {
		s.device, s.unavailable = s.client.Use(s.ctx, s.options.Device)
	}
	return s.unavailable
}

func (s *session) replayer() *replay.Replayer {
	return &replay.Replayer{Client: s.client, Files: s.files}
}
