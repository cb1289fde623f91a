package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var hostPtrAlias = &model.Rule{
	Doc: rule.Doc{
		ID:      "host-ptr-alias",
		Level:   finding.Warning,
		Summary: "buffers over overlapping host memory are used together",
		What: "Two CL_MEM_USE_HOST_PTR objects cover the same host bytes, and one command, or two that nothing waited between, use both " +
			"and may write one. Sub-buffers of one buffer, and objects over separate parts of an array, are left alone.",
		Why:      "The device may keep its own copy of each object, so a write through one is not seen through the other. The result is undefined.",
		Spec:     "API 5.2",
		Language: rule.C,
		Bad: `cl_int in_place(cl_context context, cl_command_queue queue, cl_kernel kernel, float *data, size_t n) {
    cl_int err, err2;
    cl_mem in = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, n * sizeof *data, data, &err);
    cl_mem out = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, n * sizeof *data, data, &err2);
    err |= err2 | clSetKernelArg(kernel, 0, sizeof in, &in) | clSetKernelArg(kernel, 1, sizeof out, &out);
    err |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    return err;
}`,
		Good: `cl_int in_place(cl_context context, cl_command_queue queue, cl_kernel kernel, float *data, size_t n) {
    cl_int err;
    cl_mem both = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, n * sizeof *data, data, &err);
    err |= clSetKernelArg(kernel, 0, sizeof both, &both) | clSetKernelArg(kernel, 1, sizeof both, &both);
    err |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    clReleaseMemObject(both);
    return err;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Command: checkAliasedObjects,
}

func checkAliasedObjects(c *model.Context, command *model.Command) {
	for i, use := range command.Memory {
		if use.Object.HostBlock == nil {
			continue
		}
		checkAliases(c, use, command, command.Memory[:i])
		for earlier := range c.Pending() {
			others := earlier.Memory
			if command.Follows(earlier) {
				// A released object has handed the memory back by the time this command starts.
				others = slices.DeleteFunc(slices.Clone(others), func(other model.MemoryUse) bool { return c.State(other.Object).Released != nil })
			}
			checkAliases(c, use, earlier, others)
		}
	}
}

func checkAliases(c *model.Context, use model.MemoryUse, user *model.Command, others []model.MemoryUse) {
	mayWrite := func(use model.MemoryUse) bool {
		return use.MayWrite && (use.Binding == nil || !use.Object.Has(clapi.CL_MEM_READ_ONLY))
	}
	for _, other := range others {
		a, b := other.Object, use.Object
		if a.HostBlock != b.HostBlock || a.Root() == b.Root() || !mayWrite(use) && !mayWrite(other) || !c.Overlap(a.HostRange(), b.HostRange()) {
			continue
		}
		c.Report(finding.Finding{
			Message: fmt.Sprintf("%s and %s are used together, but both lie over the same bytes of %s", a.Name(), b.Name(), hostName(a)),
			Created: b.Created(),
			Notes:   []finding.Step{c.CreatedNote(a), c.CreatedNote(b), model.Note(user.Op.Span(), "%s is in use from here", a.Name())},
			Help:    "use one buffer, or sub-buffers of one",
		}, a.Created(), b.Created())
	}
}
