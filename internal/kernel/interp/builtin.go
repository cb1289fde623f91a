package interp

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
