package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/relay"
	"github.com/cllint/cllint/internal/harness/session"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/project/config"
)

// deviceFlags are the flags of the commands that use a device.
type deviceFlags struct {
	device  string
	timeout time.Duration
	choice  twin.Choice
}

func (d *deviceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&d.device, "device", "", "replay on this `device`: an index, gpu, cpu, or a part of a name (default a GPU, else a CPU)")
	flags.DurationVar(&d.timeout, "timeout", 0, "end a program that waits in an OpenCL call for this `time` (default never, and 30s for a replay)")
	flags.StringSliceVar(&d.choice.Kernels, "kernel", nil, "check only the kernels whose names match these `patterns`")
	flags.StringSliceVar(&d.choice.SkipKernels, "skip-kernel", nil, "run the kernels that match these `patterns` without checks")
	flags.StringSliceVar(&d.choice.Checks, "checks", nil, "make only these `checks` in kernels: "+strings.Join(twin.CheckNames, ", "))
	flags.BoolVar(&d.choice.EveryLaunch, "every-launch", false, "look for races, unset memory and bad values in every launch, and not only in the first of each shape")
	complete(cmd, "checks", func() []string { return twin.CheckNames })
}

// deviceWork is a call of the harness.
type deviceWork func(context.Context, session.Options) (*session.Outcome, error)

// use calls work with the flags' options, a progress line, and a context that ends at an interrupt which is not the program's.
func (d *deviceFlags) use(cmd *cobra.Command, settings *config.Config, work deviceWork) (*session.Outcome, error) {
	ctx, signals := relay.New(cmd.Context())
	defer signals.Close()
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	return work(ctx, session.Options{
		Settings: settings, Device: d.device, Timeout: d.timeout, Choice: d.choice, Relay: signals, Progress: progress.update,
		Notify: func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "cllint:", finding.Printable(message)) },
	})
}

// program returns the user's program, with cllint's own input and output.
func program(cmd *cobra.Command, args []string) *exec.Cmd {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	return command
}

// withEnding says how a program that failed has ended, which is as bad as a finding.
// One that the time limit ended has not failed, but without a finding the run has shown nothing.
func withEnding(cmd *cobra.Command, watched *exec.Cmd, outcome *session.Outcome, err error) error {
	if outcome.Ending == "" {
		return err
	}
	ending := watched.Args[0] + " " + outcome.Ending
	if outcome.TimedOut && len(outcome.Findings) == 0 && (err == nil || errors.Is(err, errFindings)) {
		return errors.New(ending)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "cllint:", finding.Printable(ending))
	if err == nil {
		return errFindings
	}
	return err
}
