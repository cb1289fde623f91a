// Package harness runs OpenCL programs and kernels so that their faults show.
// Unlike the rest of cllint, it executes the user's code.
//
// All work with drivers is done in a child process, which is the calling executable
// again. A program that uses this package must therefore call Serve first in main.
package harness

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/runtime/internal/replay"
	"github.com/cllint/cllint/runtime/internal/worker"
)

// DefaultTimeout is the time limit where Options gives none.
const DefaultTimeout = 30 * time.Second

type (
	// A Device is an OpenCL device of this machine.
	Device = worker.Device
	// A Report is findings, and how much was covered.
	Report = finding.Report
)

// Options say where and for how long to run. The zero value is ready for use.
type Options struct {
	// Device selects the device for replays by index, type or a part of its name.
	// By default it is a GPU if there is one. A watched program chooses its own.
	Device string
	// Timeout limits each piece of work on the device, and each wait of a watched program in an OpenCL call.
	Timeout time.Duration
	// Progress, if set, is told of each step.
	Progress func(stage string, done, total int)
}

// A Result is the outcome of Run or Confirm.
type Result struct {
	Report
	// Ending says how the program ended, if it failed: "exited with status 2". Otherwise it is empty.
	Ending string
}

// Serve returns at once, unless this process is the harness's child. Then it does its work and exits.
func Serve() { worker.Serve() }

// Devices lists the devices of all platforms. Finding none is an error.
func Devices(ctx context.Context, options Options) ([]Device, error) {
	client := worker.Client{Timeout: cmp.Or(options.Timeout, DefaultTimeout)}
	defer client.Close()
	return client.Devices(ctx)
}

// Run starts a program under watch, waits for it, and reports what it did wrong.
// It is an error if the program could not be watched, or never called OpenCL.
func Run(ctx context.Context, program *exec.Cmd, options Options) (*Result, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	defer s.client.Close()
	run, err := s.watch(program)
	if err != nil {
		return nil, err
	}
	for i := range run.Findings {
		run.Findings[i].Confirmation = nil
	}
	return &run.Result, nil
}

// Confirm gives a verdict to each finding of a check. If program is not nil, it is run under
// watch as well, and the faults that only it shows are added. If there was no device, or the
// program could not be watched, the error says so and the result has the verdicts that were possible.
func Confirm(ctx context.Context, checked Report, program *exec.Cmd, options Options) (*Result, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	defer s.client.Close()
	c := confirmer{session: s, unwatched: "it needs the program: cllint confirm PATH -- PROGRAM"}
	if program != nil {
		if c.run, err = s.watch(program); err != nil {
			c.unwatched = err.Error()
		}
	}
	result := c.confirm(checked)
	return result, errors.Join(err, s.unavailable)
}

// A session is one use of a device.
type session struct {
	ctx     context.Context
	options Options
	dir     string
	files   *source.Files
	client  *worker.Client

	device      *Device
	unavailable error // why there is no device, once one was needed
}

func newSession(ctx context.Context, program *exec.Cmd, options Options) (*session, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if program != nil && program.Dir != "" {
		dir = program.Dir
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	s := &session{ctx: ctx, options: options, dir: dir, files: source.NewFiles(dir, nil), client: &worker.Client{Timeout: options.Timeout}}
	// A mistyped selector is told before anything runs.
	if options.Device != "" && errors.Is(s.open(), worker.ErrNoSuchDevice) {
		s.client.Close()
		return nil, s.unavailable
	}
	return s, nil
}

// open chooses the device, the first time.
func (s *session) open() error {
	if s.device != nil || s.unavailable != nil {
		return s.unavailable
	}
	devices, err := s.client.Devices(s.ctx)
	if s.unavailable = err; err != nil {
		return err
	}
	device, err := worker.Choose(devices, s.options.Device)
	if s.unavailable = err; err == nil {
		s.device, s.client.Device = &device, device.Index
	}
	return err
}

func (s *session) replayer() *replay.Replayer {
	return &replay.Replayer{Client: s.client, Files: s.files}
}
