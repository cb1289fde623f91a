package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

const lostHandleID = "lost-handle"

var lostHandle = &model.Rule{
	Doc: rule.Doc{
		ID:      lostHandleID,
		Level:   finding.Warning,
		Summary: "an owned handle is overwritten, or created into a by-value parameter",
		What: "The only copy of a handle that the program has yet to release is overwritten, or a function stores a new " +
			"handle in its own copy of a parameter, where its caller cannot see it. Events count: each enqueue that is given " +
			"an event pointer makes a new one. Handles that a finalizer releases are left alone.",
		Why:      "The object can never be released, and a caller that expected the handle goes on without it.",
		Spec:     "API 5.11.1",
		Language: rule.C,
		Bad: `cl_int make(cl_context context, size_t bytes, cl_mem result) {
    cl_int err;
    result = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &err);
    return err;
}`,
		Good: `cl_int make(cl_context context, size_t bytes, cl_mem *result) {
    cl_int err;
    *result = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &err);
    return err;
}`,
		Input:       rule.Source,
		ConfirmedBy: rule.Watch,
	},
	Lost: checkLostHandle,
}

func checkLostHandle(c *model.Context, loss model.Loss) {
	o := c.Object(loss.Symbol.Expr())
	if o == nil || !isLostHandle(c, o, loss) {
		return
	}
	f := finding.Finding{
		Created:     o.Created(),
		Message:     fmt.Sprintf("%s is overwritten while it holds the only handle of an unreleased %s", wording.Named(loss.Holder, o.Name()), o.Kind),
		Notes:       story(c, o.Made, "the %s is created here", o.Kind),
		Help:        "release it first",
		Assumptions: c.Omission(),
	}
	if loss.Cause == model.Overwritten {
		if c.Site().Span == o.Created() {
			f.Message = fmt.Sprintf("each time this runs, %s is overwritten while it holds the only handle of the previous %s", wording.Named(loss.Holder, o.Name()), o.Kind)
		}
		c.Report(f, o.Created(), c.Site().Span)
		return
	}
	f.Message = fmt.Sprintf("the new %s is stored only in %s, a copy that the caller never sees", o.Kind, wording.Named(loss.Holder, "a parameter"))
	f.Notes, f.Help = nil, "pass a pointer to the caller's variable, or return the handle"
	c.ReportAt(o.Made.Site, f, o.Created())
	c.Blame(lostByValue{o.Kind.Handle()})
}

// lostByValue is the cause of a caller's handle of this type staying unset.
type lostByValue struct{ handle string }

func isLostHandle(c *model.Context, o *model.Object, loss model.Loss) bool {
	return loss.Cause == model.Overwritten || loss.ByValue && during(o.Made, c.Site())
}

// during reports whether a call was made while the function at a site was running.
func during(op *model.Op, at *model.Site) bool {
	for site := op.Site; site != nil; site = site.Caller {
		if site.Function == at.Function && (site.Caller == nil) == (at.Caller == nil) && (at.Caller == nil || site.Caller.Span == at.Caller.Span) {
			return true
		}
	}
	return false
}
