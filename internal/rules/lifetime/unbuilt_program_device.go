package lifetime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

func checkBuiltForDevice(c *model.Context, l *model.Launch) {
	kernel, queue := l.Object, l.Command.Queue
	built := c.State(kernel).BuiltFor
	if built == nil || queue == nil || queue.Parent == nil {
		return
	}
	// A queue of another context, or for a device that its context lacks, is context-mismatch's.
	if queue.Context != kernel.Context || queue.Made.Faulty {
		return
	}
	device, program := queue.Parent, kernel.Parent
	if slices.ContainsFunc(built, func(own *model.Object) bool { return !own.IsOtherDevice(device) }) {
		return
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s is launched on %s, but %s was built only for %s", doer(l.Command), listedDevices(device), described(program), listedDevices(built...)),
		Created: program.Created(),
		Notes:   story(c, queue.Made, "%s is created for that device here", queue.Name()),
		Help:    "build the program for the queue's device too, or pass no list to build it for all devices of the context",
	}
	if build := c.State(program).Build; build != nil {
		f.Notes = append(story(c, build.Op, "built here"), f.Notes...)
	}
	f.Assumptions = c.Basis(program).With(c.Basis(kernel)).With(c.Basis(device))
	// This is no Reject, since a probe has only one device.
	l.Op.Faulty = true
	c.Report(f, program.Created())
}

// listedDevices names devices by their places in the lists that gave them: "device 0 and GPU 1".
func listedDevices(devices ...*model.Object) string {
	names := make([]string, len(devices))
	for i, device := range devices {
		noun := "device"
		switch device.DeviceType() {
		case clapi.CL_DEVICE_TYPE_CPU:
			noun = "CPU"
		case clapi.CL_DEVICE_TYPE_GPU:
			noun = "GPU"
		case clapi.CL_DEVICE_TYPE_ACCELERATOR:
			noun = "accelerator"
		}
		names[i] = fmt.Sprintf("%s %d", noun, device.Listed.Index)
	}
	return strings.Join(names, " and ")
}
