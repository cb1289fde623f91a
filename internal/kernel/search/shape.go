package search

import (
	"math/bits"
	"slices"

	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// shapes returns ordinary local sizes for a kernel, the likeliest first.
func shapes(k *interp.Kernel, l *launch.Launch) [][3]int64 {
	if l.Dims > 0 && l.Local == nil {
		return [][3]int64{[...][3]int64{{256, 1, 1}, {16, 16, 1}, {8, 8, 4}}[l.Dims-1]}
	}
	dims := groupDimensions(k, l)
	var list [][3]int64
	for _, sizes := range groupSizes(k, len(dims)) {
		shape := [3]int64{1, 1, 1}
		for i, dim := range dims {
			shape[dim] = sizes[i]
		}
		if volume(shape) <= usualSize && !slices.Contains(list, shape) {
			list = append(list, shape)
		}
	}
	return list
}

// flatShapes returns a shape once for each of its dimensions, with all the others narrowed to one work-item.
func flatShapes(shape [3]int64) (list [][3]int64) {
	for dim, size := range shape {
		if size > 1 {
			flat := [3]int64{1, 1, 1}
			flat[dim] = size
			list = append(list, flat)
		}
	}
	return list
}

// groupDimensions returns the dimensions in which a kernel expects its groups to have more than one work-item.
func groupDimensions(k *interp.Kernel, l *launch.Launch) (dims []int) {
	ids := k.LocalID
	if ids == [3]tree.Expr{} {
		ids = k.GlobalID
	}
	for dim, id := range ids {
		if id != nil && (l.Dims == 0 || dim < l.Dims) {
			dims = append(dims, dim)
		}
	}
	if dims == nil && k.Waits() && k.GroupID == [3]tree.Expr{} {
		return []int{0} // a kernel that takes a lock expects company, even if it asks for no id
	}
	return dims
}

// groupSizes returns sizes in so many dimensions: those that fit the kernel's local arrays, and then the usual ones.
func groupSizes(k *interp.Kernel, dims int) (sizes [][3]int64) {
	switch dims {
	case 0:
		return [][3]int64{{}}
	case 1:
		first := int64(8)
		if k.Cooperates {
			first = 64
		}
		if lengths := arrayLengths(k); len(lengths) > 0 {
			first = min(max(powerOfTwo(slices.Max(lengths)), 2), 256)
			for _, n := range lengths {
				sizes = append(sizes, [3]int64{n}, [3]int64{powerOfTwo(n)})
			}
		}
		return slices.Concat([][3]int64{{first}}, sizes, [][3]int64{{256}, {128}, {64}, {32}, {16}, {8}, {4}})
	case 2:
		for _, v := range k.LocalVars {
			if t := v.Type; t.Kind == tree.Array && t.Elem.Kind == tree.Array && t.Len > 1 && t.Elem.Len > 1 {
				side := min(powerOfTwo(min(t.Len, t.Elem.Len)), 16)
				sizes = append(sizes, [3]int64{side, side}, [3]int64{t.Elem.Len, t.Len}, [3]int64{t.Len, t.Elem.Len})
			}
		}
		return append(sizes[:min(len(sizes), 6)], [][3]int64{{8, 8}, {16, 16}, {4, 4}, {32, 8}, {32, 4}, {16, 4}}...)
	}
	return [][3]int64{{4, 4, 4}, {8, 8, 4}, {2, 2, 2}, {16, 16, 1}, {8, 8, 1}}
}

// arrayLengths returns a few of the lengths of a kernel's local arrays.
func arrayLengths(k *interp.Kernel) (lengths []int64) {
	for _, v := range k.LocalVars {
		for t := v.Type; t.Kind == tree.Array; t = t.Elem {
			if t.Len > 1 && len(lengths) < 3 && !slices.Contains(lengths, t.Len) {
				lengths = append(lengths, t.Len)
			}
		}
	}
	return lengths
}

func volume(shape [3]int64) int64 {
	return min(shape[0], maxLocal) * min(shape[1], maxLocal) * shape[2]
}

// powerOfTwo rounds a positive number down to one.
func powerOfTwo(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }
