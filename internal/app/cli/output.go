package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cllint/cllint/internal/app/report"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// outputFlags are the flags of every command that writes a report.
type outputFlags struct {
	format, colour, output string
	holdsOther             bool // the output file holds something that is no report
}

func (o *outputFlags) register(cmd *cobra.Command) {
	o.format, o.colour = "text", "auto"
	choice{value: &o.format, kind: "format", valid: report.Formats}.register(cmd, "format", "text, json, sarif or github")
	choice{value: &o.colour, kind: "mode", valid: []string{"auto", "always", "never"}}.register(cmd, "color", "colour the text: auto, always or never")
	cmd.Flags().StringVar(&o.output, "output", "", "write the report to a `file`; - is standard output")
}

// check refuses, before any work, an output file that cannot be written or must not be replaced.
func (o *outputFlags) check(cmd *cobra.Command, settings *config.Config, inputs ...string) (err error) {
	if o.stream(cmd) == nil {
		o.holdsOther, err = checkReportTarget(o.output, settings, inputs...)
	}
	return refusal("--output", o.output, err)
}

// checkUnread refuses an output file that only the check itself has shown to be an input.
func (o *outputFlags) checkUnread(result *pipeline.Result) error {
	if info, err := os.Stat(o.output); o.holdsOther && err == nil && isAmong(info, result.Scope.Read()...) {
		return refusal("--output", o.output, errInput)
	}
	return nil
}

// finish writes the report, and returns errFindings if it holds any.
func (o *outputFlags) finish(cmd *cobra.Command, r finding.Report, files source.Reader, failures ...error) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	options := report.Options{Format: o.format, Dir: dir, Files: files, Colour: o.coloured(cmd), Failures: failures}
	if err := o.write(cmd, r, options); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	if len(r.Findings) > 0 {
		return errFindings
	}
	return nil
}

func (o *outputFlags) write(cmd *cobra.Command, r finding.Report, options report.Options) error {
	if stream := o.stream(cmd); stream != nil {
		return report.Write(stream, r, options)
	}
	var text bytes.Buffer
	if err := report.Write(&text, r, options); err != nil {
		return err
	}
	return source.WriteFile(o.output, text.Bytes())
}

// stream returns the standard stream that the output names, or nil.
// Where /dev/stdout leads to a log file, replacing that file would lose the log.
func (o *outputFlags) stream(cmd *cobra.Command) io.Writer {
	switch o.output {
	case "", "-", "/dev/stdout":
		return cmd.OutOrStdout()
	case "/dev/stderr":
		return cmd.ErrOrStderr()
	}
	return nil
}

func (o *outputFlags) coloured(cmd *cobra.Command) bool {
	if o.colour != "auto" {
		return o.colour == "always"
	}
	return os.Getenv("NO_COLOR") == "" && isTerminal(o.stream(cmd))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
