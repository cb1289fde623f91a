package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/gocheck"
	"github.com/cllint/cllint/internal/policy"
	"github.com/cllint/cllint/internal/report"
)

// check analyses paths, with the overlay in place of the files that it holds.
func check(cmd *cobra.Command, paths []string, settings *config.Config, overlay map[string]string) (*driver.Result, error) {
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	return driver.Check(cmd.Context(), paths, driver.Options{Config: settings, Overlay: overlay, LoadGo: gocheck.Loader(overlay), Progress: progress.update})
}

// conclude writes a check's report and returns what decides the exit status.
func conclude(cmd *cobra.Command, result *driver.Result, settings *config.Config, output *outputFlags) error {
	err := output.finish(cmd, result.Report, result.Files, result.Failures...)
	switch {
	case err != nil && !errors.Is(err, errFindings):
		return err
	case len(result.Failures) > 0:
		return errors.Join(result.Failures...)
	case settings.FailOnGaps && len(result.Coverage.Gaps) > 0:
		return errFindings
	}
	return err
}

type checkCommand struct {
	overrides     config.Overrides
	output        outputFlags
	fix, diff     bool
	writeBaseline string
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check C, C++, OpenCL C and Go sources, without running anything",
		Example: `  cllint check
  cllint check -DHAVE_OPENCL -I include src
  cllint check --format sarif --output cllint.sarif`,
		RunE: c.run,
	}
	registerCheckFlags(cmd, &c.overrides)
	c.output.register(cmd)
	cmd.Flags().BoolVar(&c.fix, "fix", false, "apply the fixes that are certain")
	cmd.Flags().BoolVar(&c.diff, "diff", false, "print the fixes that are certain as a diff, and change nothing")
	cmd.Flags().StringVar(&c.writeBaseline, "write-baseline", "", "accept all present findings, and store them in this `file`")
	cmd.MarkFlagsMutuallyExclusive("fix", "diff", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("diff", "output", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("diff", "format", "write-baseline")
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	settings, err := c.overrides.Settings(driver.CommonFolder(paths))
	if err != nil {
		return err
	}
	if c.writeBaseline != "" {
		return c.accept(cmd, paths, settings)
	}
	result, err := check(cmd, paths, settings, nil)
	if err != nil {
		return err
	}
	if c.fix || c.diff {
		return c.repair(cmd, paths, settings, result)
	}
	return conclude(cmd, result, settings, &c.output)
}

func (c *checkCommand) accept(cmd *cobra.Command, paths []string, settings *config.Config) error {
	path, err := filepath.Abs(c.writeBaseline)
	if err != nil {
		return err
	}
	settings.Baseline = ""
	result, err := check(cmd, paths, settings, nil)
	if err != nil {
		return err
	}
	// A check that failed in part would drop that part's findings from the baseline.
	if err := errors.Join(result.Failures...); err != nil {
		return err
	}
	if err := policy.WriteBaseline(path, result.Findings, result.Files); err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("wrote %s to %s\n", report.Count(len(result.Findings), "finding", "findings"), finding.Printable(c.writeBaseline)))
}
