// Package spell writes the code that fixes put into a program.
package spell

import (
	"regexp"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
)

// Written returns the text of a span that fits on a line, exactly as it is in its file, or "".
func Written(files source.Reader, span source.Span) string {
	if files == nil || span.Line != span.EndLine {
		return ""
	}
	line := source.NewLines(files).Line(span.File, span.Line)
	if span.Col < 1 || span.Col >= span.EndCol || int(span.EndCol) > len(line)+1 {
		return ""
	}
	return line[span.Col-1 : span.EndCol-1]
}

// SizeofTarget returns a C or C++ sizeof of what a pointer argument points to or, in an array of arrays,
// of its elements of type t. That holds in every build, whatever the type is called there. It may return "".
func SizeofTarget(pointer *model.Operand, t *ir.Type) string {
	if !pointer.Editable || pointer.Span.Line != pointer.Span.EndLine || pointer.Type == nil || pointer.Type.Kind != ir.Pointer {
		return ""
	}
	stars := "*"
	for target := pointer.Type.Elem; target != t; target = target.Elem {
		if target == nil || target.Kind != ir.Array {
			return ""
		}
		stars += "*"
	}
	text := pointer.Text
	if place, ok := strings.CutPrefix(text, "&"); ok && isPostfix(place) {
		stars, text = stars[1:], place
	} else if pointer.Compound || !isPostfix(text) {
		text = "(" + text + ")"
	}
	if stars == "" {
		return "sizeof(" + text + ")"
	}
	return "sizeof " + stars + text
}

// isPostfix reports whether an expression is a name with members, indices and calls, so that it needs no parentheses.
func isPostfix(text string) bool {
	return regexp.MustCompile(`^\w+(?:(?:\.|->|::)\w+|\[[^][]*\]|\(\))*$`).MatchString(text)
}

// SameBuilds reports whether no #if comes between two places of a file, so that every build has both or neither.
func SameBuilds(files source.Reader, a, b source.Span) bool {
	if files == nil || a.File != b.File {
		return false
	}
	lines, conditional := source.NewLines(files), regexp.MustCompile(`^\s*#\s*(if|el|endif)`)
	for line := min(a.Line, b.Line); line < max(a.Line, b.Line); line++ {
		if conditional.MatchString(lines.Line(a.File, line)) {
			return false
		}
	}
	return true
}
