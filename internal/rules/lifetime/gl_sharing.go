package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

const glSharingID = "gl-sharing"

var glSharing = &model.Rule{
	Doc: rule.Doc{
		ID:      glSharingID,
		Level:   finding.Error,
		Summary: "a GL object is used while it is not acquired, or is acquired or released twice",
		What: "A launch, transfer or map uses a memory object that was made from an OpenGL object, before clEnqueueAcquireGLObjects or after " +
			"clEnqueueReleaseGLObjects; or the object is acquired while it is acquired, or released while it is not. " +
			"Setting it as an argument or querying it needs no acquire, and one acquire serves all queues of the context. " +
			"cl_khr_gl_event spares glFinish and clFinish, but not the acquire. " +
			"Where one function makes the object and a frame callback uses it, it is a warning if the program acquires nothing anywhere.",
		Why:      "The result is undefined. Some drivers share the memory and seem to work, while others copy it only at the acquire and the release.",
		Spec:     "API 5.5, cl_khr_gl_sharing",
		Language: rule.C,
		Bad: `cl_int clear(cl_command_queue queue, cl_mem vertices, size_t bytes) {
    float zero = 0;
    cl_int err = clEnqueueAcquireGLObjects(queue, 1, &vertices, 0, NULL, NULL);
    err |= clEnqueueReleaseGLObjects(queue, 1, &vertices, 0, NULL, NULL);
    err |= clEnqueueFillBuffer(queue, vertices, &zero, sizeof zero, 0, bytes, 0, NULL, NULL);
    return err | clFinish(queue);
}`,
		Good: `cl_int clear(cl_command_queue queue, cl_mem vertices, size_t bytes) {
    float zero = 0;
    cl_int err = clEnqueueAcquireGLObjects(queue, 1, &vertices, 0, NULL, NULL);
    err |= clEnqueueFillBuffer(queue, vertices, &zero, sizeof zero, 0, bytes, 0, NULL, NULL);
    err |= clEnqueueReleaseGLObjects(queue, 1, &vertices, 0, NULL, NULL);
    return err | clFinish(queue);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Command:            checkGLCommand,
	Created:            noteGLObject,
	Bound:              noteGLArgument,
	Finish:             reportNeverAcquired,
}

func checkGLCommand(c *model.Context, command *model.Command) {
	op := command.Op
	noteFrameUses(c, command)
	for _, use := range command.Memory {
		o := use.Object.Root()
		last := c.Handover(o)
		switch {
		case last == nil || last.Acquired() != op.AcquiresGL() || isIdleArgument(command, use):
		case op.AcquiresGL():
			reportHandover(c, last, described(o)+" is acquired from OpenGL again, with no release in between", "release it with clEnqueueReleaseGLObjects after each use")
			c.Blame(nestedAcquire{o})
		case op.HandsOverGL() && c.Reported(glSharingID, nestedAcquire{o}):
		case !op.HandsOverGL() && last.Op == o.Made:
			reportHandover(c, last, fmt.Sprintf("%s uses %s, which was never acquired from OpenGL", doer(command), described(o)), acquireFirst)
		case !op.HandsOverGL():
			reportHandover(c, last, fmt.Sprintf("%s uses %s after it was released to OpenGL", doer(command), described(o)), acquireFirst)
		case last.Op == o.Made:
			reportHandover(c, last, described(o)+" is released to OpenGL, but was never acquired", acquireFirst)
		default:
			reportHandover(c, last, described(o)+" is released to OpenGL again, with no acquire in between", "release it once for each acquire")
		}
	}
}

// A nestedAcquire explains the release that is one too many.
type nestedAcquire struct{ *model.Object }

const acquireFirst = "put its commands between clEnqueueAcquireGLObjects and clEnqueueReleaseGLObjects"

// isIdleArgument reports whether a kernel is known not to touch an argument.
func isIdleArgument(command *model.Command, use model.MemoryUse) bool {
	return command.Launch != nil && !use.MayWrite && !use.Kernel.MayRead
}

func reportHandover(c *model.Context, last *model.Handover, message, help string) {
	o := last.Object
	f := finding.Finding{Message: message, Created: o.Created(), Notes: []finding.Step{c.CreatedNote(o)}, Help: help}
	if last.Acquired() {
		f.Notes = append(f.Notes, story(c, last.Op, "acquired here")...)
	} else if last.Op != o.Made {
		f.Notes = append(f.Notes, story(c, last.Op, "released here")...)
	}
	// A test of a value that was given up, or of a loop's round, may go with who holds the object.
	if slices.ContainsFunc(c.Facts().Since(last.Facts), func(e sym.Expr) bool { return e.Has(sym.Widened, sym.Round) }) {
		f.Assumptions = evidence.Assume(evidence.Independent, c.Site().Span, "the tests since then do not depend on whether %s is acquired", o.Name())
	}
	c.Report(f, c.Site().Span, last.Op.Span())
}
