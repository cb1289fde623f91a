package device

import (
	"encoding/json"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Portable returns the least that the specification promises of a full-profile device, which has no optional feature.
// The sizes of images are those of OpenCL 1.2, for a program that has asked whether there are any.
func Portable() Profile {
	return Profile{{
		Name: "portable", Least: true,
		GroupSize: 1, LocalMemory: 32 << 10, ConstantBuffer: 64 << 10, ConstantArgs: 8, Allocation: 32 << 20,
		Image2DWidth: 8192, Image2DHeight: 8192, Image3D: [3]int64{2048, 2048, 2048}, ImageLayers: 2048, ImageBuffer: 65536,

		Images: new(false), NonUniformGroups: new(false), Pipes: new(false), IL: new(false),
		SVM: new(int64), DeviceQueues: new(int64), HostQueues: new(int64(clapi.CL_QUEUE_PROFILING_ENABLE)),
		extensions: new(""), features: map[string]json.RawMessage{},
	}}
}

// Beyond returns the profile without the least limits for which a program has asked the real device.
func (p Profile) Beyond(asked func(query string) bool) Profile {
	if len(p) != 1 || !p[0].Least {
		return p
	}
	l := p[0]
	for query, limit := range map[string]*int64{
		"CL_DEVICE_MAX_WORK_GROUP_SIZE": &l.GroupSize, "CL_KERNEL_WORK_GROUP_SIZE": &l.GroupSize,
		"CL_DEVICE_LOCAL_MEM_SIZE": &l.LocalMemory, "CL_DEVICE_MAX_MEM_ALLOC_SIZE": &l.Allocation,
		"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE": &l.ConstantBuffer, "CL_DEVICE_MAX_CONSTANT_ARGS": &l.ConstantArgs,
		"CL_DEVICE_IMAGE2D_MAX_WIDTH": &l.Image2DWidth, "CL_DEVICE_IMAGE2D_MAX_HEIGHT": &l.Image2DHeight,
		"CL_DEVICE_IMAGE3D_MAX_WIDTH": &l.Image3D[0], "CL_DEVICE_IMAGE3D_MAX_HEIGHT": &l.Image3D[1], "CL_DEVICE_IMAGE3D_MAX_DEPTH": &l.Image3D[2],
		"CL_DEVICE_IMAGE_MAX_ARRAY_SIZE": &l.ImageLayers, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE": &l.ImageBuffer,
	} {
		if asked(query) {
			*limit = 0
		}
	}
	if asked("CL_DEVICE_IMAGE_SUPPORT") {
		l.Images = nil
	}
	if asked("CL_DEVICE_OPENCL_C_FEATURES") {
		l.features = nil
	}
	if asked("CL_DEVICE_EXTENSIONS") || asked("CL_DEVICE_EXTENSIONS_WITH_VERSION") {
		l.extensions = nil
	} else if asked("CL_DEVICE_DOUBLE_FP_CONFIG") || asked("CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE") || asked("CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE") {
		l.extensions = new("cl_khr_fp64")
	}
	return Profile{l}
}
