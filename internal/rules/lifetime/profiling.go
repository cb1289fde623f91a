package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/spell"
)

var profiling = &model.Rule{
	Doc: rule.Doc{
		ID:      "profiling",
		Level:   finding.Error,
		Summary: "profiling times are read from an event that has none",
		What: "clGetEventProfilingInfo gets an event whose queue lacks CL_QUEUE_PROFILING_ENABLE, whose command nothing has waited for, " +
			"or a user event. Any wait that covers the command will do.",
		Why:      "The call fails with CL_PROFILING_INFO_NOT_AVAILABLE and leaves the variable as it was, so the program prints made-up times.",
		Spec:     "API 5.15",
		Language: rule.C,
		Bad: `cl_int ended(cl_command_queue queue, cl_kernel kernel, size_t n, cl_ulong *end) {
    cl_event done;
    cl_int err = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, &done);
    if (err != CL_SUCCESS) return err;
    err = clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL);
    clReleaseEvent(done);
    return err;
}`,
		Good: `cl_int ended(cl_command_queue queue, cl_kernel kernel, size_t n, cl_ulong *end) {
    cl_event done;
    cl_int err = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, &done);
    if (err != CL_SUCCESS) return err;
    err = clWaitForEvents(1, &done);
    err |= clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL);
    clReleaseEvent(done);
    return err;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Call:               checkProfilingQuery,
}

func checkProfilingQuery(c *model.Context, op *model.Op) {
	if op.Name != "clGetEventProfilingInfo" {
		return
	}
	event := op.Object("event")
	if event == nil || event.Command == nil || c.State(event).Released != nil {
		return
	}
	f := finding.Finding{Created: event.Created()}
	cause := event.Created()
	switch command, queue := event.Command, event.Command.Queue; {
	case command.IsUserEvent():
		f.Message = fmt.Sprintf("times are read from %s, but a user event has none", event.Name())
	case queue != nil && queue.FlagsKnown && !queue.Has(clapi.CL_QUEUE_PROFILING_ENABLE) && !c.State(queue).Unsure:
		f.Message = fmt.Sprintf("times are read from %s, but %s was created without profiling", event.Name(), described(queue))
		f.Notes, cause = story(c, queue.Made, "the queue is created here"), queue.Created()
		f.Assumptions = queue.FlagsAssumed
		f.Help, f.Fixes = "create the queue with CL_QUEUE_PROFILING_ENABLE", enableProfiling(c, queue)
	case c.IsPending(command):
		f.Message = fmt.Sprintf("times are read from %s before anything has waited for its command", event.Name())
		f.Help = "wait for the event, or finish the queue, first"
	default:
		return
	}
	f.Notes = append(f.Notes, c.CreatedNote(event))
	c.Report(f, cause, op.Span())
}

func enableProfiling(c *model.Context, queue *model.Object) []finding.Fix {
	flags, text := queue.Made.Role(clapi.Flags), spell.Constants(c.Files(), queue.Made, "CL_QUEUE_PROFILING_ENABLE")
	if flags == nil || !flags.Editable || flags.Text != "0" || text == "" {
		return nil
	}
	edit := finding.Edit{Span: flags.Span, Text: text}
	return []finding.Fix{{Title: "Enable profiling on the queue", Certain: true, Edits: []finding.Edit{edit}}}
}
