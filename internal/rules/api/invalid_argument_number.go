package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// checkNumber applies invalid-argument to a number that is none of its parameter's constants, however it is spelled.
func checkNumber(c *model.Context, op *model.Op, arg *model.Operand) {
	family := arg.Spec.Type.Name
	if _, isAddress := placeOf(c, arg.Expr); isAddress && family == "cl_command_queue_properties" {
		reject(c, op, "a list of properties is for clCreateCommandQueueWithProperties", "%s is an address, but %s takes flags", spelled(arg), op.Display())
	}
	n, ok := c.Number(arg.Expr)
	switch {
	case !ok || misspelled(arg) != nil:
	case family == "cl_device_type":
		checkDeviceType(c, op, n)
	case family == "cl_command_queue_properties" && n&onDevice != 0:
		reject(c, op, "a queue on the device is made with a list of properties", "%s does not take %s", op.Display(), flagNames(family, n&onDevice))
	case family == "cl_command_queue_properties":
		checkQueueFlags(c, op, n)
	case arg.Spec.Role == clapi.InfoName || family == "cl_addressing_mode" || family == "cl_filter_mode":
		checkName(c, op, arg, n)
	}
}

// checkName checks a query or mode against the ranges of numbers that Khronos gives out.
func checkName(c *model.Context, op *model.Op, arg *model.Operand, n int64) {
	family := arg.Spec.Type.Name
	f := finding.Finding{Message: fmt.Sprintf("%s is %d, which is no %s", arg.Param, n, family), Help: "use a constant of " + family, Assumptions: c.Omission()}
	unassigned := 0x1400 <= n && n < 0x2000 || 0x2100 <= n && n < 0x4000 || 0x6000 <= n && n < 0x10000
	switch {
	case n < clapi.CL_PLATFORM_PROFILE:
	case unassigned && arg.Form == ir.Literal: // some vendors take such numbers, and programs give them names
		f.Severity = finding.Warning
	default:
		return
	}
	c.Reject(op, f)
}

func checkDeviceType(c *model.Context, op *model.Op, n int64) {
	const help = "use CL_DEVICE_TYPE_ALL, or join types such as CL_DEVICE_TYPE_GPU with |"
	const types = clapi.CL_DEVICE_TYPE_CUSTOM<<1 - 1
	// Programs take a type out of CL_DEVICE_TYPE_ALL, which leaves all the other bits set.
	fromAll := (n|types)&clapi.CL_DEVICE_TYPE_ALL == clapi.CL_DEVICE_TYPE_ALL
	switch {
	case n == 0:
		reject(c, op, help, "the device type is 0, which selects nothing")
	case n&types == 0 || n&^types != 0 && !fromAll:
		reject(c, op, help, "the device type is %d, which is not made of the types that exist", n)
	}
}

const (
	onDevice = clapi.CL_QUEUE_ON_DEVICE | clapi.CL_QUEUE_ON_DEVICE_DEFAULT
	// unusedQueueFlags lie between the specification's flags and those of vendors.
	unusedQueueFlags = 0xfff0
)

func checkQueueFlags(c *model.Context, op *model.Op, flags int64) {
	switch {
	case flags&unusedQueueFlags != 0:
		reject(c, op, "a queue on the host can have CL_QUEUE_PROFILING_ENABLE and CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
			"the queue's flags are %d, which has bits that are no property of a queue", flags)
	case flags&onDevice == clapi.CL_QUEUE_ON_DEVICE_DEFAULT:
		reject(c, op, "add CL_QUEUE_ON_DEVICE, or drop it", "CL_QUEUE_ON_DEVICE_DEFAULT is given without CL_QUEUE_ON_DEVICE")
	case flags&onDevice != 0 && flags&clapi.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0:
		reject(c, op, "add CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", "CL_QUEUE_ON_DEVICE is given for an in-order queue, but a queue on the device is always out of order")
	}
}
