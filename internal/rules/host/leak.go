package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/source"
)

var leak = &model.Rule{
	Doc: rule.Doc{
		ID:      "leak",
		Level:   finding.Warning,
		Summary: "the last copy of an owned handle dies in code that can run again",
		What: "The last copy of a handle, an event's included, goes out of scope before the program has released it. " +
			"It is a warning in a loop, in a function that is called more than once, and in a function that other code may call. " +
			"It is a note where the code runs once, or on a path that is failing. Handles that a finalizer releases are left alone.",
		Why:      "The driver keeps the object, and its device memory, until the process ends. Repeated, that ends in CL_OUT_OF_RESOURCES.",
		Spec:     "5.5.1",
		Language: rule.C,
		Bad: `#include <CL/cl.h>

cl_int upload(cl_command_queue queue, cl_mem table, const float *data, size_t bytes) {
    cl_event done;
    cl_int err = clEnqueueWriteBuffer(queue, table, CL_FALSE, 0, bytes, data, 0, NULL, &done);
    if (err != CL_SUCCESS) return err;
    return clWaitForEvents(1, &done);
}
`,
		Good: `#include <CL/cl.h>

cl_int upload(cl_command_queue queue, cl_mem table, const float *data, size_t bytes) {
    cl_event done;
    cl_int err = clEnqueueWriteBuffer(queue, table, CL_FALSE, 0, bytes, data, 0, NULL, &done);
    if (err != CL_SUCCESS) return err;
    err = clWaitForEvents(1, &done);
    clReleaseEvent(done);
    return err;
}
`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Lost: func(c *model.Context, loss model.Loss) {
		o := c.Object(loss.Symbol.Expr())
		if o == nil || isLostHandle(c, o, loss) || c.Reported(lostHandleID, o.Created()) {
			return
		}
		f := finding.Finding{
			Created: o.Created(),
			Message: fmt.Sprintf("%s is never released", described(o)),
			Notes:   []finding.Step{model.Note(c.Site().Span, "its last handle is lost here")},
			Help:    "call " + releaser(o),
		}
		if retains := c.State(o).Refs - 1; retains > 0 {
			f.Message = fmt.Sprintf("%s is retained, and never released as often", described(o))
		}
		if c.Site().Failing || loss.Ending && !o.Made.Site.InLoop || !repeats(c, o) {
			f.Severity = finding.Note
		}
		c.ReportAt(o.Made.Site, f, o.Created())
	},
}

// leakCalls holds, for each place that makes a leaked object, the calls that first led there.
type leakCalls map[source.Span][]finding.Step

// repeats reports whether the code that loses an object can run again.
func repeats(c *model.Context, o *model.Object) bool {
	site := o.Made.Site
	if !site.FromMain || c.Site().InLoop {
		return true
	}
	seen := model.Remember[leakCalls](c)
	if *seen == nil {
		*seen = leakCalls{}
	}
	calls := model.Callers(c.Site())
	first, ok := (*seen)[o.Created()]
	if !ok && len(calls) > 0 {
		(*seen)[o.Created()] = calls
	}
	return ok && len(calls) > 0 && first[0].Message == calls[0].Message && !slices.Equal(first, calls)
}

func releaser(o *model.Object) string {
	switch o.Kind {
	case model.SVM:
		return "clSVMFree"
	case model.Queue:
		return "clReleaseCommandQueue"
	case model.Memory, model.Buffer, model.Image, model.Pipe:
		return "clReleaseMemObject"
	}
	noun := o.Kind.String()
	return "clRelease" + strings.ToUpper(noun[:1]) + noun[1:]
}
