package worker

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Device is an OpenCL device of this machine.
type Device struct {
	Index    int
	Name     string
	Type     string // "gpu", "cpu", "accelerator" or "custom"
	Platform string
	Version  string // of OpenCL
	Driver   string

	platform, handle uintptr
}

func (a api) devices() ([]Device, error) {
	var all []Device
	for _, platform := range a.handles("clGetPlatformIDs") {
		for _, handle := range a.handles("clGetDeviceIDs", platform, uint32(clapi.CL_DEVICE_TYPE_ALL)) {
			all = append(all, Device{
				Index:    len(all),
				Name:     a.text("clGetDeviceInfo", handle, clapi.CL_DEVICE_NAME),
				Type:     a.deviceType(handle),
				Platform: a.text("clGetPlatformInfo", platform, clapi.CL_PLATFORM_NAME),
				Version:  a.text("clGetDeviceInfo", handle, clapi.CL_DEVICE_VERSION),
				Driver:   a.text("clGetDeviceInfo", handle, clapi.CL_DRIVER_VERSION),
				platform: platform,
				handle:   handle,
			})
		}
	}
	if all == nil {
		return nil, errors.New("no OpenCL device was found: install a driver, such as PoCL for the CPU")
	}
	return all, nil
}

func (a api) deviceType(device uintptr) string {
	bits := new(uint64)
	switch err := a.do("clGetDeviceInfo", device, clapi.CL_DEVICE_TYPE, wordSize, bits, nil); {
	case err != nil:
	case *bits&clapi.CL_DEVICE_TYPE_GPU != 0:
		return "gpu"
	case *bits&clapi.CL_DEVICE_TYPE_CPU != 0:
		return "cpu"
	case *bits&clapi.CL_DEVICE_TYPE_ACCELERATOR != 0:
		return "accelerator"
	}
	return "custom"
}

// choose returns the device that an index, a type or a part of a name selects.
// With no selector it is the first GPU, else the first CPU, else the first device.
func choose(devices []Device, selector string) (Device, error) {
	wanted := strings.ToLower(selector)
	hasType := func(name string) func(Device) bool { return func(d Device) bool { return d.Type == name } }
	named := func(d Device) bool { return strings.Contains(strings.ToLower(d.Name+"\n"+d.Platform), wanted) }
	tests := []func(Device) bool{named}
	switch index, err := strconv.Atoi(selector); {
	case selector == "":
		tests = []func(Device) bool{hasType("gpu"), hasType("cpu"), named}
	case err == nil && index < 100: // larger numbers are the models of cards
		tests[0] = func(d Device) bool { return d.Index == index }
	case wanted == "gpu" || wanted == "cpu" || wanted == "accelerator":
		tests[0] = hasType(wanted)
	}
	for _, test := range tests {
		if i := slices.IndexFunc(devices, test); i >= 0 {
			return devices[i], nil
		}
	}
	return Device{}, fmt.Errorf("%w %q: 'cllint devices' lists them", ErrNoSuchDevice, selector)
}

// ErrNoSuchDevice means that there are devices, but not the one that was asked for.
var ErrNoSuchDevice = errors.New("no device matches")
