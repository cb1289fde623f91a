package api

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

var handleType = &model.Rule{
	Doc: rule.Doc{
		ID:      "handle-type",
		Level:   finding.Error,
		Summary: "a handle of the wrong kind, or a wrong level of indirection",
		What: "A call gets one kind of object where it needs another, a handle where it needs the handle's address or the reverse, " +
			"or a pointer to something other than what it reads or writes there. A queue on the device does not serve for one on the host. Casts and void pointers are seen through. " +
			"Reading or writing through a cl_mem counts too, and so does freeing a handle, a mapping, SVM or heap memory with the wrong call.",
		Why:      "The driver takes the bytes it finds for a handle or a pointer, and refuses the call or crashes.",
		Spec:     "API 5.8.1, 5.9.2",
		Language: rule.C,
		Bad: `cl_int bind(cl_kernel kernel, cl_mem buffer) {
    return clSetKernelArg(kernel, 0, sizeof(cl_mem), buffer);
}`,
		Good: `cl_int bind(cl_kernel kernel, cl_mem buffer) {
    return clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Call:  checkHandles,
	Event: checkUseAsMemory,
}

func checkHandles(c *model.Context, op *model.Op) {
	for i := 0; i < len(op.Operands) && !op.Faulty; i++ {
		switch arg := &op.Operands[i]; arg.Spec.Role {
		case clapi.Handle:
			if f, wrong := wrongKind(c, op, arg); wrong {
				rejectKind(c, op, spelled(arg), f)
			}
		case clapi.HandleList, clapi.WaitList:
			checkAddress(c, op, arg)
			checkItemKinds(c, op, arg)
		case clapi.Properties:
			checkPlatformProperty(c, op, arg)
		case clapi.HandlesOut, clapi.EventOut, clapi.ErrcodeOut, clapi.CountOut, clapi.Array, clapi.Bytes, clapi.HostPointer,
			clapi.SVMPointer, clapi.InfoValue, clapi.Origin, clapi.Region, clapi.String:
			checkAddress(c, op, arg)
		}
	}
	switch {
	case op.Faulty:
	case op.Name == "clSVMFree":
		checkSVMFree(c, op, op.Arg("svm_pointer"))
	case op.Name == "clSetUserEventStatus":
		if event := op.Object("event"); certain(event) && event.Command != nil && !event.Command.IsUserEvent() {
			reject(c, op, "make one with clCreateUserEvent", "%s is the event of a command, but only a user event can be given a status", event.Name())
		}
	}
}

func checkItemKinds(c *model.Context, op *model.Op, list *model.Operand) {
	for i := 0; i < len(list.Items) && !op.Faulty; i++ {
		if f, wrong := wrongKind(c, op, &list.Items[i]); wrong {
			rejectKind(c, op, fmt.Sprintf("entry %d of %s", i, spelled(list)), f)
		}
	}
}

func rejectKind(c *model.Context, op *model.Op, subject string, f finding.Finding) {
	f.Message = subject + " " + f.Message
	c.Reject(op, f)
}

// certain reports whether an object's kind is known, rather than guessed from its first use.
func certain(o *model.Object) bool { return o != nil && (o.Made != nil || o.Listed != nil) }

// wrongKind returns the finding for a handle that its parameter does not take, with a message that lacks its subject.
func wrongKind(c *model.Context, op *model.Op, arg *model.Operand) (finding.Finding, bool) {
	wanted, o := arg.Spec.Type.Name, arg.Object
	f := finding.Finding{Help: "check the order of the arguments"}
	noun := arg.Param[strings.LastIndexByte(arg.Param, '_')+1:] // "buffer" for src_buffer
	switch _, isAddress := placeOf(c, arg.Expr); {
	case certain(o) && o.Kind.Handle() != wanted:
		f.Message = fmt.Sprintf("is %s, but %s takes a %s", wording.Article(o.Kind.String()), op.Display(), wanted)
	case certain(o) && (o.Kind == model.Image && noun == "buffer" || o.Kind == model.Buffer && noun == "image"):
		f.Message = fmt.Sprintf("is %s, but %s takes %s", wording.Article(o.Kind.String()), op.Display(), wording.Article(noun))
		f.Help = "buffers and images each have their own calls"
	case certain(o) && o.Kind == model.Queue && o.Has(clapi.CL_QUEUE_ON_DEVICE) && !o.Made.Faulty && (op.Func.Enqueues || op.Func.Waits || op.Name == "clFlush"):
		f.Message = fmt.Sprintf("is a queue on the device, but %s takes one on the host", op.Display())
		f.Help, f.Assumptions = "only kernels enqueue to a queue with CL_QUEUE_ON_DEVICE; create a second one without it", o.FlagsAssumed
	case isSmallNumber(arg):
		f.Message = fmt.Sprintf("is the number %s, but %s takes a %s", arg.Expr, op.Display(), wanted)
		f.Help, f.Assumptions = "pass the handle, not its index", arg.Assumed
	case isAddress:
		f.Message = fmt.Sprintf("is an address in host memory, but %s takes a %s", op.Display(), wanted)
		f.Help = "pass the handle itself"
	case !certain(o) && !arg.Is(0) && arg.Type != nil && arg.Type.Kind == ir.Handle && arg.Type.Handle != wanted:
		f.Message = fmt.Sprintf("is a %s, but %s takes a %s", arg.Type.Handle, op.Display(), wanted)
	default:
		return f, false
	}
	if certain(o) {
		f.Notes = []finding.Step{c.CreatedNote(o)}
	}
	return f, true
}

// isSmallNumber reports whether an argument is too low to be an address. Negative numbers are the sentinels of wrappers.
func isSmallNumber(arg *model.Operand) bool {
	const firstPage = 4096
	n, ok := arg.Const()
	return ok && 0 < n && n < firstPage
}

var platformParam = clapi.Param{Type: clapi.Type{Name: "cl_platform_id"}}

func checkPlatformProperty(c *model.Context, op *model.Op, list *model.Operand) {
	given, ok := readProperties(c, list).find(clapi.CL_CONTEXT_PLATFORM)
	if !ok {
		return
	}
	platform := &model.Operand{Arg: model.Arg{Value: given}, Object: c.Object(given.Expr), Spec: &platformParam}
	if f, wrong := wrongKind(c, op, platform); wrong {
		rejectKind(c, op, "the value of CL_CONTEXT_PLATFORM", f)
	}
}

// checkAddress checks a pointer argument against what the call expects behind it.
func checkAddress(c *model.Context, op *model.Op, arg *model.Operand) {
	if arg.Is(0) {
		return
	}
	_, isAddress := placeOf(c, arg.Expr)
	if !isAddress && (certain(c.Object(arg.Expr)) || isHandle(arg.Type)) {
		help := "pass the address of the variable that holds it"
		if role := arg.Spec.Role; role == clapi.HostPointer || role == clapi.SVMPointer {
			help = "a handle is not the data; pass host memory, or copy between the two objects"
		}
		reject(c, op, help, "%s is a handle, but %s takes an address as %s", spelled(arg), op.Display(), arg.Param)
		return
	}
	t, wanted := pointee(c, arg), arg.Spec.Type.Elem()
	switch {
	case arg.Spec.Role == clapi.Bytes && !isAddress && isNarrowNumber(c, arg.Type):
		reject(c, op, "store it in a variable, and pass the address of that", "%s is a number, but %s takes an address as %s", spelled(arg), op.Display(), arg.Param)
	case t == nil || t.Kind == ir.Opaque || isWorkSize(op, arg):
	case arg.Param == "arg_value" && arg.Spec.Role == clapi.Bytes:
		if t.Kind == ir.Pointer && isHandle(t.Elem) {
			reject(c, op, "drop the &", "%s is the address of a pointer to a %s, but the argument is the address of the handle", spelled(arg), t.Elem.Handle)
		}
	case wanted.Name == "void":
	case mismatched(c, t, wanted):
		reject(c, op, "the cast hides it; declare the variable as "+wanted.String(), "%s points to %s, but %s takes %s as %s",
			spelled(arg), t.Name, op.Display(), arg.Spec.Type, arg.Param)
	}
}

// isNarrowNumber reports whether a type is a number that cannot hold an address.
func isNarrowNumber(c *model.Context, t *ir.Type) bool {
	return t != nil && (t.Kind == ir.Float || t.Kind == ir.Int && t.Size > 0 && t.Size < c.PointerSize())
}

func isHandle(t *ir.Type) bool { return t != nil && t.Kind == ir.Handle }

// mismatched reports whether memory of type t cannot serve as items of the wanted type.
func mismatched(c *model.Context, t *ir.Type, wanted clapi.Type) bool {
	switch def := clapi.LookupType(wanted.Name); {
	case t.Container:
		return true
	case wanted.Pointers > 0:
		return t.Kind == ir.Int && t.Size == 1
	case wanted.Name == "char":
		return t.Kind == ir.Pointer
	case def != nil && def.Kind == clapi.HandleType:
		return isHandle(t) && t.Handle != wanted.Name || t.Kind == ir.Pointer && isHandle(t.Elem)
	}
	return t.Kind == ir.Int && t.Size > 1 && t.Size < sizeOfType(c, wanted)
}
