package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/app/report"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/policy"
)

// accept writes the findings of the paths to a baseline.
func (c *checkCommand) accept(cmd *cobra.Command, paths []string, settings *config.Config) error {
	baseline, err := openBaseline(c.writeBaseline, settings)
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
	kept := baseline.Update(result.Shown, result.Files, pipeline.Extent(paths, settings))
	if err := baseline.Save(); err != nil {
		return err
	}
	text := fmt.Sprintf("wrote %s to %s", report.Count(len(result.Shown), "finding", "findings"), finding.Printable(c.writeBaseline))
	if kept > 0 {
		text += fmt.Sprintf(", and kept %s that this check does not cover", report.Count(kept, "entry", "entries"))
	}
	return show(cmd, text+"\n")
}

// openBaseline returns the baseline that is to be written, with the entries that it has.
func openBaseline(name string, settings *config.Config) (*policy.Baseline, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	filled, err := checkTarget(path, settings)
	if !filled {
		return policy.NewBaseline(path), refusal("--write-baseline", name, err)
	}
	baseline, err := policy.LoadBaseline(path)
	if err != nil {
		return nil, fmt.Errorf("--write-baseline %s: it is no baseline that cllint can read, and would be lost; name another file, or delete it\n%w", name, err)
	}
	return baseline, nil
}
