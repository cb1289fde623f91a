package model

import (
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

const (
	maxItems = 64 // bounds how much of a list is read
	intSize  = 4  // of cl_int and cl_uint
)

// A step is one call being applied to a path.
type step struct {
	*path
	Host
	op      *Op
	origins func(arg int, kind Kind) []Origin // see Call
}

// Call implements Path.
func (p *path) Call(h Host, call Call) (value.Value, bool) {
	if call.Name == ir.NamedKernel {
		return p.namedKernel(h, call), true
	}
	function := clapi.Lookup(call.Name)
	if function == nil {
		return value.Value{}, false
	}
	p.calls++
	op := &Op{Name: call.Name, Func: function, Site: h.Site(), Discarded: call.Discarded, serial: p.calls}
	s := step{path: p, Host: h, op: op, origins: call.Origins}
	if op.described = call.For != ""; op.described {
		op.Site.Binding = call.For
	}
	s.resolve(call.Args)
	op.read = evidence.Set{} // the handles of its lists have theirs
	s.openOutcome()
	for c, r := range p.rules(h) {
		if r.Call != nil {
			r.Call(c, op)
		}
	}
	p.last = op
	s.readInputs()
	s.accessBinaries()
	result := s.apply()
	s.accessOutputs()
	s.writeOutputs()
	p.lending = nil
	if function.Status {
		result = op.Status.Expr()
	}
	return value.Value{Expr: result, Origin: op.Returned}, true
}

// resolve fills in the operands. An argument that the call lacks is unknown.
func (s step) resolve(args []Arg) {
	params := s.op.Func.Params
	s.op.Operands = make([]Operand, len(params))
	for i := range params {
		operand := &s.op.Operands[i]
		operand.Param, operand.Spec = params[i].Name, &params[i]
		if i < len(args) {
			operand.Arg = args[i]
		} else {
			operand.Expr = s.opaque()
		}
	}
	for i := range params {
		switch operand := &s.op.Operands[i]; operand.Spec.Role {
		case clapi.Handle:
			operand.Object = s.adopt(operand.Expr, KindOf(operand.Spec.Type.Name))
			s.assume(operand.Object, operand.Assumed)
			if operand.Param == "kernel" && (s.op.Func.Enqueues || strings.HasPrefix(s.op.Name, "clSetKernelArg")) && i < len(args) {
				s.identify(operand, i)
			} else if (operand.Param == "buffer" || s.session.sharesGL) && s.op.Func.Enqueues && i < len(args) {
				s.traceMemory(operand.Object, i)
			}
		case clapi.HandleList, clapi.WaitList:
			s.resolveList(operand, s.op.Length(operand).Expr)
		case clapi.SVMPointer:
			operand.Object = s.svmAt(operand.Expr)
		}
	}
}

func (s step) resolveList(list *Operand, count sym.Expr) {
	n, whole := s.number(count)
	if list.Is(0) {
		list.Whole = true
		return
	}
	if !whole && s.holds(sym.Less(sym.Const(0), count)) {
		n = 1
	}
	items := s.words(list.Expr, min(n, maxItems))
	list.Whole = whole && int64(len(items)) == n
	for _, v := range items {
		item := Operand{Arg: Arg{Value: v, Span: list.Span}, Param: list.Param, Spec: list.Spec}
		item.Object = s.adopt(v.Expr, KindOf(list.Spec.Type.Name))
		s.assume(item.Object, v.Assumed)
		list.Items = append(list.Items, item)
	}
}

// apply changes the state, and returns the result of a call that does not return a status.
func (s step) apply() sym.Expr {
	switch f := s.op.Func; {
	case f.Enqueues:
		return s.enqueue()
	case f.Ownership == clapi.Retains:
		s.retain(s.op.Operands[0].Object)
	case f.Name == "clSVMFree":
		s.release(s.op.Object("svm_pointer"))
	case f.Ownership == clapi.Releases:
		if f.Name == "clReleaseCommandQueue" {
			s.flush(s.op.Operands[0].Object)
		}
		s.release(s.op.Operands[0].Object)
		if s.op.Site.failing() && s.op.Status != nil {
			// A second failure would not be taken back, and a retry would look like a double release.
			s.Assume(sym.Not(s.op.Status.Expr()))
		}
	case f.Index(clapi.InfoValue) >= 0:
		s.query()
	case f.Index(clapi.HandlesOut) >= 0:
		s.list()
	case f.Name == "clSVMAlloc" || KindOf(f.Result.Name) != 0:
		return s.create().Symbol.Expr()
	case f.Result.Pointers > 0:
		return s.opaque()
	default:
		s.applyNamed()
	}
	return sym.Expr{}
}

func (s step) applyNamed() {
	switch s.op.Name {
	case "clBuildProgram":
		s.buildForDevices()
	case "clCompileProgram":
		s.build()
	case "clFlush":
		s.flush(s.op.Operands[0].Object)
	case "clSetKernelArg", "clSetKernelArgSVMPointer":
		s.bind()
	case "clFinish":
		s.finish(s.op.Operands[0].Object)
	case "clWaitForEvents":
		s.waitFor(s.op.Role(clapi.WaitList))
	case "clSetUserEventStatus":
		s.setUserEvent(s.op.Operands[0].Object)
	case "clSetEventCallback":
		s.setEventCallback(s.op.Operands[0].Object)
	case "clSetMemObjectDestructorCallback":
		s.unhost(s.op.Operands[0].Object)
	case "clSetCommandQueueProperty":
		s.distrust(s.op.Operands[0].Object)
	}
}

// writeOutputs fills the outputs that need no knowledge of the particular call.
func (s step) writeOutputs() {
	for i := range s.op.Operands {
		operand := &s.op.Operands[i]
		if operand.Is(0) {
			continue
		}
		switch spec := operand.Spec; {
		case spec.Role == clapi.ErrcodeOut:
			s.Store(operand.Expr, intSize, value.Of(s.op.Status.Expr()))
		case spec.Role == clapi.Out, spec.Role == clapi.CountOut && s.op.Func.Index(clapi.HandlesOut) < 0:
			s.Store(operand.Expr, s.sizeOf(spec.Type.Elem()), value.Of(s.opaque()))
		case operand.Param == "binary_status" && s.op.Status != nil && s.op.Value("num_devices").Is(1):
			s.Store(operand.Expr, intSize, value.Of(s.op.Status.Expr())) // a refused binary fails the call
		case spec.Role == clapi.Array && spec.Access&clapi.Write != 0:
			s.Clobber(operand.Expr, sym.Scale(s.op.Length(operand).Expr, s.sizeOf(spec.Type.Elem())))
		case spec.Role == clapi.UserData:
			s.lend(operand.Expr)
		case spec.Role == clapi.Callback && s.op.Func.Result.Name != "cl_context":
			s.Escape(operand.Expr)
			s.unseen = true
		}
	}
}
