package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

var contextMismatch = &model.Rule{
	Doc: rule.Doc{
		ID:      "context-mismatch",
		Level:   finding.Error,
		Summary: "objects of different contexts meet in one call",
		What: "A queue, kernel, memory object, sampler, program or event is used with one from another context, or a " +
			"device with a context that was made without it. Two contexts differ even if they hold the same devices.",
		Why:      "Contexts share nothing. The call fails with CL_INVALID_CONTEXT, or the kernel gets an address that means nothing to it.",
		Spec:     "API 5.10",
		Language: rule.C,
		Bad: `int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    int data[4] = {0};
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) exit(1);
    cl_context first = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_context second = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    if (!first || !second) exit(1);
    cl_command_queue queue = clCreateCommandQueue(first, device, 0, NULL);
    cl_mem table = clCreateBuffer(second, CL_MEM_READ_ONLY, sizeof data, NULL, NULL);
    if (!queue || !table) exit(1);
    exit(clEnqueueWriteBuffer(queue, table, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL) ? 1 : 0);
}`,
		Good: `int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    int data[4] = {0};
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) exit(1);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    if (!context) exit(1);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem table = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof data, NULL, NULL);
    if (!queue || !table) exit(1);
    if (clEnqueueWriteBuffer(queue, table, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL)) exit(1);
    exit(0);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Call:  checkOperandContexts,
	Bound: checkArgumentContext,
}

func checkOperandContexts(c *model.Context, op *model.Op) {
	var first *model.Object
	for operand := range handles(op) {
		switch o := operand.Object; {
		case o == nil:
		case first == nil && madeContext(o) != nil:
			first = o
		case first != nil && o.Kind == model.Device:
			checkDevice(c, op, madeContext(first), o)
		case first != nil:
			checkContexts(c, op, first, o)
		}
	}
}

func checkArgumentContext(c *model.Context, kernel *model.Object, b *model.Binding) {
	if b.Object != nil {
		checkContexts(c, b.Op, kernel, b.Object)
	}
}

// madeContext returns an object's context if the program was seen to make that.
func madeContext(o *model.Object) *model.Object {
	if home := o.Home(); home != nil && home.Made != nil {
		return home
	}
	return nil
}

func checkContexts(c *model.Context, op *model.Op, a, b *model.Object) {
	homeA, homeB := madeContext(a), madeContext(b)
	if homeA == nil || homeB == nil || homeA == homeB || c.State(a).Released != nil || c.State(b).Released != nil {
		return
	}
	places := []source.Span{homeA.Created(), homeB.Created()}
	slices.SortFunc(places, source.Compare)
	c.Reject(op, finding.Finding{
		Message: fmt.Sprintf("%s and %s belong to different contexts", described(a), described(b)),
		Created: b.Created(),
		Notes: slices.Concat(
			[]finding.Step{c.CreatedNote(a), c.CreatedNote(b)},
			story(c, homeA.Made, "the context of %s is created here", a.Name()),
			story(c, homeB.Made, "the context of %s is created here", b.Name())),
		Help: "create both in one context",
	}, [2]source.Span(places))
}

// checkDevice reports a device that is another entry of the list that gave all the context's devices.
func checkDevice(c *model.Context, op *model.Op, context, device *model.Object) {
	mayBeIt := func(own *model.Object) bool {
		return own == device || own.Listed == nil || !own.Listed.Available.Equal(device.Listed.Available)
	}
	if device.Listed == nil || context.Devices == nil || slices.ContainsFunc(context.Devices, mayBeIt) {
		return
	}
	c.Reject(op, finding.Finding{
		Message: fmt.Sprintf("%s is not one of the devices of %s", described(device), described(context)),
		Created: context.Created(),
		Notes:   []finding.Step{c.CreatedNote(context)},
		Help:    "create the context with this device too",
	}, context.Created())
}
