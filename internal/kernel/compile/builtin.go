package compile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A builtin is the shape that all overloads of a built-in function share. Each type is a letter:
//
//	g  the generic type, which the arguments decide     b  the type of its lanes
//	s  g, or b if the argument is a scalar              r  the result of comparing two g
//	i  int with the lanes of g, unless given a scalar   u  g without a sign
//	w  g with lanes twice as wide                       n  the float with lanes as wide as g's
//	e  what the first pointer argument points to        m  b with the lanes of the last argument
//	T  the type that the function's name gives          L  e with the lanes that the name gives
//	I, U, Z, B, v  int, uint, size_t, bool, void        _  the argument as it is
//	P  a pointer to e in the space that the name gives
//	j  g with a sign                                    d  uint if the first two arguments have no sign, or else int
//
// A * at the end of the parameters allows more arguments.
type builtin struct {
	family tree.Family
	result byte
	params string
	real   bool       // integers are converted to float
	single bool       // only float has overloads
	whole  bool       // only integers have overloads
	narrow bool       // only int and uint have overloads
	named  *tree.Type // for T
	lanes  int64      // for L
	space  tree.Space // for P
}

func shape(family tree.Family, text string) builtin {
	return builtin{family: family, result: text[0], params: text[2:]}
}

func realShape(family tree.Family, text string) builtin {
	b := shape(family, text)
	b.real = true
	return b
}

func wholeShape(text string) builtin {
	b := shape(tree.Pure, text)
	b.whole = true
	return b
}

func namedShape(family tree.Family, t *tree.Type, params string) builtin {
	return builtin{family: family, result: 'T', params: params, named: t}
}

// commonBuiltins are the names that are offered for a misspelt one.
var commonBuiltins = [...]string{
	"get_global_id", "get_local_id", "get_group_id", "get_global_size", "get_local_size", "get_num_groups",
	"barrier", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE", "read_imagef", "write_imagef", "atomic_add", "atomic_inc",
	"get_work_dim", "get_global_offset", "native_powr", "work_group_reduce_add", "async_work_group_copy",
}

func isBuiltin(name string) bool {
	_, ok := findBuiltin(name)
	return ok
}

func findBuiltin(name string) (builtin, bool) {
	for _, find := range [...]func(string) builtin{executionBuiltin, mathBuiltin, integerBuiltin, extensionBuiltin, imageBuiltin, atomicBuiltin, patternBuiltin} {
		if b := find(name); b.result != 0 {
			b.single = b.real && hasPrefix(name, "native_", "half_", "fast_")
			return b, true
		}
	}
	return builtin{}, false
}

func executionBuiltin(name string) builtin {
	switch name {
	case "get_global_id", "get_local_id", "get_group_id", "get_global_size", "get_local_size", "get_num_groups",
		"get_global_offset", "get_enqueued_local_size":
		return shape(tree.WorkItem, "Z:U")
	case "get_global_linear_id", "get_local_linear_id":
		return shape(tree.WorkItem, "Z:")
	case "get_work_dim", "get_sub_group_size", "get_max_sub_group_size", "get_num_sub_groups",
		"get_enqueued_num_sub_groups", "get_sub_group_id", "get_sub_group_local_id":
		return shape(tree.WorkItem, "U:")
	case "barrier":
		return shape(tree.Barrier, "v:U")
	case "work_group_barrier":
		return shape(tree.Barrier, "v:U*")
	case "mem_fence", "read_mem_fence", "write_mem_fence":
		return shape(tree.Fence, "v:U")
	case "atomic_work_item_fence":
		return shape(tree.Fence, "v:U__")
	case "sub_group_barrier":
		return shape(tree.SubGroupCall, "v:U*")
	case "async_work_group_copy":
		return namedShape(tree.AsyncCopy, builtinType("event_t"), "__Z_")
	case "async_work_group_strided_copy":
		return namedShape(tree.AsyncCopy, builtinType("event_t"), "__ZZ_")
	case "wait_group_events":
		return shape(tree.WaitEvents, "v:I_")
	case "prefetch":
		return shape(tree.Harmless, "v:_Z")
	case "printf":
		return shape(tree.Harmless, "I:_*")
	case "to_global":
		return builtin{family: tree.AddressCast, result: 'P', params: "_", space: tree.Global}
	case "to_local":
		return builtin{family: tree.AddressCast, result: 'P', params: "_", space: tree.Local}
	case "to_private":
		return builtin{family: tree.AddressCast, result: 'P', params: "_", space: tree.Private}
	case "get_fence", "get_pipe_num_packets", "get_pipe_max_packets":
		return shape(tree.Harmless, "U:_")
	case "read_pipe", "write_pipe", "enqueue_kernel", "enqueue_marker":
		return shape(tree.Other, "I:__*")
	case "reserve_read_pipe", "reserve_write_pipe", "work_group_reserve_read_pipe", "work_group_reserve_write_pipe",
		"sub_group_reserve_read_pipe", "sub_group_reserve_write_pipe":
		return namedShape(tree.Other, builtinType("reserve_id_t"), "_U")
	case "commit_read_pipe", "commit_write_pipe", "work_group_commit_read_pipe", "work_group_commit_write_pipe",
		"sub_group_commit_read_pipe", "sub_group_commit_write_pipe",
		"retain_event", "release_event", "set_user_event_status", "capture_event_profiling_info":
		return shape(tree.Other, "v:_*")
	case "is_valid_reserve_id", "is_valid_event":
		return shape(tree.Other, "B:_")
	case "get_kernel_work_group_size", "get_kernel_preferred_work_group_size_multiple",
		"get_kernel_sub_group_count_for_ndrange", "get_kernel_max_sub_group_size_for_ndrange":
		return shape(tree.Other, "U:_*")
	case "get_default_queue":
		return namedShape(tree.Other, builtinType("queue_t"), "")
	case "create_user_event":
		return namedShape(tree.Other, builtinType("clk_event_t"), "")
	case "ndrange_1D", "ndrange_2D", "ndrange_3D":
		return namedShape(tree.Other, builtinType("ndrange_t"), "_*")
	}
	return builtin{}
}

