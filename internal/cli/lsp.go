package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/gocheck"
	"github.com/cllint/cllint/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), lsp.Options{
				Debounce: 80 * time.Millisecond, Patience: 20 * time.Millisecond, LoadGo: gocheck.Loader(nil),
			})
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted because some editors pass it")
	return cmd
}
