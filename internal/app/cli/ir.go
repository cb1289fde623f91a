package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/workspace"
	"github.com/cllint/cllint/internal/rules"
)

// newIRCommand is hidden, as the IR is for those who work on cllint, and changes freely.
func newIRCommand() *cobra.Command {
	var overrides config.Overrides
	cmd := &cobra.Command{
		Use:    "ir FILE...",
		Short:  "Print the IR that host files are lowered to",
		Hidden: true,
		Args:   cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			settings, err := overrides.Settings(workspace.CommonFolder(paths), rules.IDs())
			if err != nil {
				return err
			}
			var unwritten error
			shown := map[*ir.Unit]bool{}
			inspect := func(unit *ir.Unit) {
				if !shown[unit] {
					shown[unit] = true
					unwritten = cmp.Or(unwritten, show(cmd, "unit "+finding.Printable(unit.Path)+"\n"+unit.String()))
				}
			}
			result, err := runPipeline(cmd, paths, pipeline.Options{Config: settings, Inspect: inspect})
			if err != nil {
				return err
			}
			return errors.Join(append(result.Failures, unwritten)...)
		},
	}
	registerCheckFlags(cmd, &overrides)
	return cmd
}
