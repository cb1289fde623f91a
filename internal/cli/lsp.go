package cli

import (
	"errors"
	"io"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/cllint/cllint/internal/gocheck"
	"github.com/cllint/cllint/internal/lsp"
)

// lspCommand has the arguments that the protocol's specification recommends.
type lspCommand struct {
	client int
	pipe   string
	port   uint16
}

func newLSPCommand() *cobra.Command {
	var c lspCommand
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over standard input and output",
		Args:  portAfterSocket,
		RunE:  c.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&c.client, "clientProcessId", 0, "end when the process with this `id` does")
	flags.Bool("stdio", true, "talk over standard input and output")
	flags.StringVar(&c.pipe, "pipe", "", "talk over the Unix socket at this `path`, on which the editor listens")
	flags.Uint16Var(&c.port, "socket", 0, "talk over this `port` of 127.0.0.1, on which the editor listens")
	flags.Uint16Var(&c.port, "port", 0, "the same as --socket `port`")
	flags.Lookup("socket").NoOptDefVal = "0" // as in --socket --port=5007
	return cmd
}

// portAfterSocket allows one argument, as in --socket 5007.
func portAfterSocket(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && cmd.Flags().Changed("socket") {
		return cmd.Flags().Set("port", args[0])
	}
	return cobra.NoArgs(cmd, args)
}

func (c *lspCommand) run(cmd *cobra.Command, _ []string) error {
	var in io.Reader
	var out io.Writer
	network, address := "unix", c.pipe
	if c.port != 0 {
		network, address = "tcp", "127.0.0.1:"+strconv.Itoa(int(c.port))
	}
	if address == "" && cmd.Flags().Changed("socket") {
		return errors.New("--socket needs a port")
	}
	if address == "" {
		in, out = cmd.InOrStdin(), cmd.OutOrStdout()
	} else {
		editor, err := new(net.Dialer).DialContext(cmd.Context(), network, address)
		if err != nil {
			return err
		}
		defer func() { _ = editor.Close() }() // nothing is left to say
		in, out = editor, editor
	}
	err := lsp.Serve(cmd.Context(), in, out, lsp.Options{
		Debounce: 80 * time.Millisecond, Patience: 20 * time.Millisecond, LoadGo: gocheck.Loader(nil), ClientProcess: c.client,
	})
	if errors.Is(err, lsp.ErrNoShutdown) {
		return errFindings // the protocol asks for exit status 1
	}
	return err
}
