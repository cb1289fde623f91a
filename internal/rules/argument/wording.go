package argument

import (
	"strconv"
	"strings"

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
