package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations.
// Each message has its place and rule too, as the log shows nothing else and GitHub keeps only ten annotations of a level.
func writeGitHub(w io.Writer, r finding.Report, o Options) error {
	var out strings.Builder
	for _, f := range r.Findings {
		worded := f
		worded.Message += " [" + f.Rule + "]"
		text := story(worded)
		for _, note := range f.Notes {
			text += fmt.Sprintf("\n%s: note: %s", o.place(note.Span), note.Message)
		}
		command := [...]string{finding.Note: "notice", finding.Warning: "warning", finding.Error: "error"}[f.Severity]
		out.WriteString(o.annotation(command, "cllint ("+f.Rule+")", f.Span, text))
	}
	for _, gap := range r.Coverage.Gaps {
		out.WriteString(o.annotation("notice", "cllint (gap)", gap.Span, "gap: "+gapStory(gap)))
	}
	_, err := io.WriteString(w, out.String()+summary(r, o.Failures)+"\n")
	return err
}

func (o Options) annotation(command, title string, span source.Span, text string) string {
	properties := "title=" + escapeProperty(title)
	if span = span.Closed(); span.IsValid() {
		properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", escapeProperty(o.path(span)), span.Line, span.EndLine)
	}
	// GitHub takes columns only for an annotation of one line.
	if span.Col > 0 && span.Line == span.EndLine {
		properties += fmt.Sprintf(",col=%d,endColumn=%d", span.Col, span.EndCol)
	}
	return fmt.Sprintf("::%s %s::%s\n", command, properties, escapeData(o.place(span)+": "+text))
}

func escapeData(text string) string {
	return finding.Printable(strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text))
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(text))
}
