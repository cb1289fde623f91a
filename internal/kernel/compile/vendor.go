package compile

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var (
	// vendorPrefixes start the names that vendors and compilers add without asking anyone.
	vendorPrefixes = []string{
		"_", "cl_khr_", "cl_ext_", "cl_amd_", "cl_intel_", "cl_arm_", "cl_nv_", "amd_", "intel_", "arm_", "qcom_", "img_", "llvm_", "xcl_",
		"CLK_AVC_", "CL_VERSION_", "read_channel_", "write_channel_",
	}
	vendorSuffixes = []string{"_INTEL", "_intel", "_EXT", "_KHR", "_ARM", "_QCOM", "_IMG", "_AMD", "_APPLE", "_NV"}
	// khronosPrefixes start families of names whose members the specifications list.
	khronosPrefixes = []string{
		"CLK_", "CL_", "FP_", "HALF_", "M_", "ext_", "asm", "native_", "sub_group_", "get_sub_group_", "work_group_",
		"async_work_group_", "atomic_", "bitfield_", "dot_", "memory_", "channel", "clock_read_",
	}
	// untypedNames are the other names of the language and its extensions that the tree has nothing for.
	untypedNames = []string{
		"CLK_NULL_EVENT", "CLK_NULL_QUEUE", "CLK_NULL_RESERVE_ID", "CLK_UNORM_SHORT_101010", "CLK_CHANNEL_MEM_FENCE",
		"CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", "FP_FAST_FMA", "FP_FAST_FMAF", "FP_FAST_FMA_HALF",
		"async_work_group_copy_2D2D", "async_work_group_copy_3D3D", "async_work_group_copy_fence",
		"work_group_named_barrier", "named_barrier_init", "counter32_t", "counter64_t", "popcnt",
		"channel", "get_compute_id", "read_pipe_block", "write_pipe_block",
	}
)

// isVendorName reports whether a name looks like one that an extension or a compiler provides.
func isVendorName(name string) bool {
	return hasPrefix(name, vendorPrefixes...) || hasPrefix(name, khronosPrefixes...) || slices.Contains(untypedNames, name) ||
		strings.HasPrefix(name, "image") && strings.HasSuffix(name, "_t")
}

// mayBeProvided reports whether some driver may know a name that the program does not declare.
// IsValue is true if it is used as neither a function nor a type.
func (c *checker) mayBeProvided(name string, isValue bool) bool {
	switch {
	case !isVendorName(name):
		return false
	case c.driver != nil || slices.Contains(untypedNames, name) || slices.ContainsFunc(vendorSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }):
		return true
	case strings.HasPrefix(name, "__"):
		return nearest(name, underscoredKeywords, 2) == ""
	case strings.HasPrefix(name, "_"):
		return (name != strings.ToLower(name) || strings.HasPrefix(name, "_cl_")) && nearest(name, c.shadowed, 1) == ""
	case hasPrefix(name, "img_", "arm_"): // which are common words too, and start only functions
		return !isValue && nearest(name, c.shadowed, 1) == ""
	case hasPrefix(name, "amd_", "intel_", "qcom_"): // a program often defines some of these itself, so a near name is no slip
		return !isValue
	}
	return hasPrefix(name, vendorPrefixes...)
}

var underscoredKeywords = []string{
	"__kernel", "__global", "__local", "__constant", "__private", "__read_only", "__write_only", "__read_write", "__attribute__",
}

// nearest returns the candidate that the fewest edits, and no more than limit, make of a name, or "".
func nearest(name string, candidates []string, limit int) (found string) {
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(name, candidate); d <= limit {
			found, limit = candidate, d-1
		}
	}
	return found
}
