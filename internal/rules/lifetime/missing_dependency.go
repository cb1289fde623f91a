package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

var missingDependency = &model.Rule{
	Doc: rule.Doc{
		ID:      "missing-dependency",
		Level:   finding.Warning,
		Summary: "two commands touch one object, one of them writing, and nothing orders them",
		What: "Commands on an out-of-order queue, or on two queues, use the same bytes of a memory object, one of them writes, and " +
			"no event, barrier or host wait puts one before the other. Commands on one in-order queue need nothing.",
		Why:      "They may run in either order, or at once. Many drivers happen to keep the order, so the race shows on few devices.",
		Spec:     "API 5.14",
		Language: rule.C,
		Bad: `cl_int relay(cl_context context, cl_device_id device, cl_mem a, cl_mem b, cl_mem c, size_t bytes) {
    cl_int err;
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &err);
    if (err != CL_SUCCESS) return err;
    err = clEnqueueCopyBuffer(queue, a, b, 0, 0, bytes, 0, NULL, NULL);
    err |= clEnqueueCopyBuffer(queue, b, c, 0, 0, bytes, 0, NULL, NULL);
    err |= clFinish(queue);
    clReleaseCommandQueue(queue);
    return err;
}`,
		Good: `cl_int relay(cl_context context, cl_device_id device, cl_mem a, cl_mem b, cl_mem c, size_t bytes) {
    cl_int err;
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &err);
    if (err != CL_SUCCESS) return err;
    err = clEnqueueCopyBuffer(queue, a, b, 0, 0, bytes, 0, NULL, NULL);
    err |= clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
    err |= clEnqueueCopyBuffer(queue, b, c, 0, 0, bytes, 0, NULL, NULL);
    err |= clFinish(queue);
    clReleaseCommandQueue(queue);
    return err;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Command:            checkOrder,
}

func checkOrder(c *model.Context, command *model.Command) {
	if command.Op.Faulty {
		return
	}
	for earlier := range c.Pending() {
		// With a user event, the host itself can put the earlier command last.
		if command.Follows(earlier) || isHeldBack(c, earlier) {
			continue
		}
		checkUnordered(c, command, earlier)
	}
}

func checkUnordered(c *model.Context, command, earlier *model.Command) {
	for _, use := range command.Memory {
		for _, other := range earlier.Memory {
			if races(c, command, use, earlier, other) {
				reportRace(c, command, use, earlier, other)
			}
		}
	}
}

// effect returns what a command is certain to do to an object. A map reads it, and the unmap of a mapping for writing writes it.
func effect(command *model.Command, use model.MemoryUse) (reads, writes bool) {
	if command.IsMap() {
		return true, false
	}
	if command.Ends != nil {
		return false, command.Ends.Has(clapi.MapsToWrite)
	}
	return use.Reads, use.Writes
}

func races(c *model.Context, a *model.Command, useA model.MemoryUse, b *model.Command, useB model.MemoryUse) bool {
	readsA, writesA := effect(a, useA)
	readsB, writesB := effect(b, useB)
	if conflict := writesA && (readsB || writesB) || writesB && readsA; !conflict || !meet(c, useA.Object, useB.Object) {
		return false
	}
	if useA.Linear && useB.Linear {
		return c.Overlap(useA.InRoot(), useB.InRoot())
	}
	if meetAtStart(useA, b.Launch, useB) || meetAtStart(useB, a.Launch, useA) {
		return true
	}
	return takesAll(a, useA) && takesAll(b, useB) && !shareOut(a.Launch, useA, b.Launch, useB)
}

// meetAtStart reports whether a transfer covers the start of a buffer, and nothing can send a launch to another part.
func meetAtStart(transfer model.MemoryUse, l *model.Launch, use model.MemoryUse) bool {
	if l == nil || l.Offset != nil || !transfer.Linear || !transfer.Offset.Is(0) || transfer.Object != use.Object {
		return false
	}
	return !slices.ContainsFunc(l.Args, func(arg launch.Arg) bool { return arg.Kind != launch.Buffer && arg.Kind != launch.Real })
}

// shareOut reports whether two launches of one kernel seem to work on a part each, as those with different arguments usually do.
func shareOut(a *model.Launch, useA model.MemoryUse, b *model.Launch, useB model.MemoryUse) bool {
	if a == nil || b == nil || a.Object.KernelName != b.Object.KernelName || useA.Binding.Index != useB.Binding.Index {
		return false
	}
	return !useA.ReadsFirst() || !slices.EqualFunc(a.Args, b.Args, sameArg)
}

func sameArg(a, b launch.Arg) bool {
	known := a.Kind != launch.UnknownArg && a.Kind != launch.Bytes
	return known && a.Kind == b.Kind && a.Object == b.Object && a.Value.Equal(b.Value) && a.Real == b.Real
}

func reportRace(c *model.Context, command *model.Command, use model.MemoryUse, earlier *model.Command, other model.MemoryUse) {
	verb := func(command *model.Command, use model.MemoryUse) string {
		if _, writes := effect(command, use); writes {
			return "write"
		}
		return "read"
	}
	where := "on the out-of-order queue"
	if command.Queue != earlier.Queue {
		where = "on " + earlier.Queue.Name()
	}
	c.Report(finding.Finding{
		Message: fmt.Sprintf("%s %ss %s, and nothing orders it after the %s by %s %s",
			doer(command), verb(command, use), use.Object.Name(), verb(earlier, other), doer(earlier), where),
		Created: use.Object.Created(),
		Notes:   append(story(c, earlier.Op, "that %s is enqueued here", verb(earlier, other)), c.CreatedNote(earlier.Queue)),
		Help:    "put the earlier command's event in this one's wait list",
	}, c.Site().Span)
}

// meet reports whether two memory objects certainly share bytes.
func meet(c *model.Context, a, b *model.Object) bool {
	if a.Root() != b.Root() {
		return false
	}
	return a == b || a.Parent == nil || b.Parent == nil || a.Kind == model.Buffer && b.Kind == model.Buffer &&
		c.Overlap(model.Range{Offset: a.Origin, Size: a.Size.Expr}, model.Range{Offset: b.Origin, Size: b.Size.Expr})
}
