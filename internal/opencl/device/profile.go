// Package device holds the limits of OpenCL devices, from the output of clinfo --json or from the specification.
package device

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Profile is the devices of one machine. A program fits if it fits any of them.
type Profile []Limits

// Limits are what one device can do. A number is 0, and a pointer nil, if the profile does not give it.
type Limits struct {
	// Least is true if these are no device's limits, but what all devices have. A program that asks for the real ones may use more.
	Least bool

	Name                        string
	GroupSize                   int64
	ItemSizes                   []int64
	LocalMemory                 int64
	ConstantBuffer              int64
	ConstantArgs                int64
	Allocation                  int64
	Image2DWidth, Image2DHeight int64
	Image3D                     [3]int64
	ImageLayers                 int64
	ImageBuffer                 int64 // in pixels

	Images, NonUniformGroups, Pipes, IL *bool
	// SVM, HostQueues and DeviceQueues are the bit fields of capabilities and properties.
	SVM, HostQueues, DeviceQueues *int64

	major      int // of its OpenCL version
	extensions *string
	features   map[string]json.RawMessage
}

// Lacks reports whether the device is known not to have an extension, or a feature of OpenCL C such as __opencl_c_pipes.
func (l *Limits) Lacks(name string) bool {
	switch {
	case name == "__opencl_c_images":
		return l.Images != nil && !*l.Images
	case !strings.HasPrefix(name, "__opencl_c_"):
		return l.extensions != nil && !slices.Contains(strings.Fields(*l.extensions), name)
	case l.features != nil:
		return l.features[name] == nil
	}
	return l.major == 1 // the others came with OpenCL C 2.0
}

// Parse reads the output of clinfo --json.
func Parse(text string) (Profile, error) {
	// With -d, clinfo writes a comma before the first platform or device that it shows, unless that is number 0.
	text = strings.ReplaceAll(text, "[,", "[ ")
	var output struct {
		Devices []struct{ Online []properties }
	}
	if err := json.Unmarshal([]byte(text), &output); err != nil {
		return nil, fmt.Errorf("not the output of clinfo --json: %w", err)
	}
	var profile Profile
	for _, platform := range output.Devices {
		for _, device := range platform.Online {
			profile = append(profile, device.limits())
		}
	}
	if len(profile) == 0 {
		return nil, errors.New("it lists no device; make it with clinfo --json on the machine that has one")
	}
	return profile, nil
}

// properties are the answers of one device, by the name of the query.
type properties map[string]json.RawMessage

// answer returns nil if a query was not made, or failed: clinfo then writes the error in place of the answer.
func answer[T any](p properties, name string) *T {
	var value *T
	if json.Unmarshal(p["CL_DEVICE_"+name], &value) != nil {
		return nil
	}
	return value
}

func orZero[T any](p properties, name string) (value T) {
	if given := answer[T](p, name); given != nil {
		return *given
	}
	return value
}

func (p properties) limits() Limits {
	number := func(name string) int64 { return orZero[int64](p, name) }
	bits := func(name string) *int64 { return orZero[struct{ Raw *int64 }](p, name).Raw }
	l := Limits{
		Name:      orZero[string](p, "NAME"),
		GroupSize: number("MAX_WORK_GROUP_SIZE"), ItemSizes: orZero[[]int64](p, "MAX_WORK_ITEM_SIZES"),
		LocalMemory: number("LOCAL_MEM_SIZE"), Allocation: number("MAX_MEM_ALLOC_SIZE"),
		ConstantBuffer: number("MAX_CONSTANT_BUFFER_SIZE"), ConstantArgs: number("MAX_CONSTANT_ARGS"),
		Image2DWidth: number("IMAGE2D_MAX_WIDTH"), Image2DHeight: number("IMAGE2D_MAX_HEIGHT"),
		Image3D:     [3]int64{number("IMAGE3D_MAX_WIDTH"), number("IMAGE3D_MAX_HEIGHT"), number("IMAGE3D_MAX_DEPTH")},
		ImageLayers: number("IMAGE_MAX_ARRAY_SIZE"), ImageBuffer: number("IMAGE_MAX_BUFFER_SIZE"),

		Images: answer[bool](p, "IMAGE_SUPPORT"), Pipes: answer[bool](p, "PIPE_SUPPORT"),
		NonUniformGroups: answer[bool](p, "NON_UNIFORM_WORK_GROUP_SUPPORT"),
		SVM:              bits("SVM_CAPABILITIES"), DeviceQueues: bits("QUEUE_ON_DEVICE_PROPERTIES"),
		HostQueues: cmp.Or(bits("QUEUE_ON_HOST_PROPERTIES"), bits("QUEUE_PROPERTIES")),

		extensions: answer[string](p, "EXTENSIONS"), features: orZero[map[string]json.RawMessage](p, "OPENCL_C_FEATURES"),
	}
	if languages := answer[string](p, "IL_VERSION"); languages != nil {
		l.IL = new(*languages != "")
	}
	_, _ = fmt.Sscanf(orZero[string](p, "VERSION"), "OpenCL %d", &l.major) // it stays 0 if not given
	if l.major == 1 {
		l.NonUniformGroups, l.Pipes, l.SVM, l.DeviceQueues = new(false), new(false), new(int64), new(int64)
	}
	return l
}
