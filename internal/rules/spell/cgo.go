package spell

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

func isCgo(files source.Reader, op *model.Op) bool {
	return op.Site.InGo() && strings.HasPrefix(Written(files, op.Span()), "C.")
}

// Constants returns OpenCL constants, which may be OR-ed, as the arguments
// of a call spell them. It returns "" for a Go binding, which has its own names.
func Constants(files source.Reader, op *model.Op, text string) string {
	switch {
	case isCgo(files, op):
		return strings.ReplaceAll(text, "CL_", "C.CL_")
	case op.Site.InGo():
		return ""
	}
	return text
}

// SizeofInCgo returns the size of the variable whose address a cgo call is given, or "".
func SizeofInCgo(files source.Reader, op *model.Op, pointer *model.Operand) string {
	place, isAddress := strings.CutPrefix(pointer.Text, "&")
	// The argument shows that the file imports unsafe under that name.
	if !isAddress || !isPostfix(place) || !isCgo(files, op) || Written(files, pointer.Span) != "unsafe.Pointer(&"+place+")" {
		return ""
	}
	return "C.size_t(unsafe.Sizeof(" + place + "))"
}
