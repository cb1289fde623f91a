package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/fix"
	"github.com/cllint/cllint/internal/report"
	"github.com/cllint/cllint/internal/source"
)

// fixRounds bounds the rounds of fixing and checking again, as one fix can uncover another.
const fixRounds = 5

// repair fixes the sources in memory until no certain fix is left, and then stores or shows the change.
func (c *checkCommand) repair(cmd *cobra.Command, paths []string, settings *config.Config, result *driver.Result) error {
	originals, overlay, total := result.Files, map[string]string{}, 0
	for range fixRounds {
		changed, fixed := fix.Apply(result.Findings, result.Files)
		if fixed == 0 {
			break
		}
		total += fixed
		overlay = maps.Clone(overlay) // the last check's files still read the old one
		maps.Copy(overlay, changed)
		var err error
		if result, err = check(cmd, paths, settings, overlay); err != nil {
			return err
		}
	}
	counts := report.Count(total, "finding", "findings") + " in " + report.Count(len(overlay), "file", "files")
	if c.fix {
		if err := fix.Write(overlay, originals); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "fixed", counts)
		return conclude(cmd, result, settings, &c.output)
	}
	if err := showDiff(cmd, overlay, originals); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "--fix would fix", counts)
	if len(result.Failures) == 0 && total > 0 {
		return errFindings
	}
	return errors.Join(result.Failures...)
}

func showDiff(cmd *cobra.Command, changed map[string]string, originals source.Reader) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	diff, exact := fix.Diff(changed, originals, dir)
	if !exact {
		fmt.Fprintln(cmd.ErrOrStderr(), "the diff spells out text that a terminal or a CI log would obey, so it is no patch; use --fix")
	}
	return show(cmd, diff)
}