func mathBuiltin(name string) builtin {
	switch name {
	case "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atanh", "atanpi", "cbrt", "ceil", "cos", "cosh",
		"cospi", "erf", "erfc", "exp", "exp2", "exp10", "expm1", "fabs", "floor", "lgamma", "log", "log2", "log10", "log1p",
		"logb", "rint", "round", "rsqrt", "sin", "sinh", "sinpi", "sqrt", "tan", "tanh", "tanpi", "tgamma", "trunc",
		"degrees", "radians", "sign", "normalize", "fast_normalize":
		return realShape(tree.Pure, "g:g")
	case "atan2", "atan2pi", "copysign", "fdim", "fmod", "hypot", "maxmag", "minmag", "nextafter", "pow", "powr", "remainder", "cross":
		return realShape(tree.Pure, "g:gg")
	case "fmax", "fmin":
		return realShape(tree.Pure, "g:gs")
	case "fma", "mad":
		return realShape(tree.Pure, "g:ggg")
	case "mix":
		return realShape(tree.Pure, "g:ggs")
	case "step":
		return realShape(tree.Pure, "g:sg")
	case "smoothstep":
		return realShape(tree.Pure, "g:ssg")
	case "ldexp", "pown", "rootn":
		return realShape(tree.Pure, "g:gi")
	case "ilogb":
		return realShape(tree.Pure, "i:g")
	case "nan":
		return shape(tree.Pure, "n:g")
	case "fract", "frexp", "lgamma_r", "modf", "sincos":
		return realShape(tree.PureOut, "g:g_")
	case "remquo":
		return realShape(tree.PureOut, "g:gg_")
	case "length", "fast_length":
		return realShape(tree.Pure, "b:g")
	case "dot", "distance", "fast_distance":
		return realShape(tree.Pure, "b:gg")
	case "isequal", "isnotequal", "isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater", "isordered", "isunordered":
		return realShape(tree.Pure, "r:gg")
	case "isfinite", "isinf", "isnan", "isnormal", "signbit":
		return realShape(tree.Pure, "r:g")
	}
	if bare := strings.TrimPrefix(strings.TrimPrefix(name, "native_"), "half_"); bare != name {
		switch bare {
		case "cos", "exp", "exp2", "exp10", "log", "log2", "log10", "recip", "rsqrt", "sin", "sqrt", "tan":
			return realShape(tree.Pure, "g:g")
		case "divide", "powr":
			return realShape(tree.Pure, "g:gg")
		}
	}
	return builtin{}
}

