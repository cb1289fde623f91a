// Package cli is the command line of cllint.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// errFindings ends a command that has done its job and has said what is wrong.
var errFindings = errors.New("there are findings")

// Main runs the command that args name, and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.InitDefaultHelpCmd()
	addCompletion(root)
	args, err := withCommand(root, args)
	if err == nil {
		root.SetArgs(args)
		err = root.ExecuteContext(ctx)
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(stderr, "cllint:", finding.Printable(strings.TrimSuffix(line, "\n")))
	}
	return exitFailed
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "cllint",
		Short: "Find bugs in OpenCL host code and kernels",
		Long: `cllint finds bugs in OpenCL host code (C, C++, Go) and kernels.

"cllint PATH" means "cllint check PATH". The exit status is 0 if there is nothing
to report, 1 if there are findings, and 2 if cllint could not do its job.`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		newCheckCommand(),
		newRunCommand(),
		newConfirmCommand(),
		newDevicesCommand(),
		newRulesCommand(),
		newExplainCommand(),
		newWhyCommand(),
		newKernelsCommand(),
		newLSPCommand(),
		newVersionCommand(),
		newIRCommand(),
	)
	return root
}

// addCompletion adds cobra's command, which by itself answers an unknown shell with its help and success.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // it was just added
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("name a shell: bash, zsh, fish or powershell")
	}
}

// withCommand supplies "check" where no command is named.
func withCommand(root *cobra.Command, args []string) ([]string, error) {
	first := ""
	if len(args) > 0 {
		first = args[0]
	}
	switch {
	case first == "--version":
		return []string{"version"}, nil
	case first == "-h", first == "--help", strings.HasPrefix(first, cobra.ShellCompRequestCmd),
		slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == first }):
		return args, nil
	}
	root.SuggestionsMinimumDistance = 2
	if near := root.SuggestionsFor(first); first != "" && len(near) > 0 {
		if _, err := os.Lstat(first); err != nil {
			return nil, fmt.Errorf("%q is neither a command nor a path; did you mean %q?", first, near[0])
		}
	}
	return append([]string{"check"}, args...), nil
}
