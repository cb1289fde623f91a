// Package bridge lets the rest of the module use what lies behind the public packages.
//
// Go keeps analyzers/internal and runtime/internal from the command line, and what a public
// package exports is kept for good. So each public package fills its variables here when it is
// initialised, and code that uses one imports that package as well.
package bridge

import (
	"context"
	"os/exec"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
)

// Package clccheck sets these. They cannot name its types, since it imports this package.
var (
	// Settings returns the configuration for a folder under a clccheck.Options.
	Settings func(folder string, options any) (*config.Config, error)
	// Publish returns a report as a clccheck.Report.
	Publish func(finding.Report) any
)

// Lowering, which package analyzers sets, translates a Go package to a *driver.Lowered.
var Lowering *analysis.Analyzer

// Package harness sets these. Unlike its own functions, they take and give whole findings.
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
