package model

import (
	"math"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// listed is how many entries of a list of platforms or devices become objects. The rest are unknown.
const listed = 4

// A question is something asked of an object, to which the answer never changes.
type question struct {
	of    *Object
	what  string
	about int64 // a device type, or an index
}

// answer returns the symbol for a question, which fill sets up the first time.
func (s step) answer(q question, kind sym.Kind, fill func(*sym.Symbol)) *sym.Symbol {
	answer := s.answers[q]
	if answer == nil {
		answer = s.Symbol(kind, "")
		s.answers[q] = answer
		if fill != nil {
			fill(answer)
		}
	}
	return answer
}

func (s step) input(q question, l limits) sym.Expr {
	return s.answer(q, sym.Input, func(answer *sym.Symbol) {
		answer.Min, answer.Max, answer.Typical = l.min, l.max, l.typical
	}).Expr()
}

func (s step) count(q question) sym.Expr { return s.input(q, limits{1, 64, []int64{1, 2}}) }

// member returns one of the platforms or root devices that a question lists.
func (s step) member(q question, kind Kind, index int64) sym.Expr {
	available := s.count(q)
	q.what, q.about = q.what+"[]", q.about*listed+index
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
		s.Store(count.Expr, 4, value.Of(available))
	}
}

func (s step) fillList(address, count sym.Expr, item func(index int64) sym.Expr) {
	if address.Is(0) {
		return
	}
	n, known := s.number(count)
	if !known || n > listed {
		n = listed
		s.Clobber(address, sym.Mul(count, sym.Const(s.word())))
	}
	for i := range s.room(address, s.word(), n) {
		s.Store(sym.Add(address, sym.Const(i*s.word())), s.word(), value.Of(item(i)))
	}
}

// listKernels makes a program's kernels. Their order is the driver's, so only a single one is known.
func (s step) listKernels(out *Operand, room sym.Expr) (count sym.Expr) {
	program := s.op.Object("program")
	build := s.executable(program)
	count = s.answer(question{of: program, what: s.op.Name + "#"}, sym.Opaque, nil).Expr()
	if build != nil && build.Module != nil && build.Module.Complete() {
		count = sym.Const(int64(len(build.Module.Kernels())))
	}
	if !count.Equal(sym.Const(1)) {
		if !out.Is(0) {
			s.Clobber(out.Expr, sym.Mul(room, sym.Const(s.word())))
		}
		return count
	}
	s.fillList(out.Expr, count, func(int64) sym.Expr {
		o := s.newObject(Kernel)
		o.Parent, o.Build, o.KernelName = program, build, build.Module.Kernels()[0].Name
		s.add(o, State{ArgsKnown: true})
		return o.Symbol.Expr()
	})
	return count
}

// query applies a clGet*Info call.
func (s step) query() {
	name, out, size := s.op.Role(clapi.InfoName), s.op.Role(clapi.InfoValue), s.op.Role(clapi.InfoSize).Expr
	var query *clapi.Query
	if n, ok := s.number(name.Expr); ok {
		query = clapi.LookupQuery(name.Spec.Type.Name, n)
	}
	o := s.op.Operands[0].Object
	if s.op.Name == "clGetEventInfo" && (query == nil || query.Name == "CL_EVENT_COMMAND_EXECUTION_STATUS") {
		s.observe(o)
	}
	var needed sym.Expr
	switch {
	case query == nil:
		needed = s.opaque()
		s.clobber(out.Expr, size)
	case query.Len == 1 && query.Result.Pointers == 0:
		needed = sym.Const(s.sizeOf(query.Result.Name))
		s.answerScalar(o, query, out.Expr, size)
	default:
		needed = s.answerList(o, query, out.Expr, size)
	}
	if sizeOut := s.op.Role(clapi.InfoSizeOut); !sizeOut.Is(0) {
		s.Store(sizeOut.Expr, s.word(), value.Of(needed))
	}
}

func (s step) clobber(address, size sym.Expr) {
	if !address.Is(0) {
		s.Clobber(address, size)
	}
}

func (s step) answerScalar(o *Object, query *clapi.Query, address, room sym.Expr) {
	size := s.sizeOf(query.Result.Name)
	if !room.Equal(sym.Const(size)) || s.room(address, size, 1) == 0 || size > 8 {
		s.clobber(address, room)
		return
	}
	s.Store(address, size, value.Of(s.scalar(o, query)))
}

func (s step) answerList(o *Object, query *clapi.Query, address, room sym.Expr) (needed sym.Expr) {
	q := question{of: o, what: query.Name}
	word := sym.Const(s.word())
	switch query.Name {
	case "CL_CONTEXT_DEVICES":
		count := s.deviceCount(o)
		stored := count
		if n, ok := s.number(room); ok {
			stored = sym.Const(n / s.word())
		}
		s.fillList(address, stored, func(i int64) sym.Expr {
			if o != nil && i < int64(len(o.Devices)) {
				return o.Devices[i].Symbol.Expr()
			}
			return s.member(q, Device, i)
		})
		return sym.Mul(count, word)
	case "CL_DEVICE_MAX_WORK_ITEM_SIZES":
		s.clobber(address, room)
		for i := range s.room(address, s.word(), 3) {
			q.about = i
			s.Store(sym.Add(address, sym.Mul(word, sym.Const(i))), s.word(), value.Of(s.input(q, groupSize)))
		}
		return sym.Mul(word, sym.Const(3))
	case "CL_PROGRAM_BINARIES":
		s.Escape(address) // the driver writes through the pointers
		return s.opaque()
	}
	if s.clobber(address, room); query.Len > 0 {
		return sym.Const(int64(query.Len) * s.sizeOf(query.Result.Name))
	}
	q.what += "#"
	return s.answer(q, sym.Opaque, func(size *sym.Symbol) { size.Min, size.Max = 0, math.MaxInt32 }).Expr()
}

func (s step) deviceCount(context *Object) sym.Expr {
	if context != nil && context.Devices != nil {
		return sym.Const(int64(len(context.Devices)))
	}
	if context == nil || context.Made == nil || context.Made.Name == "clCreateContext" {
		return s.answer(question{of: context, what: "devices#"}, sym.Opaque, func(n *sym.Symbol) { n.Min, n.Max = 1, 64 }).Expr()
	}
	return s.count(question{of: context, what: "CL_CONTEXT_DEVICES"})
}
