package model

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// DeviceType returns the type that was asked for when a device was listed or a context was made, or 0.
func (o *Object) DeviceType() int64 {
	op := o.Made
	if o.Listed != nil {
		op = o.Listed.Op
	}
	if op == nil {
		return 0
	}
	if context := op.Object("context"); o.Kind == Device && context != nil && context.Made != nil {
		op = context.Made
	}
	deviceType, _ := op.Value("device_type").Const()
	return deviceType
}

// IsOtherDevice reports whether two devices certainly differ: they are two entries of one list, or of two types.
func (o *Object) IsOtherDevice(other *Object) bool {
	if o == other || o.Listed == nil || other.Listed == nil {
		return false
	}
	isOneType := func(t int64) bool {
		return t == clapi.CL_DEVICE_TYPE_CPU || t == clapi.CL_DEVICE_TYPE_GPU || t == clapi.CL_DEVICE_TYPE_ACCELERATOR
	}
	a, b := o.DeviceType(), other.DeviceType()
	return o.Listed.Available.Equal(other.Listed.Available) || a != b && isOneType(a) && isOneType(b)
}

// IsAccelerator reports whether a device was listed as an accelerator, or the path has tested that it is one.
func (c *Context) IsAccelerator(device *Object) bool {
	const accelerator = clapi.CL_DEVICE_TYPE_ACCELERATOR
	if device.DeviceType() == accelerator {
		return true
	}
	answer := c.path.answers[question{of: device, what: "CL_DEVICE_TYPE", about: int64(device.Symbol.ID)}]
	return answer != nil && slices.ContainsFunc(c.Facts().Conditions(), func(condition sym.Expr) bool {
		holdsFor := func(deviceType int64) bool {
			n, ok := sym.Assignment{answer: deviceType}.Eval(condition)
			return !ok || n != 0
		}
		return holdsFor(accelerator) && !holdsFor(clapi.CL_DEVICE_TYPE_CPU) && !holdsFor(clapi.CL_DEVICE_TYPE_GPU)
	})
}
