package report

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

const jsonVersion = 1

// The fields of these types are a public format: they may be added to, never changed.
type (
	jsonReport struct {
		Version  int           `json:"version"`
		Findings []jsonFinding `json:"findings"`
		Coverage jsonCoverage  `json:"coverage"`
	}
	jsonFinding struct {
		Rule     string `json:"rule"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
		jsonRange
		Function     string            `json:"function,omitempty"`
		Notes        []jsonNote        `json:"notes"`
		Assumptions  []jsonAssumption  `json:"assumptions"`
		Help         string            `json:"help,omitempty"`
		Fixes        []jsonFix         `json:"fixes,omitempty"`
		Confirmation *jsonConfirmation `json:"confirmation,omitempty"`
	}
	jsonRange struct {
		File      string `json:"file"`
		Line      int32  `json:"line"`
		Column    int32  `json:"column"`
		EndLine   int32  `json:"end_line"`
		EndColumn int32  `json:"end_column"`
	}
	jsonNote struct {
		File    string `json:"file"`
		Line    int32  `json:"line"`
		Column  int32  `json:"column"`
		Message string `json:"message"`
	}
	jsonAssumption struct {
		Kind    evidence.Kind `json:"kind"`
		File    string        `json:"file"`
		Line    int32         `json:"line"`
		Message string        `json:"message"`
	}
	jsonFix struct {
		Title   string     `json:"title"`
		Certain bool       `json:"certain"`
		Edits   []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		jsonRange
		Text string `json:"text"`
	}
	jsonConfirmation struct {
		Verdict  finding.Verdict `json:"verdict"`
		Device   string          `json:"device"`
		Evidence string          `json:"evidence"`
	}
	jsonCoverage struct {
		Files          int          `json:"files"`
		Calls          int          `json:"calls"`
		CallsAnalysed  int          `json:"calls_analysed"`
		Launches       int          `json:"launches"`
		LaunchesLinked int          `json:"launches_linked"`
		Kernels        []jsonKernel `json:"kernels"`
		Gaps           []jsonGap    `json:"gaps"`
		*jsonRun
	}
	jsonRun struct {
		Launches    int `json:"launches_made"`
		Checked     int `json:"launches_checked"`
		RaceChecked int `json:"launches_race_checked"`
	}
	jsonKernel struct {
		Name        string `json:"name"`
		File        string `json:"file"`
		Line        int32  `json:"line"`
		AgainstHost bool   `json:"against_host"`
		Reason      string `json:"reason"`
	}
	jsonGap struct {
		File   string `json:"file"`
		Line   int32  `json:"line"`
		Reason string `json:"reason"`
		Help   string `json:"help"`
	}
)

func writeJSON(w io.Writer, r finding.Report, o Options) error {
	return encode(w, jsonReport{
		Version:  jsonVersion,
		Findings: convert(r.Findings, o.jsonFinding),
		Coverage: jsonCoverage{
			Files:          r.Coverage.Files,
			Calls:          r.Coverage.Calls,
			CallsAnalysed:  r.Coverage.CallsAnalysed,
			Launches:       r.Coverage.Launches,
			LaunchesLinked: r.Coverage.LaunchesLinked,
			Kernels:        convert(r.Coverage.Kernels, o.jsonKernel),
			Gaps:           convert(r.Coverage.Gaps, o.jsonGap),
			jsonRun:        (*jsonRun)(r.Coverage.Run),
		},
	})
}

func (o Options) jsonFinding(f finding.Finding) jsonFinding {
	return jsonFinding{
		Rule:         f.Rule,
		Severity:     f.Severity.String(),
		Message:      f.Message,
		jsonRange:    o.jsonRange(f.Span),
		Function:     f.Function,
		Notes:        convert(f.Notes, o.jsonNote),
		Assumptions:  convert(f.Assumptions.All(), o.jsonAssumption),
		Help:         f.Help,
		Fixes:        convert(f.Fixes, o.jsonFix),
		Confirmation: (*jsonConfirmation)(f.Confirmation),
	}
}

func (o Options) jsonNote(note finding.Step) jsonNote {
	return jsonNote{File: o.path(note.Span), Line: note.Span.Line, Column: note.Span.Col, Message: note.Message}
}

func (o Options) jsonAssumption(a evidence.Assumption) jsonAssumption {
	return jsonAssumption{Kind: a.Kind, File: o.path(a.Span), Line: a.Span.Line, Message: a.Message}
}

func (o Options) jsonFix(fix finding.Fix) jsonFix {
	return jsonFix{Title: fix.Title, Certain: fix.Certain, Edits: convert(fix.Edits, o.jsonEdit)}
}

func (o Options) jsonEdit(edit finding.Edit) jsonEdit {
	return jsonEdit{jsonRange: o.jsonRange(edit.Span), Text: edit.Text}
}

func (o Options) jsonKernel(k finding.KernelCoverage) jsonKernel {
	return jsonKernel{Name: k.Name, File: o.path(k.Span), Line: k.Span.Line, AgainstHost: k.AgainstHost(), Reason: k.Reason}
}

func (o Options) jsonGap(gap finding.Gap) jsonGap {
	return jsonGap{File: o.path(gap.Span), Line: gap.Span.Line, Reason: gap.Reason, Help: gap.Cause.Remedy()}
}

func (o Options) jsonRange(span source.Span) jsonRange {
	span = span.Closed()
	return jsonRange{File: o.path(span), Line: span.Line, Column: span.Col, EndLine: span.EndLine, EndColumn: span.EndCol}
}

// convert never returns nil, so that an empty list is written as [].
func convert[From, To any](items []From, f func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}

func encode(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	escaped := highControls.ReplaceAllStringFunc(text.String(), func(control string) string { return fmt.Sprintf(`\u%04x`, []rune(control)[0]) })
	_, err := io.WriteString(w, finding.EscapeLogCommands(escaped))
	return err
}

// highControls are the control characters that JSON allows as they are, and that a terminal obeys.
var highControls = regexp.MustCompile(`[\x{7f}-\x{9f}]`)
