package lsp

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/rules"
)

// A view is the result of a document's check, in the editor's terms. It serves one request.
type view struct {
	*pipeline.Result
	file  string
	lines *source.Lines
	open  map[string]*page
}

// view counts columns in the text that some files give.
func (s *snapshot) view(path string, result *pipeline.Result, files source.Reader) *view {
	return &view{Result: result, file: path, lines: source.NewLines(files), open: s.pages}
}

// A mark is a finding with the place at which the document shows it.
type mark struct {
	finding.Finding
	at source.Span
}

// marks returns the findings that the document shows.
func (v *view) marks() []mark {
	var marks []mark
	for _, f := range v.Findings {
		if at := v.placeOf(f); at.File == v.file {
			marks = append(marks, mark{Finding: f, at: at})
		}
	}
	return marks
}

// placeOf moves a finding of another file to its lowest note in this one, if it has any:
// a kernel's fault appears on the launch that causes it, and the reverse.
func (v *view) placeOf(f finding.Finding) source.Span {
	at := f.Span
	if at.File == v.file || f.Rule == rules.UncheckedError {
		return at
	}
	for _, note := range f.Notes {
		if note.Span.File == v.file && (at.File != v.file || note.Span.Line > at.Line) {
			at = note.Span
		}
	}
	return at
}

func (v *view) diagnostics() []protocol.Diagnostic {
	diagnostics := []protocol.Diagnostic{}
	for _, m := range v.marks() {
		diagnostics = append(diagnostics, v.diagnostic(m))
	}
	for _, gap := range v.Coverage.Gaps {
		if gap.Span.File == v.file {
			diagnostics = append(diagnostics, protocol.Diagnostic{
				Range: v.rangeOf(gap.Span), Severity: protocol.DiagnosticSeverityHint,
				Source: protocol.NewOptional("cllint"), Code: protocol.String("gap"), Message: protocol.String(valid(gap.Reason)),
			})
		}
	}
	return diagnostics
}

func (v *view) diagnostic(m mark) protocol.Diagnostic {
	message, notes := m.Message+m.Advice(), m.Steps()
	if m.at != m.Span {
		message = fmt.Sprintf("%s:%d: %s", filepath.Base(m.Span.File), m.Span.Line, message)
		notes = slices.Concat([]finding.Step{{Span: m.Span, Message: "the fault is here"}}, notes)
	}
	d := protocol.Diagnostic{
		Range: v.rangeOf(m.at), Source: protocol.NewOptional("cllint"), Code: protocol.String(m.Rule), Message: protocol.String(valid(message)),
		Severity: [...]protocol.DiagnosticSeverity{
			finding.Note:    protocol.DiagnosticSeverityInformation,
			finding.Warning: protocol.DiagnosticSeverityWarning,
			finding.Error:   protocol.DiagnosticSeverityError,
		}[m.Severity],
	}
	for _, note := range notes {
		if note.Span.IsValid() {
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: v.location(note.Span), Message: valid(note.Message)})
		}
	}
	return d
}

func (v *view) uriOf(path string) uri.URI {
	if open, ok := v.open[path]; ok {
		return open.uri
	}
	return uri.File(path)
}

func (v *view) location(span source.Span) protocol.Location {
	return protocol.Location{URI: v.uriOf(span.File), Range: v.rangeOf(span)}
}

func (v *view) rangeOf(span source.Span) protocol.Range {
	span = span.Closed()
	position := func(line, col int32) protocol.Position {
		return protocol.Position{Line: uint32(max(line-1, 0)), Character: uint32(v.lines.UTF16(span.File, line, col))}
	}
	return protocol.Range{Start: position(span.Line, span.Col), End: position(span.EndLine, span.EndCol)}
}

func (v *view) locations(spans []source.Span) []protocol.Location {
	var locations []protocol.Location
	seen := map[source.Span]bool{{}: true}
	for _, span := range spans {
		if !seen[span] {
			seen[span], locations = true, append(locations, v.location(span))
		}
	}
	return locations
}

// spanOf returns the place in the document of an editor's position.
func (v *view) spanOf(position protocol.Position) source.Span {
	line := int32(min(position.Line, source.MaxFileSize)) + 1
	return source.Span{File: v.file, Line: line, Col: v.lines.Column(v.file, line, int(position.Character))}
}
