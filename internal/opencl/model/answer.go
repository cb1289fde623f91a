package model

import (
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// maxDevices is more platforms or devices than a machine has.
const maxDevices = 64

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
		if s.run != nil {
			s.run.questions[q.of] = append(s.run.questions[q.of], q)
		}
		if fill != nil {
			fill(answer)
		}
	}
	return answer
}

// input answers with a number that the machine chooses.
func (s step) input(q question, l limits) sym.Expr {
	return s.answer(q, sym.Input, func(answer *sym.Symbol) {
		answer.Min, answer.Max, answer.Typical = l.min, l.max, l.typical
	}).Expr()
}

func (s step) count(q question) sym.Expr { return s.input(q, limits{1, maxDevices, []int64{1, 2}}) }

// limits are the values that devices give for a query.
type limits struct {
	min, max int64
	typical  []int64
}

var groupSize = limits{1, 1 << 16, []int64{256, 1024, 512}}

func limitsOf(query string) (limits, bool) {
	switch query {
	case "CL_DEVICE_MAX_WORK_GROUP_SIZE", "CL_KERNEL_WORK_GROUP_SIZE":
		return groupSize, true
	case "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE":
		return limits{1, 1024, []int64{32, 64, 8}}, true
	case "CL_DEVICE_MAX_COMPUTE_UNITS":
		return limits{1, 1 << 16, []int64{8, 20, 4}}, true
	case "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS":
		return limits{3, 16, []int64{3}}, true
	case "CL_DEVICE_LOCAL_MEM_SIZE":
		return limits{1 << 14, 1 << 32, []int64{32 << 10, 48 << 10}}, true
	case "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE":
		return limits{1 << 16, 1 << 40, []int64{1 << 16}}, true
	case "CL_DEVICE_MAX_MEM_ALLOC_SIZE", "CL_DEVICE_GLOBAL_MEM_SIZE":
		return limits{1 << 25, 1 << 44, []int64{1 << 30}}, true
	case "CL_DEVICE_MEM_BASE_ADDR_ALIGN":
		return limits{512, 1 << 16, []int64{1024, 4096}}, true
	}
	return limits{}, false
}

// scalar returns the answer to a query for one number or handle.
func (s step) scalar(o *Object, query *clapi.Query) sym.Expr {
	if o == nil || changes(query) {
		return s.opaque()
	}
	if answer, ok := s.attribute(o, query.Name); ok {
		return answer
	}
	q := question{of: o, what: query.Name}
	if device := s.op.Object("device"); device != nil {
		q.about = int64(device.Symbol.ID)
	}
	if l, ok := limitsOf(query.Name); ok {
		return s.input(q, l)
	}
	kind := KindOf(query.Result.Name)
	if kind == 0 {
		return s.answer(q, sym.Opaque, nil).Expr()
	}
	if related := related(o, kind); related != nil && s.state(related).Released == nil {
		return related.Symbol.Expr()
	}
	return s.answer(q, sym.Opaque, func(handle *sym.Symbol) {
		borrowed := s.adopt(handle.Expr(), kind)
		borrowed.initial.Refs, borrowed.initial.Borrowed = 0, true
	}).Expr()
}

// changes reports whether asking again may give another answer.
func changes(query *clapi.Query) bool {
	name := query.Name
	return strings.HasSuffix(name, "_COUNT") || strings.HasSuffix(name, "_STATUS") || query.Family == "cl_kernel_arg_info" ||
		query.Family == "cl_program_build_info" || query.Family == "cl_kernel_sub_group_info"
}

// attribute returns an answer that follows from how the object was made.
func (s step) attribute(o *Object, query string) (sym.Expr, bool) {
	switch query {
	case "CL_CONTEXT_NUM_DEVICES":
		return s.deviceCount(o), true
	case "CL_PROGRAM_NUM_DEVICES":
		return s.programDevices(o), true
	case "CL_MEM_SIZE":
		return o.Size.Expr, o.Kind != Image
	case "CL_MEM_FLAGS", "CL_QUEUE_PROPERTIES":
		return sym.Const(o.Flags), o.FlagsKnown && !s.state(o).Unsure
	case "CL_KERNEL_NUM_ARGS":
		if kernel := o.Signature(); kernel != nil && !kernel.Uncertain && !o.Build.Assumed.Has(evidence.KernelName) {
			return sym.Const(int64(len(kernel.Params))), true
		}
	}
	if shape := o.Image; shape != nil {
		switch query {
		case "CL_IMAGE_WIDTH":
			return shape.Extent[0], true
		case "CL_IMAGE_HEIGHT":
			return shape.Extent[1], shape.Type == clapi.CL_MEM_OBJECT_IMAGE2D || shape.Type == clapi.CL_MEM_OBJECT_IMAGE3D
		case "CL_IMAGE_NUM_MIP_LEVELS":
			return shape.Levels, shape.MayHaveLevels()
		case "CL_IMAGE_ELEMENT_SIZE":
			return sym.Const(shape.PixelSize), shape.PixelSize > 0
		}
	}
	return sym.Expr{}, false
}

// related returns the object of a kind that o belongs to, or nil.
func related(o *Object, kind Kind) *Object {
	switch {
	case kind == CLContext:
		return o.Context
	case kind == Queue && o.Command != nil:
		return o.Command.Queue
	case o.Parent != nil && o.Parent.Kind.Handle() == kind.Handle():
		return o.Parent
	}
	return nil
}

// Asked reports whether the program has made a query for a number, such as "CL_DEVICE_SVM_CAPABILITIES", on some path.
func (c *Context) Asked(query string) bool {
	for q := range c.path.answers {
		if q.what == query {
			return true
		}
	}
	return false
}
