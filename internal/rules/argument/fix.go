package argument

import (
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/source"
)

// scaleFix returns the fix that turns an argument from elements into bytes. It is
// certain only where no other caller can depend on the argument as it is.
func scaleFix(op *model.Op, arg *model.Operand, elem *ir.Type) []finding.Fix {
	if !arg.Editable || elem.Name == "" {
		return nil
	}
	factor := sizeofText(arg.Span, elem)
	end := source.Span{File: arg.Span.File, Line: arg.Span.EndLine, Col: arg.Span.EndCol, EndLine: arg.Span.EndLine, EndCol: arg.Span.EndCol}
	edits := []finding.Edit{{Span: end, Text: " * " + factor}}
	if strings.ContainsAny(strings.ReplaceAll(arg.Text, "->", "."), "+-<>?&|^") {
		start := arg.Span
		start.EndLine, start.EndCol = start.Line, start.Col
		edits = []finding.Edit{{Span: start, Text: "("}, {Span: end, Text: ") * " + factor}}
	}
	return []finding.Fix{{Title: "Multiply by " + factor, Certain: op.Site.Caller == nil, Edits: edits}}
}

// swapFix returns the fix that exchanges two arguments.
func swapFix(c *model.Context, title string, a, b *model.Operand) []finding.Fix {
	first, second := writtenText(c, a), writtenText(c, b)
	if first == "" || second == "" {
		return nil
	}
	return []finding.Fix{{Title: title, Certain: true, Edits: []finding.Edit{{Span: a.Span, Text: second}, {Span: b.Span, Text: first}}}}
}

// writtenText returns an editable argument that fits on a line exactly as it is in its file, casts included.
func writtenText(c *model.Context, arg *model.Operand) string {
	span := arg.Span
	if !arg.Editable || c.Files() == nil || span.Line != span.EndLine {
		return ""
	}
	line := source.NewLines(c.Files()).Line(span.File, span.Line)
	if span.Col >= span.EndCol || int(span.EndCol) > len(line)+1 {
		return ""
	}
	return line[span.Col-1 : span.EndCol-1]
}
