package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// A style is the parameter of an ANSI colour sequence.
type style string

const (
	bold    style = "1"
	faint   style = "2"
	red     style = "1;31"
	green   style = "1;32"
	magenta style = "1;35"
	cyan    style = "1;36"
)

type textWriter struct {
	Options
	out   *bufio.Writer
	lines *source.Lines
}

func writeText(w io.Writer, r finding.Report, o Options) error {
	t := textWriter{Options: o, out: bufio.NewWriter(w), lines: source.NewLines(o.Files)}
	for _, f := range entries(r.Findings) {
		t.finding(f)
	}
	t.gaps(r.Coverage.Gaps)
	t.line(t.paint(bold, summary(r, o.Failures)))
	return t.out.Flush()
}

func (t textWriter) headline(f finding.Finding) {
	level := [...]style{finding.Note: cyan, finding.Warning: magenta, finding.Error: red}[f.Severity]
	t.line(t.paint(bold, t.place(f.Span)+":"), t.paint(level, f.Severity.String()+":"), t.paint(bold, f.Message), t.paint(faint, "["+f.Rule+"]"))
	if code, marks := excerpt(t.lines.Line(f.Span.File, f.Span.Line), f.Span); code != "" && !f.Outside {
		number := fmt.Sprintf("%5d", f.Span.Line)
		t.line(t.paint(faint, number+" |"), code)
		if marks != "" {
			t.line(t.paint(faint, strings.Repeat(" ", len(number))+" |"), t.paint(level, marks))
		}
	}
}

func (t textWriter) finding(f finding.Finding) {
	t.headline(f)
	t.notes(f.Notes, f.Help)
	for _, caveat := range f.Caveats() {
		t.notes(caveat.Notes, caveat.Help)
	}
	if c := f.Confirmation; c != nil {
		t.line(t.paint(bold, verdictLabel(c)+":"), indented(c.Evidence))
	}
	t.line()
}

func (t textWriter) notes(notes []finding.Step, help string) {
	for _, note := range notes {
		if note.Span.File == "" {
			t.line(t.paint(cyan, "note:"), indented(note.Message))
		} else {
			t.line(t.place(note.Span)+":", t.paint(cyan, "note:"), indented(note.Message))
		}
	}
	if help != "" {
		t.line(t.paint(green, "help:"), indented(help))
	}
}

func (t textWriter) line(words ...string) {
	// An excerpt is made printable in parts, which may join into a command.
	_, _ = t.out.WriteString(finding.EscapeLogCommands(strings.Join(words, " ")) + "\n") // Flush returns the error
}

func (t textWriter) paint(s style, text string) string {
	if t.Colour {
		return "\x1b[" + string(s) + "m" + finding.Printable(text) + "\x1b[0m"
	}
	return finding.Printable(text)
}

// indented makes text of several lines, such as a build log, printable under its label.
func indented(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = finding.Printable(strings.TrimSuffix(line, "\r"))
		if strings.HasPrefix(strings.TrimSpace(line), "::") { // a workflow command may be indented
			lines[i] = "| " + lines[i]
		}
	}
	return strings.Join(lines, "\n    ")
}
