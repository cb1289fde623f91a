package api

import (
	"slices"

	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// coreProperties holds, by the type of a list, the names that it can have among the numbers of the core API.
var coreProperties = map[string][]int64{
	"cl_context_properties": {clapi.CL_CONTEXT_PLATFORM, clapi.CL_CONTEXT_INTEROP_USER_SYNC},
	"cl_queue_properties":   {clapi.CL_QUEUE_PROPERTIES, clapi.CL_QUEUE_SIZE, clapi.CL_QUEUE_PRIORITY_KHR, clapi.CL_QUEUE_THROTTLE_KHR},
	"cl_sampler_properties": {
		clapi.CL_SAMPLER_NORMALIZED_COORDS, clapi.CL_SAMPLER_ADDRESSING_MODE, clapi.CL_SAMPLER_FILTER_MODE,
		clapi.CL_SAMPLER_MIP_FILTER_MODE, clapi.CL_SAMPLER_LOD_MIN, clapi.CL_SAMPLER_LOD_MAX,
	},
}

// firstExtensionName is where the numbers of the core API end.
const firstExtensionName = 0x2000

// checkProperty applies invalid-argument to one pair of a list that is well formed.
func checkProperty(c *model.Context, op *model.Op, arg *model.Operand, list propertyList, p property) {
	name, _ := p.key.Const()
	if core, ok := coreProperties[arg.Spec.Type.Name]; ok && name < firstExtensionName && !slices.Contains(core, name) {
		reject(c, op, "the names of queries, and the properties of other objects, do not go here",
			"the property list %s has %s, which is no property of %s", spelled(arg), describeKey(c, p.key), op.Display())
		return
	}
	n, known := c.Number(p.value.Expr)
	switch name {
	case clapi.CL_CONTEXT_PLATFORM:
		if model.IsUndefined(p.value.Expr) {
			rejectOmission(c, op, "fill the list after clGetPlatformIDs", "the value of CL_CONTEXT_PLATFORM in %s is never set", spelled(arg))
		}
	case clapi.CL_CONTEXT_INTEROP_USER_SYNC, clapi.CL_SAMPLER_NORMALIZED_COORDS:
		if known && n != clapi.CL_FALSE && n != clapi.CL_TRUE {
			reject(c, op, "give CL_TRUE or CL_FALSE", "%s is given the value %d", describeKey(c, p.key), n)
		}
	case clapi.CL_QUEUE_PROPERTIES:
		if known {
			checkQueueFlags(c, op, n)
		}
	case clapi.CL_QUEUE_SIZE:
		if flags, ok := queueFlags(c, list); ok && flags&onDevice == 0 && !p.value.Is(0) {
			reject(c, op, "leave it out", "CL_QUEUE_SIZE is given for a queue on the host, but only one on the device has a size")
		}
	case clapi.CL_QUEUE_PRIORITY_KHR, clapi.CL_QUEUE_THROTTLE_KHR:
		if flags, _ := queueFlags(c, list); flags&onDevice != 0 {
			reject(c, op, "leave it out", "%s is given for a queue on the device, which takes no hints", describeKey(c, p.key))
		} else if known && clapi.NameOf("cl_queue_priority_khr", n) == "" { // the two hints have the same three values
			reject(c, op, "give its HIGH, MED or LOW constant", "%s is given the value %d", describeKey(c, p.key), n)
		}
	}
}

func queueFlags(c *model.Context, list propertyList) (flags int64, known bool) {
	if given, ok := list.find(clapi.CL_QUEUE_PROPERTIES); ok {
		return c.Number(given.Expr)
	}
	return 0, list.end == terminated
}
