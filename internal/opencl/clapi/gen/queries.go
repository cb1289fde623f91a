package main

import (
	"fmt"
	"regexp"
	"strings"
)

// The C++ bindings list most queries with a C++ result type.
var bindingQuery = regexp.MustCompile(`(?m)^ *F\((cl_\w+), *(CL_\w+), *(.*?) *\) *\\?$`)

// A result is a C type and a number of elements, 0 if that varies.
type result struct {
	cType
	length int
}

func one(name string) result { return result{cType{name: name}, 1} }

// results holds the queries that the bindings lack or describe in a way that C does not.
var results = map[string]result{
	"CL_DEVICE_MAX_WORK_ITEM_SIZES":            {cType{name: "size_t"}, 0},
	"CL_DEVICE_QUEUE_PROPERTIES":               one("cl_command_queue_properties"),
	"CL_DEVICE_HOST_UNIFIED_MEMORY":            one("cl_bool"),
	"CL_GL_MIPMAP_LEVEL":                       one("cl_GLint"),
	"CL_GL_NUM_SAMPLES":                        one("cl_GLint"),
	"CL_GL_TEXTURE_TARGET":                     one("cl_GLenum"),
	"CL_KERNEL_ARG_TYPE_QUALIFIER":             one("cl_kernel_arg_type_qualifier"),
	"CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT": {cType{name: "size_t"}, 0},
	"CL_PROGRAM_BINARIES":                      {cType{name: "unsigned char", pointers: 1}, 0},
	"CL_SAMPLER_LOD_MAX":                       one("cl_float"),
	"CL_SAMPLER_LOD_MIN":                       one("cl_float"),
	"CL_SAMPLER_MIP_FILTER_MODE":               one("cl_filter_mode"),
}

var bindingTypes = map[string]string{
	"size_type": "size_t", "Context": "cl_context", "Device": "cl_device_id", "Program": "cl_program",
	"Memory": "cl_mem", "Buffer": "cl_mem", "CommandQueue": "cl_command_queue", "DeviceCommandQueue": "cl_command_queue",
	"Platform": "cl_platform_id",
}

func fromBinding(spelling string) result {
	spelling = strings.TrimPrefix(spelling, "cl::")
	if element, ok := strings.CutPrefix(spelling, "vector<"); ok {
		return result{fromBinding(strings.TrimSuffix(element, ">")).cType, 0}
	}
	switch {
	case spelling == "string":
		return result{cType{name: "char"}, 0}
	case spelling == "detail::size_t_array":
		return result{cType{name: "size_t"}, 3}
	case bindingTypes[spelling] != "":
		return one(bindingTypes[spelling])
	}
	return result{cType{name: strings.TrimRight(spelling, "*"), pointers: strings.Count(spelling, "*")}, 1}
}

func (h *headers) queryRows() ([]string, error) {
	text, err := h.text("opencl.hpp")
	if err != nil {
		return nil, err
	}
	families, err := h.families()
	if err != nil {
		return nil, err
	}
	all := map[string]result{}
	for _, match := range bindingQuery.FindAllStringSubmatch(text, -1) {
		all[match[2]] = fromBinding(match[3])
		if families[match[2]] == "" {
			families[match[2]] = match[1]
		}
	}
	for name, r := range results {
		all[name] = r
	}
	var rows []string
	for _, name := range sortedKeys(all) {
		if value, ok := h.integer(name); ok {
			rows = append(rows, fmt.Sprintf("{%q, %q, %#x, %s, %d}", name, families[name], value, all[name].cType, all[name].length))
		}
	}
	return rows, nil
}
