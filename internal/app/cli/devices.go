package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/session"
)

func newDevicesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "devices",
		Short: "List the OpenCL devices of this machine",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			devices, err := session.Devices(cmd.Context(), 0)
			if err != nil {
				return err
			}
			var text strings.Builder
			table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "INDEX\tTYPE\tNAME\tPLATFORM\tDRIVER\tVERSION")
			for _, d := range devices {
				fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", d.Index, d.Type,
					finding.Printable(d.Name), finding.Printable(d.Platform), finding.Printable(d.Driver), finding.Printable(d.Version))
			}
			if err := table.Flush(); err != nil {
				return err
			}
			return show(cmd, text.String())
		},
	}
}
