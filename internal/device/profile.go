// Package device reads the limits of OpenCL devices from the output of clinfo --json.
package device

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Profile is the devices of one machine. A program fits if it fits any of them.
type Profile []Limits

// Limits are what one device can do. A number is 0 if the profile does not give it.
type Limits struct {
	Name           string  `json:"CL_DEVICE_NAME"`
	GroupSize      int64   `json:"CL_DEVICE_MAX_WORK_GROUP_SIZE"`
	ItemSizes      []int64 `json:"CL_DEVICE_MAX_WORK_ITEM_SIZES"`
	LocalMemory    int64   `json:"CL_DEVICE_LOCAL_MEM_SIZE"`
	ConstantBuffer int64   `json:"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"`
	ConstantArgs   int64   `json:"CL_DEVICE_MAX_CONSTANT_ARGS"`
	Allocation     int64   `json:"CL_DEVICE_MAX_MEM_ALLOC_SIZE"`
	Image2DWidth   int64   `json:"CL_DEVICE_IMAGE2D_MAX_WIDTH"`
	Image2DHeight  int64   `json:"CL_DEVICE_IMAGE2D_MAX_HEIGHT"`
	Images         *bool   `json:"CL_DEVICE_IMAGE_SUPPORT"`
	Extensions     *string `json:"CL_DEVICE_EXTENSIONS"`
}

// Lacks reports whether the device is known not to have an extension.
func (l *Limits) Lacks(extension string) bool {
	return l.Extensions != nil && !slices.Contains(strings.Fields(*l.Extensions), extension)
}

// Parse reads the output of clinfo --json.
func Parse(text string) (Profile, error) {
	var output struct {
		Devices []struct{ Online Profile }
	}
	if err := json.Unmarshal([]byte(text), &output); err != nil {
		return nil, fmt.Errorf("not the output of clinfo --json: %w", err)
	}
	var profile Profile
	for _, platform := range output.Devices {
		profile = append(profile, platform.Online...)
	}
	if len(profile) == 0 {
		return nil, errors.New("it lists no device; make it with clinfo --json on the machine that has one")
	}
	return profile, nil
}
