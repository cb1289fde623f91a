package sim

import (
	"math"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func (m *machine) builtin(call *tree.BuiltinCall) value {
	switch call.Family {
	case tree.WorkItem:
		return m.scalar(m.workItem(call))
	case tree.Pure:
		return m.pure(call, m.evalAll(call.Args))
	case tree.PureOut:
		return m.pureOut(call)
	case tree.Conversion:
		return m.conversion(call)
	case tree.Reinterpret:
		return m.reinterpret(m.eval(call.Args[0]), call.Args[0].Type().Scalar(), call.T)
	case tree.Barrier:
		m.barrier(call)
	case tree.GroupCall, tree.SubGroupCall:
		return m.collective(call)
	case tree.Atomic, tree.AtomicLoad, tree.AtomicStore:
		return m.atomic(call)
	case tree.VectorLoad, tree.VectorStore:
		return m.vectorAccess(call)
	case tree.AsyncCopy:
		return m.asyncCopy(call)
	case tree.WaitEvents:
		m.waitEvents(call)
	case tree.ImageRead, tree.ImageWrite, tree.ImageQuery:
		return m.image(call)
	case tree.Fence, tree.Harmless:
		m.evalAll(call.Args)
	case tree.AddressCast:
		pointer := m.eval(call.Args[0])[0]
		pointer.taint |= unknown
		return m.scalar(pointer)
	default:
		return m.unseen(call, call.Args, false)
	}
	return m.unknown(call.T, 0)
}

func (m *machine) pureOut(call *tree.BuiltinCall) value {
	args, last := m.evalAll(call.Args), len(call.Args)-1
	if t := call.Args[last].Type().Elem; t != nil {
		m.store(place{node: call, t: t, address: args[last][0]}, m.opaque(t, args[:last]))
	}
	return m.opaque(call.T, args[:last])
}

func (m *machine) vectorAccess(call *tree.BuiltinCall) value {
	var stored value
	if call.Family == tree.VectorStore {
		stored = m.detach(m.eval(call.Args[0]))
	}
	pointer, offset, stride, count := call.Extent()
	elem := pointer.Type().Elem
	if elem == nil || !elem.IsArithmetic() {
		return m.unseen(call, []tree.Expr{offset, pointer}, false)
	}
	index := m.eval(offset)[0]
	p := place{node: call, t: tree.VectorOf(elem, count)}
	p.address = m.map2(m.eval(pointer)[0], index, func(x, y int64) int64 { return displace(x, y*stride*elem.Size) })
	if stored == nil {
		return m.load(p)
	}
	m.store(p, stored)
	return m.unknown(call.T, 0)
}

func (m *machine) conversion(call *tree.BuiltinCall) value {
	v, from, to := m.eval(call.Args[0]), call.Args[0].Type().Scalar(), call.T.Scalar()
	out := m.columns.take(len(v))
	for i, c := range v {
		if round := roundingOf(call.Name); from.Kind == tree.Float && to.Kind == tree.Int && round != nil {
			c = m.map1(c, func(x int64) int64 { return fromFloat(from, round(toFloat(x))) })
		}
		if to.Kind == tree.Int && to.Size < 8 && strings.Contains(call.Name, "_sat") {
			out[i] = m.map1(m.convertScalar(c, from, tree.LongType), func(x int64) int64 { return saturate(to, x) })
		} else {
			out[i] = m.convertScalar(c, from, to)
		}
	}
	return out
}

func roundingOf(name string) func(float64) float64 {
	switch name[max(len(name)-4, 0):] {
	case "_rte":
		return math.RoundToEven
	case "_rtp":
		return math.Ceil
	case "_rtn":
		return math.Floor
	}
	return nil
}

// saturate clamps to the range of an integer type.
func saturate(t *tree.Type, x int64) int64 {
	if t.Size == 8 {
		return x
	} else if t.Unsigned {
		return min(max(x, 0), 1<<(8*t.Size)-1)
	}
	return min(max(x, -1<<(8*t.Size-1)), 1<<(8*t.Size-1)-1)
}

func (m *machine) reinterpret(v value, from, to *tree.Type) value {
	t := to.Scalar()
	if t.Size != from.Size {
		return m.opaque(to, []value{v})
	}
	out := m.columns.take(int(to.Lanes()))
	for i := range out {
		out[i] = m.map1(v.part(i), func(x int64) int64 { return decode(t, encode(from, x)) })
	}
	return out
}

func (m *machine) workItem(call *tree.BuiltinCall) column {
	s := m.setup
	switch call.Name {
	case "get_work_dim":
		return m.constant(int64(s.Dims), extent)
	case "get_global_linear_id":
		return m.perItem(anyID|anyDim|s.SizeGuesses, func(it *Item) int64 {
			return it.Global[0] - s.Offset[0] + s.Global[0]*(it.Global[1]-s.Offset[1]+s.Global[1]*(it.Global[2]-s.Offset[2]))
		})
	case "get_local_linear_id":
		return m.perItem(ItemID|anyDim|GroupSize, func(it *Item) int64 {
			return it.Local[0] + s.localSize(it, 0)*(it.Local[1]+s.localSize(it, 1)*it.Local[2])
		})
	}
	if len(call.Args) == 0 {
		return m.constant(1, unknown|anyID) // sub-groups are the device's choice
	}
	dim := m.compact(m.eval(call.Args[0])[0])
	if !dim.uniform() {
		return m.constant(0, unknown|anyID)
	}
	c := m.workItemAlong(call.Name, dim.bits[0])
	c.taint |= dim.taint.outcome()
	return c
}

func (m *machine) workItemAlong(name string, along int64) column {
	s, dim := m.setup, int(along)
	isID := strings.HasSuffix(name, "_id")
	if along < 0 || along >= int64(s.Dims) {
		if isID && m.probe != nil && m.probe.dim == dim {
			return m.perItem(stray|anyID, func(it *Item) int64 { return it.Global[dim] })
		}
		return m.constant(truth(!isID && name != "get_global_offset"), 0)
	}
	switch name {
	case "get_global_id":
		return m.perItem(anyID|dimTaint(dim)|s.OffsetGuesses, func(it *Item) int64 { return it.Global[dim] })
	case "get_local_id":
		return m.perItem(ItemID|GroupSize|dimTaint(dim), func(it *Item) int64 { return it.Local[dim] })
	case "get_group_id":
		return m.perItem(GroupID|GroupSize|dimTaint(dim), func(it *Item) int64 { return it.Group[dim] })
	case "get_global_size":
		return m.constant(s.Global[dim], extent|s.SizeGuesses)
	case "get_local_size":
		return m.perItem(extent|GroupSize, func(it *Item) int64 { return s.localSize(it, dim) })
	case "get_enqueued_local_size":
		return m.constant(s.Local[dim], extent|GroupSize)
	case "get_num_groups":
		return m.constant(s.groups(dim), extent|GroupSize|s.SizeGuesses)
	case "get_global_offset":
		return m.constant(s.Offset[dim], extent|s.OffsetGuesses)
	}
	return m.constant(1, unknown)
}

func (m *machine) perItem(taint Taint, f func(*Item) int64) column {
	out := m.varying(taint)
	for _, lane := range m.active {
		out.bits[lane] = f(&m.lanes[lane].Item)
	}
	return m.compact(out)
}

// localSize returns the size of an item's own group, which is less in the last group of a non-uniform launch.
func (s *Setup) localSize(it *Item, dim int) int64 {
	if rest := s.Global[dim] - it.Group[dim]*s.Local[dim]; 0 < rest && rest < s.Local[dim] {
		return rest
	}
	return s.Local[dim]
}
