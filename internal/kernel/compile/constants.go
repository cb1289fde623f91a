package compile

import (
	"math"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// builtinConstant returns the constant that OpenCL C gives a name, or nil.
func builtinConstant(name string, at source.Span) tree.Expr {
	if value, t := integerConstant(name); t != nil {
		return &tree.IntLit{Typed: tree.Typed{T: t, At: at}, Value: value, Name: name}
	}
	if value, t := realConstant(name); t != nil {
		if t == tree.FloatType {
			value = float64(float32(value))
		}
		return &tree.FloatLit{Typed: tree.Typed{T: t, At: at}, Value: value, Name: name}
	}
	switch name {
	case "NULL":
		return &tree.IntLit{Typed: tree.Typed{T: tree.IntType, At: at}}
	case "__func__", "__FUNCTION__":
		return &tree.StringLit{Typed: tree.Typed{T: tree.ArrayOf(tree.CharType, 1), At: at}}
	}
	return nil
}

// namedInteger is a constant of type int.
type namedInteger struct {
	name  string
	value int64
}

var integers = [...]namedInteger{
	{"false", 0}, {"true", 1},
	{"CLK_LOCAL_MEM_FENCE", tree.LocalFence}, {"CLK_GLOBAL_MEM_FENCE", tree.GlobalFence}, {"CLK_IMAGE_MEM_FENCE", tree.ImageFence},
	{"CLK_NORMALIZED_COORDS_FALSE", 0}, {"CLK_NORMALIZED_COORDS_TRUE", 1},
	{"CLK_ADDRESS_NONE", 0}, {"CLK_ADDRESS_CLAMP_TO_EDGE", 2}, {"CLK_ADDRESS_CLAMP", 4}, {"CLK_ADDRESS_REPEAT", 6},
	{"CLK_ADDRESS_MIRRORED_REPEAT", 8}, {"CLK_FILTER_NEAREST", 0x10}, {"CLK_FILTER_LINEAR", 0x20},
	{"CHAR_BIT", 8}, {"CHAR_MAX", math.MaxInt8}, {"CHAR_MIN", math.MinInt8}, {"SCHAR_MAX", math.MaxInt8}, {"SCHAR_MIN", math.MinInt8},
	{"UCHAR_MAX", math.MaxUint8}, {"SHRT_MAX", math.MaxInt16}, {"SHRT_MIN", math.MinInt16}, {"USHRT_MAX", math.MaxUint16},
	{"INT_MAX", math.MaxInt32}, {"INT_MIN", math.MinInt32}, {"FP_ILOGB0", math.MinInt32}, {"FP_ILOGBNAN", math.MaxInt32},
	{"FLT_DIG", 6}, {"FLT_MANT_DIG", 24}, {"FLT_MAX_10_EXP", 38}, {"FLT_MAX_EXP", 128}, {"FLT_MIN_10_EXP", -37},
	{"FLT_MIN_EXP", -125}, {"FLT_RADIX", 2}, {"DBL_DIG", 15}, {"DBL_MANT_DIG", 53}, {"DBL_MAX_10_EXP", 308},
	{"DBL_MAX_EXP", 1024}, {"DBL_MIN_10_EXP", -307}, {"DBL_MIN_EXP", -1021}, {"DBL_RADIX", 2},
	{"HALF_DIG", 3}, {"HALF_MANT_DIG", 11}, {"HALF_MAX_10_EXP", 4}, {"HALF_MAX_EXP", 16}, {"HALF_MIN_10_EXP", -4},
	{"HALF_MIN_EXP", -13}, {"HALF_RADIX", 2},
	{"memory_order_relaxed", 0}, {"memory_order_acquire", 2}, {"memory_order_release", 3}, {"memory_order_acq_rel", 4},
	{"memory_order_seq_cst", 5}, {"memory_scope_work_item", 0}, {"memory_scope_work_group", 1}, {"memory_scope_device", 2},
	{"memory_scope_all_svm_devices", 3}, {"memory_scope_all_devices", 3}, {"memory_scope_sub_group", 4},
	{"ATOMIC_FLAG_INIT", 0}, {"CLK_SUCCESS", 0}, {"MAX_WORK_DIM", 3}, {"CLK_PROFILING_COMMAND_EXEC_TIME", 1},
	{"CL_COMPLETE", clapi.CL_COMPLETE}, {"CL_RUNNING", clapi.CL_RUNNING}, {"CL_SUBMITTED", clapi.CL_SUBMITTED}, {"CL_QUEUED", clapi.CL_QUEUED},
	{"CLK_OUT_OF_RESOURCES", -5}, {"CLK_INVALID_ARG_SIZE", -51}, {"CLK_INVALID_EVENT_WAIT_LIST", -57},
	{"CLK_EVENT_ALLOCATION_FAILURE", -100}, {"CLK_ENQUEUE_FAILURE", -101}, {"CLK_INVALID_QUEUE", -102},
	{"CLK_INVALID_NDRANGE", -160}, {"CLK_DEVICE_QUEUE_FULL", -161},
	{"CLK_ENQUEUE_FLAGS_NO_WAIT", 0}, {"CLK_ENQUEUE_FLAGS_WAIT_KERNEL", 1}, {"CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP", 2},
}

// The channel orders and data types of images, numbered as the host API numbers them.
var (
	channelOrders = [...]string{"R", "A", "RG", "RA", "RGB", "RGBA", "BGRA", "ARGB", "INTENSITY", "LUMINANCE",
		"Rx", "RGx", "RGBx", "DEPTH", "DEPTH_STENCIL", "sRGB", "sRGBx", "sRGBA", "sBGRA", "ABGR"}
	channelTypes = [...]string{"SNORM_INT8", "SNORM_INT16", "UNORM_INT8", "UNORM_INT16", "UNORM_SHORT_565", "UNORM_SHORT_555",
		"UNORM_INT_101010", "SIGNED_INT8", "SIGNED_INT16", "SIGNED_INT32", "UNSIGNED_INT8", "UNSIGNED_INT16",
		"UNSIGNED_INT32", "HALF_FLOAT", "FLOAT", "UNORM_INT24", "UNORM_INT_101010_2"}
)

func integerConstant(name string) (int64, *tree.Type) {
	switch name {
	case "UINT_MAX":
		return math.MaxUint32, tree.UintType
	case "LONG_MAX":
		return math.MaxInt64, tree.LongType
	case "LONG_MIN":
		return math.MinInt64, tree.LongType
	case "ULONG_MAX":
		return -1, tree.UlongType
	}
	for _, constant := range &integers {
		if constant.name == name {
			return constant.value, tree.IntType
		}
	}
	if channel, ok := strings.CutPrefix(name, "CLK_"); ok {
		if i := slices.Index(channelOrders[:], channel); i >= 0 {
			return clapi.CL_R + int64(i), tree.IntType
		}
		if i := slices.Index(channelTypes[:], channel); i >= 0 {
			return clapi.CL_SNORM_INT8 + int64(i), tree.IntType
		}
	}
	return 0, nil
}

var mathConstants = [...]string{"M_E", "M_LOG2E", "M_LOG10E", "M_LN2", "M_LN10", "M_PI", "M_PI_2", "M_PI_4",
	"M_1_PI", "M_2_PI", "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2"}

func realConstant(name string) (float64, *tree.Type) {
	switch name {
	case "MAXFLOAT", "FLT_MAX":
		return math.MaxFloat32, tree.FloatType
	case "FLT_MIN":
		return 0x1p-126, tree.FloatType
	case "FLT_EPSILON":
		return 0x1p-23, tree.FloatType
	case "INFINITY", "HUGE_VALF":
		return math.Inf(1), tree.FloatType
	case "NAN":
		return math.NaN(), tree.FloatType
	case "DBL_MAX":
		return math.MaxFloat64, tree.DoubleType
	case "DBL_MIN":
		return 0x1p-1022, tree.DoubleType
	case "DBL_EPSILON":
		return 0x1p-52, tree.DoubleType
	case "HUGE_VAL":
		return math.Inf(1), tree.DoubleType
	case "HALF_MAX":
		return 65504, tree.HalfType
	case "HALF_MIN":
		return 0x1p-14, tree.HalfType
	case "HALF_EPSILON":
		return 0x1p-10, tree.HalfType
	}
	t := tree.DoubleType
	if stem, ok := strings.CutSuffix(name, "_F"); ok {
		name, t = stem, tree.FloatType
	} else if stem, ok := strings.CutSuffix(name, "_H"); ok {
		name, t = stem, tree.HalfType
	}
	values := [len(mathConstants)]float64{math.E, math.Log2E, math.Log10E, math.Ln2, math.Ln10, math.Pi, math.Pi / 2, math.Pi / 4,
		1 / math.Pi, 2 / math.Pi, 2 / math.SqrtPi, math.Sqrt2, 1 / math.Sqrt2}
	if i := slices.Index(mathConstants[:], name); i >= 0 {
		return values[i], t
	}
	return 0, nil
}
