package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/report"
	"github.com/cllint/cllint/internal/source"
)

// outputFlags are the flags of every command that writes a report.
type outputFlags struct {
	format, colour choice
	output         string
}

// A choice is a flag's value. It is checked as it is parsed, before any work is done.
type choice struct {
	value, kind string
	valid       []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return c.kind }

func (c *choice) Set(value string) error {
	c.value = value
	return config.OneOf(c.kind, value, c.valid)
}

func (c *choice) register(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, func() []string { return c.valid })
}

func (o *outputFlags) register(cmd *cobra.Command) {
	o.format = choice{"text", "format", report.Formats}
	o.format.register(cmd, "format", "text, json, sarif or github")
	o.colour = choice{"auto", "mode", []string{"auto", "always", "never"}}
	o.colour.register(cmd, "color", "colour the text: auto, always or never")
	cmd.Flags().StringVar(&o.output, "output", "", "write the report to a `file`")
}

// finish writes the report, and returns errFindings if it holds any.
func (o *outputFlags) finish(cmd *cobra.Command, r finding.Report, files source.Reader) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	options := report.Options{Format: o.format.value, Dir: dir, Files: files, Colour: o.coloured(cmd)}
	if err := o.write(cmd, r, options); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	if len(r.Findings) > 0 {
		return errFindings
	}
	return nil
}

func (o *outputFlags) write(cmd *cobra.Command, r finding.Report, options report.Options) error {
	if o.output == "" {
		return report.Write(cmd.OutOrStdout(), r, options)
	}
	var text bytes.Buffer
	if err := report.Write(&text, r, options); err != nil {
		return err
	}
	return source.WriteFile(o.output, text.Bytes())
}

func (o *outputFlags) coloured(cmd *cobra.Command) bool {
	if o.colour.value != "auto" {
		return o.colour.value == "always"
	}
	return o.output == "" && os.Getenv("NO_COLOR") == "" && isTerminal(cmd.OutOrStdout())
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
