package interp

import (
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func (bi *builtins) workItem(call *tree.BuiltinCall) column {
	s := bi.setup
	switch call.Name {
	case "get_work_dim":
		return bi.alu.constant(int64(s.Dims), Extent)
	case "get_global_linear_id":
		return bi.alu.perItem(anyID|anyDim|s.SizeGuesses, func(it *Item) int64 {
			return it.Global[0] - s.Offset[0] + s.Global[0]*(it.Global[1]-s.Offset[1]+s.Global[1]*(it.Global[2]-s.Offset[2]))
		})
	case "get_local_linear_id":
		return bi.alu.perItem(ItemID|anyDim|GroupSize, func(it *Item) int64 {
			return it.Local[0] + s.localSize(it, 0)*(it.Local[1]+s.localSize(it, 1)*it.Local[2])
		})
	}
	if len(call.Args) == 0 {
		return bi.alu.constant(1, unknown|anyID) // sub-groups are the device's choice
	}
	dim := bi.alu.compact(bi.code.eval(call.Args[0])[0])
	if !dim.uniform() {
		return bi.alu.constant(0, unknown|anyID)
	}
	c := bi.workItemAlong(call.Name, dim.bits[0])
	c.taint |= dim.taint.outcome()
	return c
}

func (bi *builtins) workItemAlong(name string, along int64) column {
	s, dim := bi.setup, int(along)
	isID := strings.HasSuffix(name, "_id")
	if along < 0 || along >= int64(s.Dims) {
		if isID && bi.probe != nil && bi.probe.dim == dim {
			return bi.alu.perItem(missingDim|anyID, func(it *Item) int64 { return it.Global[dim] })
		}
		return bi.alu.constant(truth(!isID && name != "get_global_offset"), 0)
	}
	switch name {
	case "get_global_id":
		return bi.alu.perItem(anyID|dimTaint(dim)|s.OffsetGuesses, func(it *Item) int64 { return it.Global[dim] })
	case "get_local_id":
		return bi.alu.perItem(ItemID|GroupSize|dimTaint(dim), func(it *Item) int64 { return it.Local[dim] })
	case "get_group_id":
		return bi.alu.perItem(GroupID|GroupSize|dimTaint(dim), func(it *Item) int64 { return it.Group[dim] })
	case "get_global_size":
		return bi.alu.constant(s.Global[dim], Extent|groupCount|s.SizeGuesses)
	case "get_local_size":
		return bi.alu.perItem(Extent|GroupSize, func(it *Item) int64 { return s.localSize(it, dim) })
	case "get_enqueued_local_size":
		return bi.alu.constant(s.Local[dim], Extent|GroupSize)
	case "get_num_groups":
		return bi.alu.constant(s.groups(dim), Extent|groupCount|GroupSize|s.SizeGuesses)
	case "get_global_offset":
		return bi.alu.constant(s.Offset[dim], Extent|s.OffsetGuesses)
	}
	return bi.alu.constant(1, unknown)
}

// localSize returns the size of an item's own group, which is less in the last group of a non-uniform launch.
func (s *Setup) localSize(it *Item, dim int) int64 {
	if rest := s.Global[dim] - it.Group[dim]*s.Local[dim]; 0 < rest && rest < s.Local[dim] {
		return rest
	}
	return s.Local[dim]
}
