package compile

import (
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// Keywords are those of OpenCL C that name no type, with the attributes that it adds.
var Keywords = slices.Concat(underscoredKeywords, []string{
	"kernel", "global", "local", "constant", "private", "read_only", "write_only", "read_write",
	"if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto", "sizeof", "vec_step",
	"const", "volatile", "restrict", "signed", "unsigned", "struct", "union", "enum", "typedef", "static", "extern", "inline",
	"reqd_work_group_size", "work_group_size_hint", "vec_type_hint",
})

// TypeNames returns the names of the built-in types.
var TypeNames = sync.OnceValue(func() []string {
	names := slices.Concat([]string{
		"void", "bool", "size_t", "ptrdiff_t", "intptr_t", "uintptr_t", "sampler_t", "event_t", "cl_mem_fence_flags", "memory_order",
		"memory_scope", "queue_t", "clk_event_t", "ndrange_t", "reserve_id_t", "kernel_enqueue_flags_t", "clk_profiling_info",
		"atomic_int", "atomic_uint", "atomic_long", "atomic_ulong", "atomic_float", "atomic_double", "atomic_flag",
	}, imageTypes)
	for _, scalar := range []string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double", "half"} {
		for _, lanes := range []string{"", "2", "3", "4", "8", "16"} {
			names = append(names, scalar+lanes)
		}
	}
	return names
})

// ConstantNames returns the names of the built-in constants.
var ConstantNames = sync.OnceValue(func() []string {
	names := []string{
		"NULL", "UINT_MAX", "LONG_MAX", "LONG_MIN", "ULONG_MAX", "MAXFLOAT", "INFINITY", "NAN", "HUGE_VAL", "HUGE_VALF",
		"FLT_MAX", "FLT_MIN", "FLT_EPSILON", "DBL_MAX", "DBL_MIN", "DBL_EPSILON", "HALF_MAX", "HALF_MIN", "HALF_EPSILON",
	}
	for _, constant := range &integers {
		names = append(names, constant.name)
	}
	for _, name := range slices.Concat(channelOrders[:], channelTypes[:]) {
		names = append(names, "CLK_"+name)
	}
	for _, name := range &mathConstants {
		names = append(names, name, name+"_F", name+"_H")
	}
	return names
})

// Type returns the built-in type of a name, or nil.
func Type(name string) *tree.Type { return builtinType(name) }

// Constant returns the built-in constant of a name, or nil.
func Constant(name string) tree.Expr { return builtinConstant(name, source.Span{}) }

// IsTaken reports whether OpenCL C has a meaning for a name.
func IsTaken(name string) bool {
	return slices.Contains(Keywords, name) || slices.Contains([]string{"auto", "register", "pipe", "generic", "__generic", "defined"}, name) ||
		Type(name) != nil || Constant(name) != nil || isBuiltin(name)
}

// Needs20 reports whether a built-in name came with OpenCL C 2.0.
func Needs20(name string) bool { return introducedIn(name) == 200 }

// IsComputed reports whether a name stands for the value of a build option that the host works out as it runs.
func IsComputed(name string) bool { return name == unknownValue }

// Lanes returns those that a component name picks from a vector, or nil if it is no valid one.
func Lanes(name string, vector *tree.Type) []uint8 {
	if lanes := pickLanes(name, uint8(vector.Len)); len(lanes) == 1 || isLaneCount(int64(len(lanes))) {
		return lanes
	}
	return nil
}