func integerBuiltin(name string) builtin {
	switch name {
	case "min", "max":
		return shape(tree.Pure, "g:gs")
	case "clamp":
		return shape(tree.Pure, "g:gss")
	case "abs":
		return shape(tree.Pure, "u:g")
	case "abs_diff":
		return wholeShape("u:gg")
	case "clz", "ctz", "popcount", "bit_reverse":
		return shape(tree.Pure, "g:g")
	case "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate":
		return wholeShape("g:gg")
	case "mul24":
		return builtin{result: 'g', params: "gg", narrow: true}
	case "mad24":
		return builtin{result: 'g', params: "ggg", narrow: true}
	case "mad_hi", "mad_sat":
		return wholeShape("g:ggg")
	case "bitselect":
		return shape(tree.Pure, "g:ggg")
	case "select":
		return shape(tree.Pure, "g:gg_")
	case "upsample":
		return wholeShape("w:gu")
	case "any", "all":
		return shape(tree.Pure, "I:_")
	case "shuffle":
		return shape(tree.Pure, "m:g_")
	case "shuffle2":
		return shape(tree.Pure, "m:gg_")
	}
	return builtin{}
}

// extensionBuiltin finds the functions of Khronos extensions that follow no pattern of the core language.
func extensionBuiltin(name string) builtin {
	uint4 := func() *tree.Type { return tree.VectorOf(tree.UintType, 4) }
	switch name {
	case "dot_acc_sat":
		return shape(tree.Pure, "d:___")
	case "dot_4x8packed_uu_uint":
		return shape(tree.Pure, "U:UU")
	case "dot_4x8packed_ss_int", "dot_4x8packed_us_int", "dot_4x8packed_su_int":
		return shape(tree.Pure, "I:UU")
	case "dot_acc_sat_4x8packed_uu_uint":
		return shape(tree.Pure, "U:UUU")
	case "dot_acc_sat_4x8packed_ss_int", "dot_acc_sat_4x8packed_us_int", "dot_acc_sat_4x8packed_su_int":
		return shape(tree.Pure, "I:UUI")
	case "bitfield_insert":
		return shape(tree.Pure, "g:ggUU")
	case "bitfield_extract_signed":
		return shape(tree.Pure, "j:gUU")
	case "bitfield_extract_unsigned":
		return shape(tree.Pure, "u:gUU")
	case "sub_group_ballot":
		return namedShape(tree.SubGroupCall, uint4(), "I")
	case "sub_group_inverse_ballot":
		return shape(tree.Other, "I:_")
	case "sub_group_ballot_bit_extract":
		return shape(tree.Other, "I:_U")
	case "sub_group_ballot_bit_count", "sub_group_ballot_inclusive_scan", "sub_group_ballot_exclusive_scan",
		"sub_group_ballot_find_lsb", "sub_group_ballot_find_msb":
		return shape(tree.Other, "U:_")
	case "get_sub_group_eq_mask", "get_sub_group_ge_mask", "get_sub_group_gt_mask", "get_sub_group_le_mask", "get_sub_group_lt_mask":
		return namedShape(tree.Other, uint4(), "")
	case "clock_read_device", "clock_read_work_group", "clock_read_sub_group":
		return namedShape(tree.Other, tree.UlongType, "")
	case "clock_read_hilo_device", "clock_read_hilo_work_group", "clock_read_hilo_sub_group":
		return namedShape(tree.Other, tree.VectorOf(tree.UintType, 2), "")
	}
	return builtin{}
}

// overloadFor allows for the dot of cl_khr_integer_dot_product, whose operands may differ in sign.
func (b builtin) overloadFor(name string, args []tree.Expr) builtin {
	isBytes := func(x tree.Expr) bool {
		return x.Type().Lanes() == 4 && x.Type().Scalar().IsInteger() && x.Type().Size == 4
	}
	if name == "dot" && len(args) == 2 && isBytes(args[0]) && isBytes(args[1]) {
		return shape(tree.Pure, "d:__")
	}
	return b
}

func imageBuiltin(name string) builtin {
	switch name {
	case "read_imagef":
		return namedShape(tree.ImageRead, tree.VectorOf(tree.FloatType, 4), "__*")
	case "read_imagei":
		return namedShape(tree.ImageRead, tree.VectorOf(tree.IntType, 4), "__*")
	case "read_imageui":
		return namedShape(tree.ImageRead, tree.VectorOf(tree.UintType, 4), "__*")
	case "read_imageh":
		return namedShape(tree.ImageRead, tree.VectorOf(tree.HalfType, 4), "__*")
	case "write_imagef", "write_imagei", "write_imageui", "write_imageh":
		return shape(tree.ImageWrite, "v:___*")
	case "get_image_width", "get_image_height", "get_image_depth", "get_image_channel_data_type",
		"get_image_channel_order", "get_image_num_samples", "get_image_num_mip_levels":
		return shape(tree.ImageQuery, "I:_")
	case "get_image_array_size":
		return shape(tree.ImageQuery, "Z:_")
	case "get_image_dim":
		return namedShape(tree.ImageQuery, tree.VectorOf(tree.IntType, 2), "_")
	}
	return builtin{}
}

