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
	accelerators, anyType, others bool // it asks for devices of these types
	byName                        bool // it asks for the names of platforms, by which it may choose an FPGA's
	saves                         bool // it asks for a binary, which an FPGA's tools would have made beforehand
	unbuilt                       []source.Span
}

func noteDeviceChoice(c *model.Context, op *model.Op) {
	switch op.Name {
	case "clGetProgramInfo":
		all := model.Remember[binaryUse](c)
		all.saves = all.saves || op.Value("param_name").Is(clapi.CL_PROGRAM_BINARIES)
	case "clGetPlatformInfo":
		all, name := model.Remember[binaryUse](c), op.Value("param_name")
		all.byName = all.byName || name.Is(clapi.CL_PLATFORM_NAME) || name.Is(clapi.CL_PLATFORM_VENDOR)
	case "clGetDeviceIDs", "clCreateContextFromType":
		switch all, asked := model.Remember[binaryUse](c), op.Value("device_type"); {
		case asked.Is(clapi.CL_DEVICE_TYPE_ACCELERATOR):
			all.accelerators = true
		case asked.Is(clapi.CL_DEVICE_TYPE_ALL):
			all.anyType = true
		default:
			all.others = true
		}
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
	if !c.Site().FromMain || all.anyType || all.others || all.saves || c.InRun() {
		return evidence.Set{}
	}
	return evidence.Assume(evidence.Driver, program.Created(), "the device is no FPGA, whose driver takes a binary as built")
}

// excuseFPGABinaries serves a program that chooses its devices in one function and loads its binary in another.
func excuseFPGABinaries(c *model.Context) {
	all := model.Remember[binaryUse](c)
	for _, created := range all.unbuilt {
		switch {
		case all.others:
		case all.accelerators && !all.anyType:
			c.Retract(created)
		case all.anyType && (all.byName || all.accelerators) && !all.saves && !c.InRun():
			c.Withdraw(created)
		}
	}
}
