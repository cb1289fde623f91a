package argument

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

func quote(text string) string { return "'" + text + "'" }

// spelled returns an argument as the user wrote it, in quotes, or else its parameter's name.
func spelled(arg *model.Operand) string {
	if arg.Text == "" {
		return arg.Param
	}
	return quote(arg.Text)
}

// count writes "1 byte", "16 bytes" or "4 * n bytes".
func count(n sym.Expr, noun string) string {
	switch {
	case n.Is(1):
		return "1 " + noun
	case noun == "entry":
		return n.String() + " entries"
	}
	return n.String() + " " + noun + "s"
}

func byteCount(n sym.Expr) string { return count(n, "byte") }

// article puts "a" or "an" before a noun.
func article(noun string) string {
	if noun != "" && strings.Contains("aeio", noun[:1]) {
		return "an " + noun
	}
	return "a " + noun
}

// verb says what a call does with the bytes that it is given.
func verb(op *model.Op) string {
	for _, v := range [...][2]string{{"Read", "reads"}, {"Write", "writes"}, {"Map", "maps"}, {"Fill", "fills"}, {"Cop", "copies"}, {"Memcpy", "copies"}} {
		if strings.Contains(op.Name, v[0]) {
			return v[1]
		}
	}
	return "takes"
}

func inGo(span source.Span) bool { return strings.HasSuffix(span.File, ".go") }

// sizeofText writes the size of a type in the language of the file at span.
func sizeofText(span source.Span, t *ir.Type) string {
	if inGo(span) {
		return strconv.FormatInt(t.Size, 10)
	}
	return "sizeof(" + strings.TrimPrefix(t.Name, "const ") + ")"
}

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
	content, err := c.Files().Read(span.File)
	if err != nil {
		return ""
	}
	number := int32(0)
	for line := range strings.Lines(content) {
		if number++; number == span.Line && span.Col < span.EndCol && int(span.EndCol) <= len(line)+1 {
			return line[span.Col-1 : span.EndCol-1]
		}
	}
	return ""
}
