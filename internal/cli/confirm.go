package cli

import (
	"context"
	"errors"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/policy"
	"github.com/cllint/cllint/runtime/harness"
)

type confirmCommand struct {
	checkFlags
	device deviceFlags
	output outputFlags
}

func newConfirmCommand() *cobra.Command {
	var c confirmCommand
	cmd := &cobra.Command{
		Use:   "confirm [PATH...] [-- PROGRAM [ARG...]]",
		Short: "Check sources, then get a verdict on each finding from a device",
		Long: `Check sources, then get a verdict on each finding from a device.

This executes the kernels, with checks, and puts bad calls to the driver. Faults
of the host need the program, which is then executed as "cllint run" does.`,
		Example: `  cllint confirm src
  cllint confirm --device gpu . -- ./app`,
		RunE: c.run,
	}
	c.register(cmd)
	c.device.register(cmd)
	c.output.register(cmd)
	return cmd
}

func (c *confirmCommand) run(cmd *cobra.Command, args []string) error {
	paths, words := args, []string(nil)
	var watched *exec.Cmd
	if dash := cmd.ArgsLenAtDash(); dash == len(args) {
		return errors.New("no program follows --")
	} else if dash >= 0 {
		paths, words = args[:dash], args[dash:]
		watched = program(cmd, words)
	}
	settings, err := c.load(paths)
	if err != nil {
		return err
	}
	checked, err := check(cmd, paths, settings, nil)
	if err != nil {
		return err
	}
	result, err := c.device.use(cmd, func(ctx context.Context, options harness.Options) (*harness.Result, error) {
		return harness.Confirm(ctx, checked.Report, watched, options)
	})
	if result == nil {
		return err
	}
	if err != nil {
		checked.Failures = append(checked.Failures, err)
	}
	checked.Report = result.Report
	checked.Findings = policy.Apply(result.Findings, nil, settings, checked.Files)
	return withEnding(cmd, words, result, conclude(cmd, checked, settings, &c.output))
}
