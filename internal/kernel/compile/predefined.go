package compile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var functionMacros = []string{"__kernel_exec(X,T)=__kernel", "kernel_exec(X,T)=__kernel", "ATOMIC_VAR_INIT(x)=(x)"}

// predefined returns the macros of an ordinary device, but for the built-in constants.
func predefined(version int) []string {
	number := strconv.Itoa(cmp.Or(version, 120))
	all := []string{
		"__OPENCL_VERSION__=" + number, "__OPENCL_C_VERSION__=" + number,
		"CL_VERSION_1_0=100", "CL_VERSION_1_1=110", "CL_VERSION_1_2=120", "CL_VERSION_2_0=200", "CL_VERSION_3_0=300", "CL_VERSION_3_1=310",
		"__ENDIAN_LITTLE__=1", "__IMAGE_SUPPORT__=1", "__STDC__=1", "__STDC_VERSION__=199901L",
		"cl_khr_fp64=1", "cl_khr_byte_addressable_store=1", "cl_khr_3d_image_writes=1",
		"cl_khr_global_int32_base_atomics=1", "cl_khr_global_int32_extended_atomics=1",
		"cl_khr_local_int32_base_atomics=1", "cl_khr_local_int32_extended_atomics=1",
		"cl_khr_int64_base_atomics=1", "cl_khr_int64_extended_atomics=1",
		"__opencl_c_fp64=1", "__opencl_c_int64=1", "__opencl_c_images=1",
	}
	return append(all, functionMacros...)
}

// usable leaves out the macros that a text cannot use, for speed.
func usable(all []string, text string) []string {
	if strings.Contains(text, "include") || strings.Contains(text, "##") {
		return all
	}
	return slices.DeleteFunc(all, func(define string) bool { return !strings.Contains(text, define[:strings.IndexAny(define, "=(")]) })
}

// constantMacro gives conditions the built-in constants that are macros. In code they
// stay names, since a device may give them other values.
func constantMacro(name string) (value int64, unsigned, defined bool) {
	isEnumerator := name[0] > 'Z' || strings.HasPrefix(name, "__")
	if isEnumerator || isOfHalf(name) { // an ordinary device lacks cl_khr_fp16
		return 0, false, false
	}
	switch constant := builtinConstant(name, source.Span{}).(type) {
	case *tree.IntLit:
		return constant.Value, constant.T.Unsigned, true
	case *tree.FloatLit:
		return 1, false, true
	}
	return 0, false, false
}

func isOfHalf(name string) bool {
	return (strings.HasPrefix(name, "HALF_") || strings.HasSuffix(name, "_H")) && builtinConstant(name, source.Span{}) != nil
}

// variesWithDevice reports whether the device or its compiler decides if a macro is defined, or to what.
func variesWithDevice(name string) bool {
	switch name {
	case "__cplusplus", "__CUDACC__", "__CUDA_ARCH__", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE":
		return false
	case "CL_VERSION_2_0", "CL_VERSION_3_0", "CL_VERSION_3_1", "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", "NULL",
		"CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED", "ATOMIC_FLAG_INIT", "ATOMIC_VAR_INIT", "MAX_WORK_DIM", "_LP64":
		return true
	}
	if hasPrefix(name, "cl_", "cles_", "CLK_", "FP_FAST_", "FP_ILOGB", "__") {
		return !strings.HasSuffix(name, "_H__")
	}
	_, t := realConstant(name)
	return t == tree.DoubleType || hasPrefix(name, "DBL_") && builtinConstant(name, source.Span{}) != nil || isOfHalf(name)
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
