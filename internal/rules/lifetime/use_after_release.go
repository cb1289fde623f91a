package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var useAfterRelease = &model.Rule{
	Doc: rule.Doc{
		ID:      "use-after-release",
		Level:   finding.Error,
		Summary: "a handle is used or released after its last reference went",
		What: "A handle is used, or released again, after the program's releases have matched its creation and its retains; " +
			"a kernel's argument is released between clSetKernelArg and the launch; or a handle from a query, which comes with no " +
			"reference, is released. Releasing an object that commands or other objects still use is legal, and so is releasing a root device. " +
			"For a handle that came from outside the function, which may have more references, it is a warning.",
		Why:      "The driver may have freed the object, or given its address to another one. A kernel does not retain its arguments.",
		Spec:     "API 5.5.1, 5.9.2",
		Language: rule.C,
		Bad: `cl_int run(cl_context context, cl_command_queue queue, cl_kernel kernel, size_t n) {
    cl_int err;
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, &err);
    if (err != CL_SUCCESS) return err;
    err = clSetKernelArg(kernel, 0, sizeof scratch, &scratch);
    clReleaseMemObject(scratch);
    err |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    return err;
}`,
		Good: `cl_int run(cl_context context, cl_command_queue queue, cl_kernel kernel, size_t n) {
    cl_int err;
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, &err);
    if (err != CL_SUCCESS) return err;
    err = clSetKernelArg(kernel, 0, sizeof scratch, &scratch);
    err |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    clReleaseMemObject(scratch);
    return err;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Call:   checkOperandsHeld,
	Bound:  checkArgumentHeld,
	Launch: checkLaunchArgumentsHeld,
	Access: checkSVMHeld,
}

func checkOperandsHeld(c *model.Context, op *model.Op) {
	releases := op.Func.Ownership == clapi.Releases || op.Name == "clSVMFree"
	for operand := range handles(op) {
		switch o := operand.Object; {
		case o == nil || c.State(o).Released == nil && !c.State(o).Borrowed:
		case !releases || op.Name == "clSVMFree" && o.Kind != model.SVM:
			// After a failure, the program may be going on where it meant to stop.
			reportReleased(c, o, []finding.Step{{Assumed: c.Omission()}}, "%s is passed to %s after it was released", described(o), op.Display())
		case c.State(o).Borrowed:
			checkBorrowed(c, o)
		case !c.State(o).Collected:
			if f, ok := afterRelease(c, o, nil, fmt.Sprintf("%s is released again after its last reference went", described(o))); ok {
				c.ReportSecondRelease(c.State(o).Released, f, releaseOf(c, o))
			}
		}
	}
}

func checkArgumentHeld(c *model.Context, _ *model.Object, b *model.Binding) {
	if o := b.Object; o != nil && c.State(o).Released != nil {
		reportReleased(c, o, nil, "%s is set as a kernel argument after it was released", described(o))
	}
}

func checkLaunchArgumentsHeld(c *model.Context, l *model.Launch) {
	for i, b := range c.State(l.Object).Args {
		if b != nil && b.Object != nil && c.State(b.Object).Released != nil {
			set := story(c, b.Op, "set as argument %d here; a kernel does not retain its arguments", i)
			reportReleased(c, b.Object, set, "%s is launched after its argument %d, %s, was released", doer(l.Command), i, b.Object.Name())
		}
	}
}

func checkSVMHeld(c *model.Context, access *model.Access) {
	if o := c.Object(access.Block.Base.Expr()); o != nil && !access.HandedOn {
		reportReleased(c, o, nil, "%s is %s after clSVMFree", accessed(access), participle(access))
	}
}

// reportReleased reports a use of an object if it was released. All uses after one release are one finding.
func reportReleased(c *model.Context, o *model.Object, notes []finding.Step, format string, args ...any) {
	if f, ok := afterRelease(c, o, notes, fmt.Sprintf(format, args...)); ok {
		c.Report(f, releaseOf(c, o), c.Site().Span)
	}
}

// releaseOf returns the cause of the findings about an object that was released.
func releaseOf(c *model.Context, o *model.Object) [2]source.Span {
	return [2]source.Span{o.Created(), c.State(o).Released.Span()}
}

// afterRelease returns the finding for a use of an object, if it was released.
func afterRelease(c *model.Context, o *model.Object, notes []finding.Step, message string) (f finding.Finding, ok bool) {
	state := c.State(o)
	if state.Released == nil || state.Failed {
		return f, false
	}
	f = finding.Finding{
		Message: message,
		Created: o.Created(),
		Notes:   slices.Concat([]finding.Step{c.CreatedNote(o)}, notes, story(c, state.Released, "its last reference is released here")),
		Help:    "release it once, after its last use, or retain it for each owner",
	}
	if o.Made == nil {
		f.Assumptions = evidence.Assume(evidence.Caller, state.Released.Span(), "the caller holds no other reference to %s", o.Name())
	}
	return f, true
}

func checkBorrowed(c *model.Context, o *model.Object) {
	if state := c.State(o); o.Counted() && state.Refs == 0 && !state.Escaped && !state.Collected && len(lostLike(c, o)) == 0 {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("%s is released, but it came from a query, which gives no reference", described(o)),
			Help:    "drop the release, or retain it after the query",
		})
	}
}
