package cli

import (
	"context"
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/session"
	"github.com/cllint/cllint/internal/project/config"
)

// deviceFlags are the flags of the commands that use a device.
type deviceFlags struct {
	device  string
	timeout time.Duration
}

func (d *deviceFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&d.device, "device", "", "replay on this `device`: an index, gpu, cpu, or a part of a name (default a GPU, else a CPU)")
	cmd.Flags().DurationVar(&d.timeout, "timeout", session.DefaultTimeout, "give up on a kernel or an OpenCL call after this `time`")
}

// deviceWork is a call of the harness.
type deviceWork func(context.Context, session.Options) (*session.Outcome, error)

// use calls work with the flags' options, a progress line, and a context that ends at an interrupt.
func (d *deviceFlags) use(cmd *cobra.Command, settings *config.Config, work deviceWork) (*session.Outcome, error) {
	ctx, stop := untilInterrupt(cmd.Context())
	defer stop()
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	return work(ctx, session.Options{Settings: settings, Device: d.device, Timeout: d.timeout, Progress: progress.update})
}

// program returns the user's program, with cllint's own input and output.
func program(cmd *cobra.Command, args []string) *exec.Cmd {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	return command
}

// withEnding says how a program that failed has ended, which is as bad as a finding.
func withEnding(cmd *cobra.Command, watched *exec.Cmd, outcome *session.Outcome, err error) error {
	if outcome.Ending == "" {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "cllint:", finding.Printable(watched.Args[0]+" "+outcome.Ending))
	if err == nil {
		return errFindings
	}
	return err
}
