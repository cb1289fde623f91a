package analyzers

import (
	"fmt"
	"go/token"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

// A reporter turns findings into diagnostics. Drivers print their text as it is, so it is made printable here.
type reporter struct {
	pass  *analysis.Pass
	files map[string]*token.File
}

func newReporter(pass *analysis.Pass) *reporter {
	r := &reporter{pass: pass, files: map[string]*token.File{}}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		r.files[file.Name()] = file
	}
	return r
}

func (r *reporter) diagnostic(f finding.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Category: f.Rule, Message: fmt.Sprintf("%s [%s]", finding.Printable(f.Message), f.Rule)}
	if d.Pos, d.End = r.rangeOf(f.Span); !d.Pos.IsValid() {
		d.Pos, d.Message = r.pass.Files[0].Name.Pos(), finding.Printable(f.Span.String())+": "+d.Message
	}
	for _, note := range f.Notes {
		if pos, end := r.rangeOf(note.Span); pos.IsValid() {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, End: end, Message: finding.Printable(note.Message)})
		}
	}
	if f.Help != "" {
		d.Related = append(d.Related, r.related(d, finding.Step{Message: "help: " + f.Help}))
	}
	for _, caveat := range f.Caveats() {
		for _, note := range caveat.Notes {
			d.Related = append(d.Related, r.related(d, note))
		}
		d.Related = append(d.Related, r.related(d, finding.Step{Message: "help: " + caveat.Help}))
	}
	for _, fix := range f.Fixes {
		// go vet -fix applies whatever is suggested, unseen.
		if suggestion, ok := r.suggestion(fix); ok && fix.Certain {
			d.SuggestedFixes = append(d.SuggestedFixes, suggestion)
		}
	}
	return d
}

// related puts a step that has no place of its own on the diagnostic.
func (r *reporter) related(d analysis.Diagnostic, step finding.Step) analysis.RelatedInformation {
	pos, end := r.rangeOf(step.Span)
	if !pos.IsValid() {
		pos, end = d.Pos, d.End
	}
	return analysis.RelatedInformation{Pos: pos, End: end, Message: finding.Printable(step.Message)}
}

func (r *reporter) suggestion(fix finding.Fix) (analysis.SuggestedFix, bool) {
	suggestion := analysis.SuggestedFix{Message: fix.Title}
	for _, edit := range fix.Edits {
		pos, end := r.rangeOf(edit.Span)
		if !pos.IsValid() {
			return suggestion, false
		}
		suggestion.TextEdits = append(suggestion.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(edit.Text)})
	}
	return suggestion, true
}

func (r *reporter) rangeOf(span source.Span) (pos, end token.Pos) {
	file := r.file(span.File)
	if file == nil || !span.IsValid() || int(span.Line) > file.LineCount() {
		return token.NoPos, token.NoPos
	}
	at := func(line, col int32) token.Pos {
		start := file.LineStart(min(max(int(line), 1), file.LineCount()))
		return file.Pos(file.Offset(start) + int(col) - 1)
	}
	pos = at(span.Line, span.Col)
	return pos, max(pos, at(span.EndLine, span.EndCol))
}

// file returns a file of the pass, or adds it: a kernel, a file of another package, or the original of cgo's output.
func (r *reporter) file(path string) *token.File {
	file, known := r.files[path]
	if !known {
		// The driver prints the name as it is, relative to a folder that is not known here.
		harmless := finding.Printable(path) == path && !strings.Contains(path, "::")
		if content, err := os.ReadFile(path); err == nil && harmless {
			file = r.pass.Fset.AddFile(path, -1, len(content))
			file.SetLinesForContent(content)
		}
		r.files[path] = file
	}
	return file
}
