// Package report writes findings for people and for programs.
package report

import (
	"fmt"
	"io"
	"regexp"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// Formats are the names that Write takes.
var Formats = []string{"text", "json", "sarif", "github"}

// Options say how a report is written.
type Options struct {
	Format string
	Dir    string        // paths are given relative to this folder
	Files  source.Reader // for excerpts and columns
	Colour bool
	// Failures say why some of the work could not be done.
	Failures []error
}

// Write writes a report in one of the Formats.
func Write(w io.Writer, r finding.Report, o Options) error {
	switch o.Format {
	case "text":
		return writeText(w, r, o)
	case "json":
		return writeJSON(w, r, o)
	case "sarif":
		return writeSARIF(w, r, o)
	case "github":
		return writeGitHub(w, r, o)
	}
	return fmt.Errorf("unknown format %q", o.Format)
}

func (o Options) path(span source.Span) string {
	if span.File == "" {
		return ""
	}
	return source.Relative(span.File, o.Dir)
}

// place returns "file:line:column", or as much of it as is known, fit to start a line.
func (o Options) place(span source.Span) string {
	switch path := finding.PrintablePath(o.path(span)); {
	case span.File == "":
		return "cllint"
	case !span.IsValid():
		return path
	case span.Col == 0:
		return fmt.Sprintf("%s:%d", path, span.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", path, span.Line, span.Col)
	}
}

// Count returns n with the noun that suits it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// story returns a finding's message with its advice and verdict, for formats that have one text field.
func story(f finding.Finding) string {
	text := f.Message + f.Advice()
	if f.Confirmation != nil {
		text += "\n" + verdictLabel(f.Confirmation) + ": " + f.Confirmation.Evidence
	}
	return text
}

func verdictLabel(c *finding.Confirmation) string {
	if c.Device == "" {
		return string(c.Verdict)
	}
	return fmt.Sprintf("%s on %s", c.Verdict, c.Device)
}

// IsReport reports whether content is what Write gives, in any format.
func IsReport(content []byte) bool {
	const (
		asJSON  = `\A\{\s*"version": \d+,\s*"findings": \[(?s:.*)"coverage": \{`
		asSARIF = `"driver": \{\s*"name": "cllint"`
		asText  = `(?:\A|\n)(?:\x1b\[1m)?(?:no findings|nothing was analysed|no C, C\+\+|\d+ (?:error|warning|note)).*(?:OpenCL|Go files|; \d+ (?:gap|failure)).*\n\z`
	)
	return regexp.MustCompile(asJSON + "|" + asSARIF + "|" + asText).Match(content)
}
