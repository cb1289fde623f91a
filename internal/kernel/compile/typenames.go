package compile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func scalarType(name string) *tree.Type {
	for _, t := range [...]*tree.Type{
		tree.IntType, tree.FloatType, tree.UintType, tree.VoidType, tree.CharType, tree.UcharType, tree.DoubleType,
		tree.SizeType, tree.ShortType, tree.UshortType, tree.LongType, tree.UlongType, tree.BoolType, tree.HalfType, tree.PtrdiffType,
	} {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// builtinType returns the type that OpenCL C gives a name, or nil.
func builtinType(name string) *tree.Type {
	stem := strings.TrimRight(name, "0123456789")
	if t := scalarType(stem); t != nil {
		if stem == name {
			return t
		}
		lanes, _ := strconv.ParseInt(name[len(stem):], 10, 64)
		if isLaneCount(lanes) && (t.Kind == tree.Int || t.Kind == tree.Float) && !strings.HasSuffix(stem, "_t") {
			return tree.VectorOf(t, lanes)
		}
		return nil
	}
	handle := tree.Type{Name: name, Size: 8, Align: 8}
	switch name {
	case "intptr_t", "uintptr_t":
		handle.Kind, handle.Unsigned = tree.Int, name[0] == 'u'
	case "cl_mem_fence_flags", "memory_order", "memory_scope":
		return tree.UintType
	case "kernel_enqueue_flags_t", "clk_profiling_info":
		return tree.IntType
	case "sampler_t":
		handle.Kind = tree.Sampler
	case "event_t":
		handle.Kind = tree.Event
	case "queue_t":
		handle.Kind = tree.Queue
	case "clk_event_t", "ndrange_t", "reserve_id_t":
		handle.Kind = tree.Opaque
	default:
		if !slices.Contains(imageTypes, name) {
			return atomicType(name)
		}
		handle.Kind, handle.Dims = tree.Image, int(name[len("image")]-'0')
	}
	return new(handle)
}

var imageTypes = []string{
	"image1d_t", "image1d_array_t", "image1d_buffer_t", "image2d_t", "image2d_array_t", "image2d_depth_t", "image2d_array_depth_t",
	"image2d_msaa_t", "image2d_array_msaa_t", "image2d_msaa_depth_t", "image2d_array_msaa_depth_t", "image3d_t",
}

func atomicType(name string) *tree.Type {
	plain := plainType(name)
	if plain == nil || !plain.IsArithmetic() {
		return nil
	}
	atomic := *plain
	atomic.Name, atomic.Atomic = name, true
	return &atomic
}

// plainType returns the type of what an atomic type holds, or nil if the name is not of one.
func plainType(atomic string) *tree.Type {
	switch name, ok := strings.CutPrefix(atomic, "atomic_"); {
	case !ok || strings.HasPrefix(name, "atomic_"):
		return nil
	case name == "flag":
		return tree.IntType
	default:
		return builtinType(name)
	}
}

func basicType(name string) *tree.Type {
	switch name {
	case "signed char":
		return tree.CharType
	case "long long":
		return tree.LongType
	case "unsigned long long":
		return tree.UlongType
	}
	if signed, ok := strings.CutPrefix(name, "unsigned "); ok {
		name = "u" + signed
	}
	return builtinType(name)
}
