package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/source"
)

// shownSteps bounds a path. Its first step, and the last ones, say the most.
const shownSteps = 30

// WriteExplanation writes, as text, what the analysis knew at a line.
func WriteExplanation(w io.Writer, e *finding.Explanation, o Options) error {
	t := textWriter{Options: o, out: bufio.NewWriter(w), lines: source.NewLines(o.Files)}
	if len(e.Findings) == 0 {
		t.line(t.paint(bold, t.place(e.Line)+":"), "no finding")
		t.line()
	}
	for _, f := range e.Findings {
		t.explained(f)
	}
	for _, visit := range e.Calls {
		t.line(t.paint(bold, t.place(visit.Span)+":"), t.paint(bold, "what is known at "+visit.Name))
		for _, fact := range visit.Facts {
			t.line(" ", indented(fact.Text))
			t.steps("     ", fact.Sources)
		}
		t.path(visit.Path)
		t.line()
	}
	if len(e.Findings)+len(e.Calls) == 0 {
		t.line("No path made an OpenCL call on this line. For a kernel, ask about the line that launches it.")
		t.line()
	}
	t.gaps(e.Gaps)
	return t.out.Flush()
}

func (t textWriter) explained(f finding.Explained) {
	t.headline(f.Finding)
	switch {
	case f.Assumptions.Empty():
		t.line(t.paint(bold, "level:"), f.Severity.String()+", and nothing is assumed")
	default:
		t.line(t.paint(bold, "level:"), fmt.Sprintf("%s; with nothing assumed, the rule makes it %s", f.Severity, f.Raised))
	}
	if f.Hidden != "" {
		t.line(t.paint(bold, "not shown:"), f.Hidden)
	}
	t.path(f.Path)
	if len(f.Notes) > 0 || f.Witness != nil {
		t.line(t.paint(bold, "facts:"))
		t.steps(" ", f.Notes)
		t.witness(f.Witness)
	}
	if !f.Assumptions.Empty() {
		t.line(t.paint(bold, "assumptions:"))
	}
	for _, a := range f.Assumptions.All() {
		t.steps(" ", []finding.Step{{Span: a.Span, Message: fmt.Sprintf("%s [%s]", a.Message, a.Kind)}})
		t.line("      to settle that,", a.Kind.Describe().Remedy)
	}
	t.line()
}

func (t textWriter) path(steps []finding.Step) {
	if len(steps) == 0 {
		return
	}
	t.line(t.paint(bold, "path:"))
	if left := len(steps) - shownSteps; left > 0 {
		t.steps(" ", steps[:1])
		t.line("  and, after", Count(left, "more branch,", "more branches,"))
		steps = steps[1+left:]
	}
	t.steps(" ", steps)
}

func (t textWriter) steps(indent string, steps []finding.Step) {
	for _, step := range steps {
		if step.Span.File == "" {
			t.line(indent, indented(step.Message))
		} else {
			t.line(indent, t.place(step.Span)+":", indented(step.Message))
		}
	}
}

func (t textWriter) witness(w *repro.Witness) {
	if w == nil {
		return
	}
	launch := fmt.Sprintf("it shows in a launch of '%s' with the global size %v", w.Kernel, w.Global)
	if w.Local != nil {
		launch += fmt.Sprintf(" and the local size %v", w.Local)
	}
	t.line(" ", indented(launch))
}
