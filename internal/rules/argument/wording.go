package argument

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rules/wording"
	"github.com/cllint/cllint/internal/source"
)

// spelled returns an argument as the user wrote it, in quotes, or else its parameter's name.
func spelled(arg *model.Operand) string { return wording.Named(arg.Text, arg.Param) }

// verb says what a call does with the bytes that it is given.
func verb(op *model.Op) string {
	for _, v := range [...][2]string{{"Read", "reads"}, {"Write", "writes"}, {"Map", "maps"}, {"Fill", "fills"}, {"Cop", "copies"}, {"Memcpy", "copies"}} {
		if strings.Contains(op.Name, v[0]) {
			return v[1]
		}
	}
	return "takes"
}

// sizeofText writes the size of a type in the language of the file at span.
func sizeofText(span source.Span, t *ir.Type) string {
	if wording.InGo(span) {
		return strconv.FormatInt(t.Size, 10)
	}
	return "sizeof(" + wording.TypeName(t) + ")"
}
