package clapi

import (
	"strconv"
	"strings"
)

// A Constant is a macro of the headers that stands for a number.
type Constant struct {
	Name  string
	Value int64
	// Family is the type that it is a value of, such as "cl_mem_flags", or ErrorCodes.
	// It is empty for limits such as CL_INT_MAX, and for most constants of extensions.
	Family string
	// Real is the value of a floating-point constant, and 0 for an integer.
	Real float64
}

// ErrorCodes is the family of CL_SUCCESS and the errors.
const ErrorCodes = "error"

// Groups of flags.
const (
	KernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY
	HostAccess   = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS
	// HostData are the flags that take a host pointer.
	HostData    = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR
	MapsToWrite = CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION
)

// Constants returns every constant, sorted by name.
func Constants() []Constant { return constants }

// LookupConstant returns the constant of that name, or nil.
func LookupConstant(name string) *Constant {
	if !strings.HasPrefix(name, "CL_") {
		return nil
	}
	return find(constants, name, func(c *Constant) string { return c.Name })
}

// NameOf returns the name of a family's constant with a value, or "".
func NameOf(family string, value int64) string {
	for i := range constants {
		if c := &constants[i]; c.Value == value && c.Family == family {
			return c.Name
		}
	}
	return ""
}

// ErrorName returns the name of a status, such as "CL_INVALID_VALUE", or "error N" if it has none.
func ErrorName(status int64) string {
	if name := NameOf(ErrorCodes, status); name != "" {
		return name
	}
	return "error " + strconv.FormatInt(status, 10)
}

// Accepts reports whether a parameter of one type takes the constants of a family.
func Accepts(typeName, family string) bool {
	switch typeName {
	case family:
		return true
	case "cl_svm_mem_flags":
		return family == "cl_mem_flags"
	case "cl_queue_properties":
		return family == "cl_command_queue_properties" || family == "cl_command_queue_info"
	case "cl_sampler_properties":
		return family == "cl_sampler_info"
	case "cl_kernel_sub_group_info":
		return family == "cl_kernel_work_group_info"
	}
	return false
}

// A Query is something that a clGet*Info call can be asked.
type Query struct {
	Name   string // "CL_DEVICE_NAME"
	Family string // "cl_device_info", the type of the call's InfoName parameter
	Value  int64
	Result Type // of the answer, or of one element of it
	// Len is the number of elements: 1 for a scalar, 0 if it varies, as for a string.
	Len int
}

// Queries returns every query, sorted by name.
func Queries() []Query { return queries }

// LookupQuery returns a family's query with a value, or nil.
func LookupQuery(family string, value int64) *Query {
	for i := range queries {
		if q := &queries[i]; q.Value == value && q.Family == family {
			return q
		}
	}
	return nil
}
