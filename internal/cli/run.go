package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/policy"
	"github.com/cllint/cllint/internal/report"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/runtime/harness"
)

// deviceFlags are the flags of the commands that use a device.
type deviceFlags struct{ harness.Options }

func (d *deviceFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&d.Device, "device", "", "replay on this `device`: an index, gpu, cpu, or a part of a name (default a GPU, else a CPU)")
	cmd.Flags().DurationVar(&d.Timeout, "timeout", harness.DefaultTimeout, "give up on a kernel or an OpenCL call after this `time`")
}

// use calls work with the options, a progress line, and a context that ends at an interrupt.
func (d *deviceFlags) use(cmd *cobra.Command, work func(context.Context, harness.Options) (*harness.Result, error)) (*harness.Result, error) {
	if d.Timeout < time.Millisecond {
		return nil, errors.New("--timeout must be at least 1ms")
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	d.Progress = progress.update
	return work(ctx, d.Options)
}

// program returns the user's program, with cllint's own input and output.
func program(cmd *cobra.Command, args []string) *exec.Cmd {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	return command
}

// withEnding says how a program that failed has ended, which is as bad as a finding.
func withEnding(cmd *cobra.Command, args []string, result *harness.Result, err error) error {
	if result.Ending == "" {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "cllint:", report.Printable(args[0]+" "+result.Ending))
	if err == nil {
		return errFindings
	}
	return err
}

type runCommand struct {
	policy policyFlags
	device deviceFlags
	output outputFlags
}

func newRunCommand() *cobra.Command {
	var c runCommand
	cmd := &cobra.Command{
		Use:   "run [flags] -- PROGRAM [ARG...]",
		Short: "Run a program under watch, and report what it really did wrong",
		Long: `Run a program under watch, and report what it really did wrong.

This executes the program, and its kernels a second time with checks. It needs
Linux and a C compiler. Build the program with -g to get source lines.`,
		Example: "  cllint run -- ./app --size 1000",
		RunE:    c.run,
	}
	cmd.Flags().SetInterspersed(false)
	c.policy.register(cmd)
	c.device.register(cmd)
	c.output.register(cmd)
	return cmd
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("no program is given: cllint run -- PROGRAM [ARG...]")
	}
	settings, err := c.policy.load(".")
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	result, err := c.device.use(cmd, func(ctx context.Context, options harness.Options) (*harness.Result, error) {
		return harness.Run(ctx, program(cmd, args), options)
	})
	if err != nil {
		return err
	}
	files := source.NewFiles(dir, nil)
	result.Findings = policy.Apply(result.Findings, nil, settings, files)
	return withEnding(cmd, args, result, c.output.finish(cmd, result.Report, files))
}
