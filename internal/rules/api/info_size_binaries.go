package api

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkBinaryPointers checks the destination of CL_PROGRAM_BINARIES, which the driver reads: it says where each binary goes.
func checkBinaryPointers(c *model.Context, op *model.Op) {
	const help = "pass an array that holds, for each device, the address of its buffer"
	out := op.Role(clapi.InfoValue)
	if reportedAt(c, op, goPointerID) {
		return
	}
	if what := notPointers(c, pointee(c, out), op.Role(clapi.InfoSize)); what != "" {
		reject(c, op, help, "CL_PROGRAM_BINARIES takes an array of pointers, but %s points to %s", spelled(out), what)
	} else if first, _ := load(c, out.Expr, 0, c.PointerSize()); model.IsUndefined(first.Expr) {
		rejectOmission(c, op, "the call does not allocate: "+help, "CL_PROGRAM_BINARIES is written to the addresses in %s, but they are never set", spelled(out))
	}
}

// notPointers says what elements of a type are, if a driver cannot take them for pointers. The type may be nil.
func notPointers(c *model.Context, t *ir.Type, size *model.Operand) string {
	switch {
	case t == nil || t.Size == 0:
	case t.Container:
		return wording.Article(wording.TypeName(t))
	case t.Kind == ir.Int && t.Size == 1:
		return "bytes"
	case isNarrowNumber(c, t):
		return wording.Article(wording.TypeName(t))
	// A smart pointer is laid out as a plain one, and for one device a struct's first member will do.
	case t.Kind == ir.Struct && !t.Library && t.Size != c.PointerSize() && !size.Is(c.PointerSize()) && !holdsOnlyPointers(t):
		return wording.Article(elementName(t))
	}
	return ""
}

func holdsOnlyPointers(t *ir.Type) bool {
	_, other := t.Find(func(part *ir.Type) bool { return part.Kind != ir.Struct && element(part).Kind != ir.Pointer })
	return other == nil
}
