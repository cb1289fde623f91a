package main

// This file holds what headers cannot say. A description is an optional clapi.Role,
// then any of: nullable, read, write, length=PARAMETER and start=PARAMETER.
// Generation fails for a pointer parameter that nothing here describes.

// conventions describes the parameters whose name always means the same.
var conventions = map[string]string{
	"errcode_ret":          "ErrcodeOut nullable write",
	"event":                "EventOut nullable write",
	"event_wait_list":      "WaitList nullable read length=num_events_in_wait_list",
	"event_list":           "WaitList read length=num_events",
	"param_name":           "InfoName",
	"param_value_size":     "InfoSize",
	"param_value":          "InfoValue nullable write length=param_value_size",
	"param_value_size_ret": "InfoSizeOut nullable write",
	"pfn_notify":           "Callback nullable",
	"user_data":            "UserData nullable",
	"properties":           "Properties nullable read",
	"device_list":          "HandleList read length=num_devices",
	"options":              "String nullable read",
	"func_name":            "String read",
	"region":               "Region read",
	"image_format":         "Record read",
	"image_desc":           "Record read",
	"host_ptr":             "HostPointer nullable read",
	"pattern":              "Bytes read length=pattern_size",
}

type described = map[string]string

var semantics = map[string]described{
	"clGetPlatformIDs":   {"platforms": "HandlesOut nullable write length=num_entries", "num_platforms": "CountOut nullable write"},
	"clGetPlatformInfo":  {"platform": "nullable"},
	"clGetDeviceIDs":     {"platform": "nullable", "devices": "HandlesOut nullable write length=num_entries", "num_devices": "CountOut nullable write"},
	"clCreateSubDevices": {"properties": "Properties read", "out_devices": "HandlesOut nullable write length=num_devices", "num_devices_ret": "CountOut nullable write"},

	"clGetDeviceAndHostTimer": {"device_timestamp": "Out write", "host_timestamp": "Out write"},
	"clGetHostTimer":          {"host_timestamp": "Out write"},

	"clCreateContext":                  {"devices": "HandleList read length=num_devices"},
	"clSetContextDestructorCallback":   {"pfn_notify": "Callback"},
	"clSetMemObjectDestructorCallback": {"pfn_notify": "Callback"},
	"clSetProgramReleaseCallback":      {"pfn_notify": "Callback"},
	"clSetEventCallback":               {"pfn_notify": "Callback"},
	"clSetCommandQueueProperty":        {"old_properties": "Out nullable write"},

	"clCreateBuffer":                {"host_ptr": "length=size"},
	"clCreateBufferWithProperties":  {"host_ptr": "length=size"},
	"clCreateSubBuffer":             {"buffer_create_info": "Record read"},
	"clGetSupportedImageFormats":    {"image_formats": "Array nullable write length=num_entries", "num_image_formats": "CountOut nullable write"},
	"clCreateSamplerWithProperties": {"sampler_properties": "Properties nullable read"},
	"clSVMFree":                     {"svm_pointer": "SVMPointer nullable"},
	"clGetGLObjectInfo":             {"gl_object_type": "Out nullable write", "gl_object_name": "Out nullable write"},

	"clCreateProgramWithSource": {"count": "Count", "strings": "Array read length=count", "lengths": "Array nullable read length=count"},
	"clCreateProgramWithBinary": {
		"lengths": "Array read length=num_devices", "binaries": "Array read length=num_devices",
		"binary_status": "Array nullable write length=num_devices",
	},
	"clCreateProgramWithBuiltInKernels": {"kernel_names": "String read"},
	"clCreateProgramWithIL":             {"il": "Bytes read length=length", "length": "Size"},
	"clBuildProgram":                    {"device_list": "nullable"},
	"clCompileProgram": {
		"device_list": "nullable", "input_headers": "HandleList nullable read length=num_input_headers",
		"header_include_names": "Array nullable read length=num_input_headers",
	},
	"clLinkProgram":                      {"device_list": "nullable", "input_programs": "HandleList read length=num_input_programs"},
	"clSetProgramSpecializationConstant": {"spec_value": "Bytes read length=spec_size"},

	"clCreateKernel":           {"kernel_name": "String read"},
	"clCreateKernelsInProgram": {"kernels": "HandlesOut nullable write length=num_kernels", "num_kernels_ret": "CountOut nullable write"},
	"clSetKernelArg":           {"arg_value": "Bytes nullable read length=arg_size"},
	"clSetKernelArgSVMPointer": {"arg_value": "SVMPointer nullable"},
	"clSetKernelExecInfo":      {"param_name": "Enum", "param_value_size": "Size", "param_value": "Bytes read length=param_value_size"},
	"clGetKernelWorkGroupInfo": {"device": "nullable"},
	"clGetKernelSubGroupInfo":  {"device": "nullable", "input_value": "Bytes nullable read length=input_value_size"},

	"clEnqueueReadBuffer":      {"buffer": "read start=offset length=size", "ptr": "HostPointer write length=size"},
	"clEnqueueWriteBuffer":     {"buffer": "write start=offset length=size", "ptr": "HostPointer read length=size"},
	"clEnqueueReadBufferRect":  {"buffer": "read start=buffer_origin length=region", "ptr": "HostPointer write start=host_origin length=region"},
	"clEnqueueWriteBufferRect": {"buffer": "write start=buffer_origin length=region", "ptr": "HostPointer read start=host_origin length=region"},
	"clEnqueueFillBuffer":      {"buffer": "write start=offset length=size"},
	"clEnqueueCopyBuffer":      {"src_buffer": "read start=src_offset length=size", "dst_buffer": "write start=dst_offset length=size"},
	"clEnqueueCopyBufferRect":  {"src_buffer": "read start=src_origin length=region", "dst_buffer": "write start=dst_origin length=region"},

	"clEnqueueReadImage":         {"image": "read start=origin length=region", "ptr": "HostPointer write length=region"},
	"clEnqueueWriteImage":        {"image": "write start=origin length=region", "ptr": "HostPointer read length=region"},
	"clEnqueueFillImage":         {"image": "write start=origin length=region", "fill_color": "Record read"},
	"clEnqueueCopyImage":         {"src_image": "read start=src_origin length=region", "dst_image": "write start=dst_origin length=region"},
	"clEnqueueCopyImageToBuffer": {"src_image": "read start=src_origin length=region", "dst_buffer": "write start=dst_offset length=region"},
	"clEnqueueCopyBufferToImage": {"src_buffer": "read start=src_offset length=region", "dst_image": "write start=dst_origin length=region"},

	// What a map does to its object depends on its flags.
	"clEnqueueMapBuffer":      {"buffer": "start=offset length=size"},
	"clEnqueueMapImage":       {"image": "start=origin length=region", "image_row_pitch": "Out write", "image_slice_pitch": "Out nullable write"},
	"clEnqueueUnmapMemObject": {"mapped_ptr": "Mapped"},

	"clEnqueueMigrateMemObjects": {"mem_objects": "HandleList read length=num_mem_objects"},
	"clEnqueueAcquireGLObjects":  {"mem_objects": "HandleList nullable read length=num_objects"},
	"clEnqueueReleaseGLObjects":  {"mem_objects": "HandleList nullable read length=num_objects"},
	"clEnqueueMarker":            {"event": "EventOut write"},
	"clEnqueueNDRangeKernel": {
		"work_dim": "Count", "global_work_offset": "Array nullable read length=work_dim",
		"global_work_size": "Array nullable read length=work_dim", "local_work_size": "Array nullable read length=work_dim",
	},
	"clEnqueueNativeKernel": {
		"user_func": "Callback", "args": "Bytes nullable read length=cb_args", "cb_args": "Size",
		"mem_list": "HandleList nullable read length=num_mem_objects", "args_mem_loc": "Array nullable read length=num_mem_objects",
	},

	"clEnqueueSVMFree":       {"svm_pointers": "Array nullable read length=num_svm_pointers", "pfn_free_func": "Callback nullable"},
	"clEnqueueSVMMemcpy":     {"dst_ptr": "HostPointer write length=size", "src_ptr": "HostPointer read length=size"},
	"clEnqueueSVMMemFill":    {"svm_ptr": "SVMPointer write length=size"},
	"clEnqueueSVMMap":        {"svm_ptr": "SVMPointer length=size"},
	"clEnqueueSVMUnmap":      {"svm_ptr": "SVMPointer"},
	"clEnqueueSVMMigrateMem": {"svm_pointers": "Array read length=num_svm_pointers", "sizes": "Array nullable read length=num_svm_pointers"},
}
