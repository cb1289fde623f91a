package report

import (
	"io"
	"net/url"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/cllint/cllint/internal/app/version"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/policy"
	"github.com/cllint/cllint/internal/rules"
)

const (
	sarifRoot        = "%SRCROOT%"
	sarifFingerprint = "cllint/v1"
)

type sarifWriter struct {
	Options
	lines *source.Lines
}

func writeSARIF(w io.Writer, r finding.Report, o Options) error {
	s := sarifWriter{Options: o, lines: source.NewLines(o.Files)}
	run := sarif.NewRun(*sarif.NewTool(sarif.NewDriver("cllint").WithVersion(version.String())))
	run.ColumnKind = "utf16CodeUnits"
	for _, doc := range rules.Docs() {
		run.AddRule(doc.ID).
			WithShortDescription(sarif.NewMultiformatMessageString(doc.Summary)).
			WithFullDescription(sarif.NewMultiformatMessageString(doc.What)).
			WithHelp(sarif.NewMultiformatMessageString(rules.Text(doc)).WithMarkdown(rules.Markdown(doc))).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(doc.Level.String()))
	}
	for i, fingerprint := range policy.Fingerprints(r.Findings, o.Dir, o.Files) {
		run.AddResult(s.result(r.Findings[i]).WithPartialFingerPrints(map[string]any{sarifFingerprint: fingerprint}))
	}
	invocation := run.AddInvocation(len(o.Failures) == 0)
	for _, failure := range o.Failures {
		invocation.AddTToolExecutionNotification(sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(failure.Error())))
	}
	for _, gap := range r.Coverage.Gaps {
		notification := sarif.NewNotification().WithLevel("note").WithMessage(sarifMessage(gapStory(gap)))
		if gap.Span.File != "" {
			notification.AddLocation(s.location(gap.Span))
		}
		invocation.AddTToolExecutionNotification(notification)
	}
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	log.AddRun(run)
	return encode(w, log)
}

func (s sarifWriter) result(f finding.Finding) *sarif.Result {
	result := sarif.NewRuleResult(f.Rule).WithLevel(f.Severity.String()).WithMessage(sarifMessage(story(f)))
	if f.Span.File != "" {
		result.AddLocation(s.location(f.Span))
	}
	for i, note := range f.Steps() {
		result.AddRelatedLocation(s.location(note.Span).WithId(i + 1).WithMessage(sarifMessage(note.Message)))
	}
	if !f.Assumptions.Empty() { // SARIF has no field for them, and leaves such data to property bags (3.8)
		result.Properties = sarif.Properties{"assumptions": convert(f.Assumptions.All(), s.jsonAssumption)}
	}
	for _, fix := range f.Fixes {
		if fix.Certain {
			result.AddFix(s.fix(fix))
		}
	}
	return result
}

func (s sarifWriter) fix(fix finding.Fix) *sarif.Fix {
	converted := sarif.NewFix().WithDescription(sarifMessage(fix.Title))
	changes := map[string]*sarif.ArtifactChange{}
	for _, edit := range fix.Edits {
		if changes[edit.Span.File] == nil {
			changes[edit.Span.File] = sarif.NewArtifactChange(s.artifact(edit.Span))
			converted.AddArtifactChanges(changes[edit.Span.File])
		}
		changes[edit.Span.File].WithReplacement(
			sarif.NewReplacement(s.region(edit.Span)).WithInsertedContent(sarif.NewArtifactContent().WithText(edit.Text)))
	}
	return converted
}

func (s sarifWriter) location(span source.Span) *sarif.Location {
	if span.File == "" {
		return sarif.NewLocation()
	}
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(s.artifact(span))
	if span.IsValid() {
		physical.WithRegion(s.region(span))
	}
	return sarif.NewLocationWithPhysicalLocation(physical)
}

func (s sarifWriter) artifact(span source.Span) *sarif.ArtifactLocation {
	uri := url.URL{Path: s.path(span)}
	return sarif.NewSimpleArtifactLocation(uri.String()).WithUriBaseId(sarifRoot)
}

func (s sarifWriter) region(span source.Span) *sarif.Region {
	span = span.Closed()
	region := sarif.NewSimpleRegion(int(span.Line), int(span.EndLine))
	if span.Col > 0 {
		region.WithStartColumn(1 + s.lines.UTF16(span.File, span.Line, span.Col))
		region.WithEndColumn(1 + s.lines.UTF16(span.File, span.EndLine, span.EndCol))
	}
	return region
}

// sarifMessage keeps the user's text from being read as a link, as 'a[i](2)' would be (SARIF 3.11.6).
func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(strings.ReplaceAll(text, "](", "] ("))
}
