package model

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// maxListed is how many entries of a list of platforms or devices become objects. The rest are unknown.
const maxListed = 4

// A Listing is the place of a platform or device in the answer to a query.
type Listing struct {
	Op        *Op // the first call that gave it
	Index     int64
	Available sym.Expr // how many there are
}

// member returns one of the platforms or root devices that a question lists.
func (s step) member(q question, kind Kind, index int64) sym.Expr {
	available := s.count(q)
	q.what, q.about = q.what+"[]", q.about*maxListed+index
	return s.answer(q, sym.Handle, func(handle *sym.Symbol) {
		handle.NonZero = true
		s.register(&Object{Symbol: handle, Kind: kind, Listed: &Listing{Op: s.op, Index: index, Available: available}})
	}).Expr()
}

// list applies a call that fills an array with handles.
func (s step) list() {
	out := s.op.Role(clapi.HandlesOut)
	room, kind := s.op.Operands[out.Spec.Length].Expr, KindOf(out.Spec.Type.Name)
	q := question{of: s.op.Operands[0].Object, what: s.op.Name}
	if kind == Device {
		q.about, _ = s.number(s.op.Value("device_type"))
	}
	available := s.count(q)
	switch {
	case kind == Kernel:
		available = s.listKernels(out, room)
	case s.op.Func.Ownership == clapi.Creates:
		s.fillList(out.Expr, room, func(int64) sym.Expr {
			o := s.newObject(Device)
			o.Parent = q.of
			// How many were made is the device's choice, so none is certain to need a release.
			s.add(o, State{Lost: true})
			return o.Symbol.Expr()
		})
	default:
		s.fillList(out.Expr, room, func(i int64) sym.Expr { return s.member(q, kind, i) })
	}
	if count := s.op.Role(clapi.CountOut); !count.Is(0) {
		s.Store(count.Expr, intSize, value.Of(available))
	}
}

func (s step) fillList(address, count sym.Expr, handle func(index int64) sym.Expr) {
	if address.Is(0) {
		return
	}
	n, known := s.number(count)
	if !known || n > maxListed {
		n = maxListed
		s.Clobber(address, sym.Scale(count, s.word()))
	}
	for i := range s.room(address, s.word(), n) {
		s.Store(s.item(address, i), s.word(), value.Of(handle(i)))
	}
}
