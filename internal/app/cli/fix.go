package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/app/fix"
	"github.com/cllint/cllint/internal/app/report"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/variants"
)

// repair tries the certain fixes on a copy of the sources, and then stores or shows those that hold.
func (c *checkCommand) repair(cmd *cobra.Command, paths []string, settings *config.Config, original *pipeline.Result) error {
	repair, err := fix.Try(original, func(build variants.Build, changed map[string]string) (*pipeline.Result, error) {
		if build.Paths == nil {
			return check(cmd, paths, settings, changed)
		}
		other := *settings
		other.Defines = slices.Concat(settings.Defines, build.Defines)
		return check(cmd, build.Paths, &other, changed)
	})
	if err != nil {
		return err
	}
	counts := report.Count(repair.Fixed, "finding", "findings") + " in " + report.Count(len(repair.Changed), "file", "files")
	if repair.Dropped > 0 {
		counts += "; left out " + report.Count(repair.Dropped, "fix", "fixes") + " that did not hold when checked again"
	}
	if c.fix {
		if err := fix.Write(repair.Changed, original.Files); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "fixed", counts)
		return conclude(cmd, repair.Result, settings, &c.output)
	}
	if err := showDiff(cmd, repair.Changed, original.Files); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "--fix would fix", counts)
	if len(repair.Result.Failures) == 0 && repair.Fixed > 0 {
		return errFindings
	}
	return errors.Join(repair.Result.Failures...)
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