func atomicBuiltin(name string) builtin {
	operation, ok := strings.CutPrefix(name, "atomic_")
	if !ok {
		if operation, ok = strings.CutPrefix(name, "atom_"); !ok {
			return builtin{}
		}
	}
	operation, explicit := strings.CutSuffix(operation, "_explicit")
	operation, fetches := strings.CutPrefix(operation, "fetch_")
	old := slices.Contains(oldAtomics, operation)
	switch {
	case fetches && (!old || slices.Contains([]string{"xchg", "inc", "dec", "cmpxchg"}, operation)),
		explicit && (old && !fetches || operation == "init"),
		strings.HasPrefix(name, "atom_") && (fetches || !old):
		return builtin{}
	}
	var b builtin
	switch operation {
	case "add", "sub", "xchg", "min", "max", "and", "or", "xor", "exchange":
		b = shape(tree.Atomic, "e:_e")
	case "inc", "dec":
		b = shape(tree.Atomic, "e:_")
	case "cmpxchg":
		b = shape(tree.Atomic, "e:_ee")
	case "compare_exchange_strong", "compare_exchange_weak":
		b = shape(tree.Atomic, "B:__e")
	case "flag_test_and_set":
		b = shape(tree.Atomic, "B:_")
	case "load":
		b = shape(tree.AtomicLoad, "e:_")
	case "store", "init":
		b = shape(tree.AtomicStore, "v:_e")
	case "flag_clear":
		b = shape(tree.AtomicStore, "v:_")
	}
	if explicit {
		b.params += "_*"
	}
	return b
}

// patternBuiltin finds the functions whose names are made of parts.
func patternBuiltin(name string) builtin {
	prefix, rest, _ := strings.Cut(name, "_")
	switch {
	case prefix == "convert":
		if t := builtinType(strings.TrimSuffix(trimRounding(rest), "_sat")); t != nil && t.Scalar().IsArithmetic() && t.Kind != tree.Bool {
			return namedShape(tree.Conversion, t, "_")
		}
	case prefix == "as":
		if t := builtinType(rest); t != nil && t.Scalar().IsArithmetic() {
			return namedShape(tree.Reinterpret, t, "_")
		}
	case strings.HasPrefix(name, "vload"), strings.HasPrefix(name, "vstore"):
		return vectorAccess(trimRounding(name))
	case strings.HasPrefix(name, "work_group_"):
		return collective(tree.GroupCall, name[len("work_group_"):])
	case strings.HasPrefix(name, "sub_group_"):
		return collective(tree.SubGroupCall, strings.TrimPrefix(name[len("sub_group_"):], "non_uniform_"))
	}
	return builtin{}
}

func trimRounding(name string) string {
	if n := len(name) - len("_rte"); n > 0 && name[n:len(name)-1] == "_rt" && strings.Contains("ezpn", name[len(name)-1:]) {
		return name[:n]
	}
	return name
}

func vectorAccess(name string) builtin {
	stem := strings.TrimRight(name, "0123456789")
	lanes, _ := strconv.ParseInt(name[len(stem):], 10, 64)
	if stem == name && strings.HasSuffix(stem, "_half") {
		lanes = 1
	} else if !isLaneCount(lanes) {
		return builtin{}
	}
	switch stem {
	case "vload":
		return builtin{family: tree.VectorLoad, result: 'L', params: "Z_", lanes: lanes}
	case "vload_half", "vloada_half":
		return namedShape(tree.VectorLoad, tree.VectorOf(tree.FloatType, lanes), "Z_")
	case "vstore":
		return builtin{family: tree.VectorStore, result: 'v', params: "LZ_", lanes: lanes}
	case "vstore_half", "vstorea_half":
		return builtin{family: tree.VectorStore, result: 'v', params: "_Z_", lanes: lanes}
	}
	return builtin{}
}

func collective(family tree.Family, operation string) builtin {
	switch operation {
	case "all", "any", "elect", "all_equal":
		return shape(family, "I:*")
	case "broadcast", "broadcast_first", "shuffle", "shuffle_xor", "shuffle_up", "shuffle_down", "rotate", "clustered_rotate":
		return shape(family, "g:g*")
	}
	for _, kind := range [...]string{"reduce_", "scan_inclusive_", "scan_exclusive_", "clustered_reduce_"} {
		if how, ok := strings.CutPrefix(operation, kind); ok && slices.Contains(reductions, how) {
			return shape(family, "g:g*")
		}
	}
	return builtin{}
}

var reductions = []string{"add", "min", "max", "mul", "and", "or", "xor", "logical_and", "logical_or", "logical_xor"}
