package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkCallMemory applies host-size to the memory that a call reads or writes before it returns.
func checkCallMemory(c *model.Context, op *model.Op) {
	for i := 0; i < len(op.Operands) && !op.Faulty; i++ {
		arg := &op.Operands[i]
		if arg.Spec.Type.Pointers == 0 || arg.Is(0) {
			continue
		}
		if size, needs := extentOf(c, op, arg); needs != "" {
			checkHostRange(c, op, arg, arg.Expr, size, needs)
		}
		switch {
		case op.Faulty:
		case arg.Spec.Role == clapi.String:
			checkTerminated(c, op, arg)
		case arg.Param == "lengths" || arg.Param == "sizes":
			checkListedData(c, op, op.Arg("strings", "binaries", "svm_pointers"), arg)
		}
	}
}

// extentOf returns the bytes that a call takes at a pointer, and the start of a message with a %s for them.
// That is empty for the parameters whose extent is checked with their object, command, query or property list.
func extentOf(c *model.Context, op *model.Op, arg *model.Operand) (size sym.Expr, needs string) {
	item := arg.Spec.Type.Elem().Name
	switch role := arg.Spec.Role; {
	case role == clapi.Bytes && arg.Param != "arg_value":
		needs = "the " + arg.Param + " is %s"
	case role == clapi.Origin, role == clapi.Region:
		needs = "the " + arg.Param + " is three size_t, %s"
	case role == clapi.HandleList, role == clapi.WaitList, role == clapi.HandlesOut, role == clapi.Array:
		needs = "the list of " + op.Length(arg).Param + " entries takes %s"
	case role == clapi.EventOut, role == clapi.ErrcodeOut, role == clapi.CountOut, role == clapi.InfoSizeOut, role == clapi.Out:
		needs = "the call stores " + wording.Article(item) + " of %s"
	case arg.Param == "buffer_create_info":
		needs = "the region of a sub-buffer is two size_t, %s"
	case arg.Param == "fill_color" && hasFourComponents(op.Object("image")):
		return sym.Const(4 * 4), "the colour is four components of any format, %s"
	case role == clapi.Record && arg.Param != "fill_color":
		needs = "the call reads " + wording.Article(item) + " of %s"
	}
	return op.Extent(arg, c.PointerSize()), needs
}

// hasFourComponents reports whether an image is known not to hold depths, whose colour is a single float.
func hasFourComponents(image *model.Object) bool {
	return image != nil && image.Image != nil && image.Image.Order != 0 && image.Image.Order != clapi.CL_DEPTH
}

func checkTerminated(c *model.Context, op *model.Op, arg *model.Operand) {
	p, ok := placeOf(c, arg.Expr)
	if !ok || p.Died.IsValid() {
		return
	}
	if text := c.String(arg.Expr, sym.Expr{}); text.Unterminated {
		c.Reject(op, finding.Finding{
			Message:     fmt.Sprintf("%s has no terminating zero, so %s reads on past the end of its %s", p.name(arg.Text), op.Display(), arg.Param),
			Notes:       []finding.Step{model.Note(text.Filled, "filled here"), p.note(arg.Text)},
			Assumptions: c.Omission().With(text.Assumed),
			Help:        "make room for a zero byte after the text, and store one",
		})
	}
}

// checkListedData checks the memory behind each entry of a list of pointers, against a list of their lengths.
func checkListedData(c *model.Context, op *model.Op, pointers, lengths *model.Operand) {
	sizes := entries(c, op, lengths)
	for i, pointer := range entries(c, op, pointers) {
		if i < len(sizes) && !op.Faulty {
			entry := &model.Operand{Arg: model.Arg{Value: pointer}, Param: pointers.Param, Spec: pointers.Spec}
			checkHostRange(c, op, entry, pointer.Expr, sizes[i].Expr, fmt.Sprintf("entry %d of the %s is given as %%s", i, pointers.Param))
		}
	}
}
