package report

import (
	"encoding/json"
	"io"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/source"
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
		Files          int       `json:"files"`
		Calls          int       `json:"calls"`
		CallsAnalysed  int       `json:"calls_analysed"`
		Launches       int       `json:"launches"`
		LaunchesLinked int       `json:"launches_linked"`
		Gaps           []jsonGap `json:"gaps"`
	}
	jsonGap struct {
		File   string `json:"file"`
		Line   int32  `json:"line"`
		Reason string `json:"reason"`
	}
)

func writeJSON(w io.Writer, r finding.Report, o Options) error {
	c := r.Coverage
	return encode(w, jsonReport{
		Version:  jsonVersion,
		Findings: convert(r.Findings, o.jsonFinding),
		Coverage: jsonCoverage{c.Files, c.Calls, c.CallsAnalysed, c.Launches, c.LaunchesLinked,
			convert(c.Gaps, func(g finding.Gap) jsonGap { return jsonGap{o.path(g.Span), g.Span.Line, g.Reason} })},
	})
}

func (o Options) jsonFinding(f finding.Finding) jsonFinding {
	return jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, jsonRange: o.jsonRange(f.Span),
		Function: f.Function, Help: f.Help, Confirmation: (*jsonConfirmation)(f.Confirmation),
		Notes: convert(f.Notes, func(s finding.Step) jsonNote {
			return jsonNote{o.path(s.Span), s.Span.Line, s.Span.Col, s.Message}
		}),
		Fixes: convert(f.Fixes, func(fix finding.Fix) jsonFix {
			return jsonFix{fix.Title, fix.Certain, convert(fix.Edits, func(e finding.Edit) jsonEdit {
				return jsonEdit{o.jsonRange(e.Span), e.Text}
			})}
		}),
	}
}

func (o Options) jsonRange(span source.Span) jsonRange {
	span = span.Closed()
	return jsonRange{o.path(span), span.Line, span.Col, span.EndLine, span.EndCol}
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
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
