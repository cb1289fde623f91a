package api

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var nullPlatform = &model.Rule{
	Doc: rule.Doc{
		ID:      "null-platform",
		Level:   finding.Warning,
		Summary: "devices or a context are asked for without a platform",
		What: "clGetDeviceIDs gets a NULL platform, or clCreateContextFromType gets no CL_CONTEXT_PLATFORM property. " +
			"clCreateContext needs none, since its devices name the platform, but must not be given NULL for it. The C++ bindings pick one themselves.",
		Why:      "What happens is up to the implementation. PoCL picks a platform; NVIDIA's loader answers CL_INVALID_PLATFORM.",
		Spec:     "API 4.2, 4.4",
		Language: rule.C,
		Bad: `cl_int first_gpu(cl_device_id *device) {
    return clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 1, device, NULL);
}`,
		Good: `cl_int first_gpu(cl_device_id *device) {
    cl_platform_id platform;
    cl_int err = clGetPlatformIDs(1, &platform, NULL);
    if (err != CL_SUCCESS) return err;
    return clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, device, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	SkipsErrorHandling: true,
	Call:               checkPlatform,
}

func checkPlatform(c *model.Context, op *model.Op) {
	switch {
	case op.Site.Binding != "":
	case op.Name == "clGetDeviceIDs" && op.Value("platform").Is(0):
		c.Reject(op, finding.Finding{
			Message: "devices are asked for with a NULL platform, which some drivers refuse",
			Help:    "pass a platform from clGetPlatformIDs",
		}, op.Span(), op.Site.Function)
	case op.Name == "clCreateContextFromType" && lacksPlatform(c, op.Arg("properties")):
		c.Reject(op, finding.Finding{
			Message: "the context is made from a device type with no platform, which some drivers refuse",
			Help:    "pass the properties {CL_CONTEXT_PLATFORM, platform, 0}",
		}, op.Span(), op.Site.Function)
	case op.Name == "clCreateContext" && !op.Faulty:
		if platform, ok := readProperties(c, op.Arg("properties")).find(clapi.CL_CONTEXT_PLATFORM); ok && platform.Is(0) {
			c.Reject(op, finding.Finding{
				Message: "the value of CL_CONTEXT_PLATFORM is NULL, which some drivers refuse",
				Help:    "store the platform in the list before the call, or pass no list",
			}, op.Span(), op.Site.Function)
		}
	}
}

func lacksPlatform(c *model.Context, arg *model.Operand) bool {
	if arg.Is(0) {
		return true
	}
	list := readProperties(c, arg)
	if platform, ok := list.find(clapi.CL_CONTEXT_PLATFORM); ok {
		return platform.Is(0)
	}
	return list.end == terminated
}
