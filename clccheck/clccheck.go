// Package clccheck finds bugs in OpenCL host code written in C and C++, and in
// OpenCL C kernels. It needs no compiler, headers or driver, and runs nothing.
package clccheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/config"
	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/source"
)

// Options add to, or override, the nearest .cllint.toml. The zero value changes nothing.
type Options struct {
	Defines      []string // NAME or NAME=VALUE, as after -D
	IncludePaths []string
	Target       string   // such as "windows/amd64"
	CLVersion    string   // such as "1.2"
	Level        Severity // the lowest that is reported
	// Overlay holds text, by absolute path, that stands in for what is on disk.
	Overlay map[string]string
}

// Severity says how sure and how serious a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Report is the outcome of a check.
type Report struct {
	Findings []Finding // in the order of their positions
	Coverage Coverage
}

// A Finding is one cause of trouble.
type Finding struct {
	Rule       string
	Severity   Severity
	Message    string
	Start, End Position // End is exclusive
	Notes      []Remark
	Help       string
}

// A Position is a place in a file. File is absolute; Line and Column, which counts bytes, start at 1.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A Remark is a message about a place.
type Remark struct {
	Position Position
	Message  string
}

// Coverage says how much of the input was understood.
type Coverage struct {
	Files                    int
	Calls, CallsAnalysed     int // OpenCL call sites
	Launches, LaunchesLinked int // a launch is linked if its kernel's text was found
	Gaps                     []Remark
}

// Check analyses the files and folders at paths, or the working folder if there are none.
// If only some files could not be read, it returns the report on the rest along with the error.
func Check(ctx context.Context, paths []string, options Options) (*Report, error) {
	settings, err := config.Find(driver.CommonFolder(paths))
	if err == nil {
		err = options.apply(settings)
	}
	if err != nil {
		return nil, err
	}
	result, err := driver.Check(ctx, paths, driver.Options{Config: settings, Overlay: options.Overlay})
	if err != nil {
		return nil, err
	}
	return newReport(result), errors.Join(result.Failures...)
}

func (o Options) apply(settings *config.Config) (err error) {
	settings.Defines = append(settings.Defines, o.Defines...)
	settings.Target = cmp.Or(o.Target, settings.Target)
	for i, dir := range o.IncludePaths {
		if dir, err = filepath.Abs(dir); err != nil {
			return err
		}
		settings.IncludePaths = slices.Insert(settings.IncludePaths, i, dir)
	}
	if o.CLVersion != "" {
		settings.CLVersion, err = config.ParseCLVersion(o.CLVersion)
	}
	if o.Level != "" && err == nil {
		settings.Level, err = config.ParseLevel(string(o.Level))
	}
	return err
}

func newReport(result *driver.Result) *Report {
	c := result.Coverage
	r := &Report{Coverage: Coverage{c.Files, c.Calls, c.CallsAnalysed, c.Launches, c.LaunchesLinked, nil}}
	for _, gap := range c.Gaps {
		r.Coverage.Gaps = append(r.Coverage.Gaps, Remark{startOf(gap.Span), gap.Reason})
	}
	for _, f := range result.Findings {
		span := f.Span.Closed()
		converted := Finding{
			Rule: f.Rule, Severity: Severity(f.Severity.String()), Message: f.Message, Help: f.Help,
			Start: startOf(span), End: Position{span.File, int(span.EndLine), int(span.EndCol)},
		}
		for _, note := range f.Notes {
			converted.Notes = append(converted.Notes, Remark{startOf(note.Span), note.Message})
		}
		r.Findings = append(r.Findings, converted)
	}
	return r
}

func startOf(span source.Span) Position { return Position{span.File, int(span.Line), int(span.Col)} }
