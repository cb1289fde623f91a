package api

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkUseAsMemory applies handle-type to what the program itself does with OpenCL's handles and memory.
func checkUseAsMemory(c *model.Context, event string, args []model.Arg) {
	if event != model.FreeEvent && event != model.DereferenceEvent {
		return
	}
	if slices.ContainsFunc(c.Mappings(), func(m model.MapState) bool { return m.Unsure }) {
		return // a merge may have parted the pointer from a flag that says which kind of memory it is
	}
	o, f := c.Object(args[0].Expr), finding.Finding{}
	p, isAddress := placeOf(c, args[0].Expr)
	switch {
	case isAddress && p.Storage == value.Mapping:
		f.Message = fmt.Sprintf("%s is freed, but it is a mapping, which the driver allocated", p.name(""))
		f.Notes, f.Help = []finding.Step{p.note("")}, "unmap it, and do not free it"
	case !certain(o):
		return
	case o.Kind == model.SVM:
		f.Message = fmt.Sprintf("%s is freed as heap memory, but it came from clSVMAlloc", o.Name())
		f.Help = "call clSVMFree"
	case event == model.FreeEvent:
		f.Message = fmt.Sprintf("%s is freed as heap memory, but it is a %s", o.Name(), o.Kind.Handle())
		f.Help = "release it with its clRelease call"
	case o.Kind.IsMemory():
		f.Message = fmt.Sprintf("%s is used as the address of data, but it is a cl_mem", o.Name())
		f.Help = "map the object, or transfer the data with clEnqueueReadBuffer or clEnqueueWriteBuffer"
	default:
		return // loaders and layers look into other handles
	}
	if o != nil {
		f.Created, f.Notes = o.Created(), []finding.Step{c.CreatedNote(o)}
	}
	f.Assumptions = c.UnknownTest(evidence.Independent, "no test on the way here says which kind of memory it is")
	c.Report(f)
}

func checkSVMFree(c *model.Context, op *model.Op, pointer *model.Operand) {
	switch p, ok := placeOf(c, pointer.Expr); {
	case !ok:
	case p.Storage != value.SVM:
		reject(c, op, "free it in the way that it was allocated", "%s is passed to %s, but it did not come from clSVMAlloc", spelled(pointer), op.Display())
	case c.Holds(sym.NotEq(p.offset, sym.Const(0))):
		reject(c, op, "keep the returned address, and move a copy", "%s is %s past the address that clSVMAlloc returned", spelled(pointer), wording.Bytes(p.offset))
	}
}
