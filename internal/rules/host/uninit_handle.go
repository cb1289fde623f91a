package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

var uninitHandle = &model.Rule{
	Doc: rule.Doc{
		ID:      "uninit-handle",
		Level:   finding.Error,
		Summary: "a handle that was never set, or is certainly NULL, is used or released",
		What: "A variable that nothing has assigned, or that is NULL on this path, is given where an object is needed. " +
			"If other paths set it, releasing the unset variable is a warning and the rest are notes. " +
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
	Call:   noteHandles,
	Bound:  noteBoundHandle,
	Finish: reportUnsetUses,
}

func noteHandles(c *model.Context, op *model.Op) {
	for operand := range handles(op) {
		handle := operand.Spec.Type.Name
		null := operand.Is(0) && (!operand.Spec.Nullable || operand.Spec.Length >= 0) && handle != "cl_platform_id"
		switch {
		case operand.Object != nil:
			model.Remember[unsetUses](c).sawSet(op, operand)
		case op.Faulty, c.Reported(lostHandleID, lostByValue{handle}):
		case null || model.IsUndefined(operand.Expr):
			model.Remember[unsetUses](c).add(unsetUse{op, operand, spelled(operand, "the "+nounOf(handle)), operand.Symbol()})
		}
	}
}

func noteBoundHandle(c *model.Context, _ *model.Object, b *model.Binding) {
	switch t := b.Pointer.Type; {
	case b.Object != nil:
		model.Remember[unsetUses](c).sawSet(b.Op, b.Pointer)
	case !b.Loaded || !model.IsUndefined(b.Value.Expr) || t == nil || t.Elem == nil || t.Elem.Kind != ir.Handle:
	case !c.Reported(lostHandleID, lostByValue{t.Elem.Handle}):
		model.Remember[unsetUses](c).add(unsetUse{b.Op, b.Pointer, named(b.Name(), "the "+nounOf(t.Elem.Handle)), b.Value.Symbol()})
	}
}

func reportUnsetUses(c *model.Context) {
	all := model.Remember[unsetUses](c)
	for _, use := range all.uses {
		reportUnset(c, use, all.set[keyOf(use.op, use.operand)])
	}
}

// unsetUses are held back to the end, when it is known whether other paths set the handle.
type unsetUses struct {
	uses []unsetUse
	set  map[useKey]bool
}

type unsetUse struct {
	op      *model.Op
	operand *model.Operand
	name    string
	garbage *sym.Symbol // nil for NULL
}

// A useKey is one argument of a call, as one caller reaches it.
type useKey struct {
	call, caller source.Span
	param        string
}

func keyOf(op *model.Op, operand *model.Operand) useKey {
	key := useKey{call: op.Span(), param: operand.Param}
	if op.Site.Caller != nil {
		key.caller = op.Site.Caller.Span
	}
	return key
}

func (u *unsetUses) sawSet(op *model.Op, operand *model.Operand) {
	if u.set == nil {
		u.set = map[useKey]bool{}
	}
	// One item of a list says nothing of the others.
	if !slices.ContainsFunc(op.Arg(operand.Param).Items, func(item model.Operand) bool { return item.Object == nil }) {
		u.set[keyOf(op, operand)] = true
	}
}

func (u *unsetUses) add(use unsetUse) {
	same := func(other unsetUse) bool {
		return keyOf(other.op, other.operand) == keyOf(use.op, use.operand) && other.op.Site.Failing == use.op.Site.Failing
	}
	if !slices.ContainsFunc(u.uses, same) {
		u.uses = append(u.uses, use)
	}
}

// nullHandle is the cause of all uses of one NULL variable in a file.
type nullHandle struct{ file, name string }

func reportUnset(c *model.Context, use unsetUse, setElsewhere bool) {
	op, where := use.op, ""
	releases := op.Func.Ownership == clapi.Releases
	f := finding.Finding{Severity: finding.Error}
	if setElsewhere {
		// The path without the handle is mostly one on which set-up has failed, or a loop ended early.
		f.Severity, where = finding.Note, "on some paths "
	}
	if use.garbage != nil {
		if setElsewhere && releases && !strings.ContainsAny(use.name, "[*") {
			f.Severity = finding.Warning
		}
		f.Message = fmt.Sprintf("%s is passed to %s, but %sit was never set", use.name, op.Display(), where)
		c.ReportAt(op.Site, f, use.garbage, op.Span())
		return
	}
	f.Message = fmt.Sprintf("%s%s is NULL when it is passed to %s", where, use.name, op.Display())
	if isNullLiteral(use.operand.Text) {
		f.Message = fmt.Sprintf("%s is given NULL for its %s", op.Display(), nounOf(use.operand.Spec.Type.Name))
	}
	if releases {
		f.Severity, f.Help = min(f.Severity, finding.Warning), "release it only if it is not NULL"
	}
	if op.Site.Failing {
		f.Severity = finding.Note
	}
	c.ReportAt(op.Site, f, nullHandle{op.Span().File, use.name}, op.Span())
}

func isNullLiteral(text string) bool {
	return text == "NULL" || text == "nullptr" || text == "nil" || text == "0"
}

// nounOf returns the word for a handle type.
func nounOf(handle string) string { return model.KindOf(handle).String() }
