package lifetime

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// The drivers of FPGAs take a binary as built, and their vendors' examples rely on that. OpenCL calls such a device an accelerator.

// binaryUse is what all paths together show of the devices that a program's binaries are for.
type binaryUse struct {
	accelerators, others bool // it asks for devices of these types
	saves                bool // it asks for a binary, which an FPGA's tools would have made beforehand
	unbuilt              []source.Span
}

func noteDeviceChoice(c *model.Context, op *model.Op) {
	if op.Name == "clGetProgramInfo" && op.Value("param_name").Is(clapi.CL_PROGRAM_BINARIES) {
		model.Remember[binaryUse](c).saves = true
	}
	if op.Name != "clGetDeviceIDs" && op.Name != "clCreateContextFromType" {
		return
	}
	if all := model.Remember[binaryUse](c); op.Value("device_type").Is(clapi.CL_DEVICE_TYPE_ACCELERATOR) {
		all.accelerators = true
	} else {
		all.others = true
	}
}

func isForAccelerator(c *model.Context, program *model.Object) bool {
	if context := program.Context; context != nil && context.DeviceType() == clapi.CL_DEVICE_TYPE_ACCELERATOR {
		return true
	}
	return slices.ContainsFunc(program.Made.Role(clapi.HandleList).Items, func(device model.Operand) bool {
		return device.Object != nil && c.IsAccelerator(device.Object)
	})
}

// noteUnbuiltBinary returns what it takes for a binary not to be an FPGA's, where code that is not seen has chosen the device.
func noteUnbuiltBinary(c *model.Context, program *model.Object) evidence.Set {
	all := model.Remember[binaryUse](c)
	all.unbuilt = append(all.unbuilt, program.Created())
	if !c.Site().FromMain || all.others || all.saves || c.InRun() {
		return evidence.Set{}
	}
	return evidence.Assume(evidence.Driver, program.Created(), "the device is no FPGA, whose driver takes a binary as built")
}

// retractAcceleratorBinaries serves a program that chooses its devices in one function and loads its binary in another.
func retractAcceleratorBinaries(c *model.Context) {
	if all := model.Remember[binaryUse](c); all.accelerators && !all.others {
		for _, created := range all.unbuilt {
			c.Retract(created)
		}
	}
}
