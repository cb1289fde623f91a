package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/session"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/rules"
)

type runCommand struct {
	overrides config.Overrides
	device    deviceFlags
	output    outputFlags
}

func newRunCommand() *cobra.Command {
	var c runCommand
	cmd := &cobra.Command{
		Use:   "run [flags] -- PROGRAM [ARG...]",
		Short: "Run a program under watch, and report what it really did wrong",
		Long: `Run a program under watch, and report what it really did wrong.

This executes the program, with checks in each kernel that it launches. It needs
Linux and a C compiler. Build the program with -g to get source lines.`,
		Example: "  cllint run -- ./app --size 1000",
		RunE:    c.run,
	}
	cmd.Flags().SetInterspersed(false)
	registerPolicyFlags(cmd, &c.overrides)
	c.device.register(cmd)
	c.output.register(cmd)
	return cmd
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("no program is given: cllint run -- PROGRAM [ARG...]")
	}
	settings, err := c.overrides.Settings(".", rules.IDs())
	if err != nil {
		return err
	}
	if err := c.output.check(cmd, settings, args...); err != nil {
		return err
	}
	watched := program(cmd, args)
	outcome, err := c.device.use(cmd, settings, func(ctx context.Context, options session.Options) (*session.Outcome, error) {
		return session.Run(ctx, watched, options)
	})
	if outcome == nil {
		return err
	}
	var failures []error
	if err != nil {
		failures = append(failures, err)
	}
	reported := c.output.finish(cmd, outcome.Report, source.NewFiles("", nil), failures...)
	if reported == nil && settings.FailOnGaps && len(outcome.Coverage.Gaps) > 0 {
		reported = errFindings
	}
	return withEnding(cmd, watched, outcome, cmp.Or(err, reported))
}
