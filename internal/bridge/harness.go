package bridge

import (
	"context"
	"os/exec"
	"time"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/config"
)

// Package harness sets these for the command line, which Go keeps from importing internal/harness.
// Unlike the public functions, they take and give whole findings.
var (
	Run     func(ctx context.Context, program *exec.Cmd, options DeviceOptions) (*Outcome, error)
	Confirm func(ctx context.Context, checked finding.Report, program *exec.Cmd, options DeviceOptions) (*Outcome, error)
)

// DefaultTimeout is the time limit for work on a device where the user gives none.
const DefaultTimeout = 30 * time.Second

// DeviceOptions are the options of Run and Confirm.
type DeviceOptions struct {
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
