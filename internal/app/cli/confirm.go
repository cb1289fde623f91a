package cli

import (
	"context"
	"errors"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/harness/session"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/workspace"
	"github.com/cllint/cllint/internal/rules"
)

type confirmCommand struct {
	overrides config.Overrides
	device    deviceFlags
	output    outputFlags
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
	registerCheckFlags(cmd, &c.overrides)
	c.device.register(cmd)
	c.output.register(cmd)
	return cmd
}

func (c *confirmCommand) run(cmd *cobra.Command, args []string) error {
	paths := args
	var watched *exec.Cmd
	if dash := cmd.ArgsLenAtDash(); dash == len(args) {
		return errors.New("no program follows --")
	} else if dash >= 0 {
		paths, watched = args[:dash], program(cmd, args[dash:])
	}
	settings, err := c.overrides.Settings(workspace.CommonFolder(paths), rules.IDs())
	if err != nil {
		return err
	}
	checked, err := c.output.checkFor(cmd, paths, settings, args...)
	if err != nil {
		return err
	}
	outcome, err := c.device.use(cmd, settings, func(ctx context.Context, options session.Options) (*session.Outcome, error) {
		return session.Confirm(ctx, checked.Report, watched, options)
	})
	if outcome == nil {
		return err
	}
	if err != nil {
		checked.Failures = append(checked.Failures, err)
	}
	checked.Report = outcome.Report
	return withEnding(cmd, watched, outcome, conclude(cmd, checked, settings, &c.output))
}
