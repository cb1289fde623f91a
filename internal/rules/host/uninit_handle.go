package host

import (
	"fmt"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
)

var uninitHandle = &model.Rule{
	Doc: rule.Doc{
		ID:      "uninit-handle",
		Level:   finding.Error,
		Summary: "A handle that was never set, or is certainly NULL, is used or released",
		What: "A variable that nothing has assigned, or that is NULL on this path, is given where an object is needed. " +
			"Releasing NULL only gives an error status, so that is a warning, and a note in clean-up after a failure. " +
			"NULL is left alone where the specification allows it, as for a buffer argument.",
		Why:      "The call fails at best. Loaders follow the handle to find the driver, so a stray value crashes.",
		Language: rule.C,
		Bad: `#include <CL/cl.h>

cl_int run(cl_command_queue queue, cl_kernel kernel, size_t n) {
    cl_event done;
    cl_int err = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    if (err != CL_SUCCESS) return err;
    return clWaitForEvents(1, &done);
}
`,
		Good: `#include <CL/cl.h>

cl_int run(cl_command_queue queue, cl_kernel kernel, size_t n) {
    cl_int err = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    if (err != CL_SUCCESS) return err;
    return clFinish(queue);
}
`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Call: func(c *model.Context, op *model.Op) {
		if op.Faulty {
			return
		}
		for operand := range handles(op) {
			handle := operand.Spec.Type.Name
			if operand.Object != nil || c.Reported(lostHandleID, lostByValue{handle}) {
				continue
			}
			if model.IsUndefined(operand.Expr) {
				name := spelled(operand, "a "+handle)
				c.Report(finding.Finding{Message: fmt.Sprintf("%s is passed to %s, but was never set", name, op.Display())}, operand.Symbol(), op.Span())
			} else if operand.Is(0) && (!operand.Spec.Nullable || operand.Spec.Length >= 0) && handle != "cl_platform_id" {
				reportNullHandle(c, op, operand)
			}
		}
	},
	Bound: func(c *model.Context, _ *model.Object, b *model.Binding) {
		t := b.Pointer.Type
		if !b.Loaded || !model.IsUndefined(b.Value.Expr) || t == nil || t.Elem == nil || t.Elem.Kind != ir.Handle {
			return
		}
		if !c.Reported(lostHandleID, lostByValue{t.Elem.Handle}) {
			message := fmt.Sprintf("%s is set as a kernel argument, but was never set itself", named(b.Name(), "a "+t.Elem.Handle))
			c.Report(finding.Finding{Message: message}, b.Value.Symbol(), b.Op.Span())
		}
	},
}

// nullHandle is the cause of all uses of one NULL variable in a file.
type nullHandle struct{ file, name string }

func reportNullHandle(c *model.Context, op *model.Op, operand *model.Operand) {
	name := spelled(operand, "the "+operand.Spec.Type.Name)
	f := finding.Finding{Message: fmt.Sprintf("%s is NULL when it is passed to %s", name, op.Display())}
	switch {
	case op.Site.Failing:
		f.Severity = finding.Note
	case op.Func.Ownership == clapi.Releases:
		f.Severity, f.Help = finding.Warning, "release it only if it is not NULL"
	}
	c.Report(f, nullHandle{op.Span().File, name}, op.Span())
}
