package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

var bufferRange = &model.Rule{
	Doc: rule.Doc{
		ID:      bufferRangeID,
		Level:   finding.Error,
		Summary: "an offset, size or region leaves the memory object",
		What: "A transfer, fill, copy, map or sub-buffer reaches past the end of its buffer or image, has a size of 0 " +
			"where that is forbidden, or copies between overlapping parts of one buffer. It is a warning if only some inputs fail. " +
			"A partial transfer is legal, and so is one that ends exactly at the end.",
		Why:      "The driver refuses the call with CL_INVALID_VALUE, so the data is not moved. Some drivers answer a map of 0 bytes with success and NULL.",
		Spec:     "API 5.2.1 to 5.2.3, 5.3.4",
		Language: rule.C,
		Bad: `cl_int clear(cl_context context, cl_command_queue queue, cl_mem *out) {
    cl_int err, zero = 0;
    *out = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, &err);
    if (err != CL_SUCCESS) return err;
    return clEnqueueFillBuffer(queue, *out, &zero, sizeof zero, 128, 256, 0, NULL, NULL);
}`,
		Good: `cl_int clear(cl_context context, cl_command_queue queue, cl_mem *out) {
    cl_int err, zero = 0;
    *out = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, &err);
    if (err != CL_SUCCESS) return err;
    return clEnqueueFillBuffer(queue, *out, &zero, sizeof zero, 128, 128, 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Created: checkNewRange,
	Command: checkCommandRanges,
}

func checkNewRange(c *model.Context, o *model.Object) {
	op := o.Made
	switch {
	case op == nil || op.Faulty:
	case o.Image != nil:
		if isEmpty(o.Image.Extent) {
			rejectOmission(c, op, "each dimension of an image is at least 1", "the image is %s pixels, which is empty", dimensions(o.Image.Extent))
		} else if o.Parent != nil && o.Parent.Kind == model.Buffer {
			checkWithinParent(c, o)
		}
	case o.Kind != model.Buffer && o.Kind != model.SVM:
	case o.Size.Is(0):
		rejectOmission(c, op, "OpenCL has no empty memory objects; check that the size is set before this call", "creates %s of 0 bytes", wording.Article(o.Kind.String()))
	case isNegative(c, o.Size.Expr):
		reject(c, op, "check how the size is computed; an int overflows at 2 GiB", "creates %s of %s, which as a size_t is more than any device has", wording.Article(o.Kind.String()), wording.Bytes(o.Size.Expr))
	case o.Parent != nil:
		checkWithinParent(c, o)
	}
}

func checkWithinParent(c *model.Context, o *model.Object) {
	if x, ok := findExcess(c, o.Origin, o.Size.Expr, o.Parent.Size.Expr); ok && !missized(c, o.Parent) {
		c.Reject(o.Made, rangeFinding(c, x, o.Made, o.Parent, o.Origin, o.Size.Expr), o.Parent.Created())
	}
}

func checkCommandRanges(c *model.Context, command *model.Command) {
	op := command.Op
	for _, use := range command.Memory {
		if op.Faulty || use.Operand == nil || missized(c, use.Object) {
			continue
		}
		if use.Linear {
			checkLinear(c, command, use)
		} else {
			checkRegion(c, op, use)
		}
	}
	switch uses := command.Memory; {
	case op.Faulty:
	case op.Name == "clEnqueueSVMMemcpy":
		checkSVMOverlap(c, op, command.Host[0], command.Host[1])
	case len(uses) != 2:
	case uses[0].Linear && uses[1].Linear:
		checkOverlap(c, op, uses[0], uses[1])
	case op.Name == "clEnqueueCopyImage" && uses[0].Object == uses[1].Object:
		checkRegionOverlap(c, op, uses[0].Object)
	}
}

// missized reports whether an object's size is the subject of another finding.
func missized(c *model.Context, o *model.Object) bool {
	return o.Made != nil && (c.Reported(sizeUnitID, o.Created()) || o.Size.Is(0) || isNegative(c, o.Size.Expr))
}

func isNegative(c *model.Context, e sym.Expr) bool {
	n, ok := c.Number(e)
	return ok && n < 0
}

func checkLinear(c *model.Context, command *model.Command, use model.MemoryUse) {
	op, o := command.Op, use.Object
	if use.Size.Is(0) {
		checkEmpty(c, command, use)
		return
	}
	if isNegative(c, use.Offset) || isNegative(c, use.Size) {
		reject(c, op, "offset and size are size_t, so a negative number is far past the end", "%s %s at offset %s of %s", verb(op), wording.Bytes(use.Size), use.Offset, o.Name())
		return
	}
	x, ok := findExcess(c, use.Offset, use.Size, o.Size.Expr)
	if !ok {
		return
	}
	f := rangeFinding(c, x, op, o, use.Offset, use.Size)
	if len(command.Host) == 1 && o.Made != nil && use.Offset.Is(0) {
		elem, size := pointee(c, command.Host[0].Operand), o.Made.Arg("size")
		if size != nil && countsElements(o.Size, elem, use.Size) {
			by := factorAt(c, o.Made, elem, command.Host[0].Operand, source.Span{})
			f.Help = "the buffer's size looks like a number of elements; multiply it by " + by.String()
			f.Fixes = scaleFix(o.Made, size, by, o.Made.Value("host_ptr").Is(0))
		}
	}
	causes := []any{op.Span()}
	if o.Made != nil {
		causes = append(causes, causeOf(o))
	}
	c.Reject(op, f, causes...)
}

func rangeFinding(c *model.Context, x excess, op *model.Op, o *model.Object, offset, size sym.Expr) finding.Finding {
	at := ""
	if !offset.Is(0) {
		at = " at offset " + x.value(offset).String()
	}
	op.Example = x.example
	return x.qualify(op, finding.Finding{
		Message:     fmt.Sprintf("%s %s%s, but %s holds %s", verb(op), wording.Bytes(x.value(size)), at, o.Name(), wording.Bytes(x.value(o.Size.Expr))),
		Notes:       []finding.Step{c.CreatedNote(o)},
		Assumptions: o.Size.Assumed,
		Help:        "offset plus size, both in bytes, must not pass the size that the " + o.Kind.String() + " was created with",
	}, offset, size, o.Size.Expr)
}

func checkEmpty(c *model.Context, command *model.Command, use model.MemoryUse) {
	op, o := command.Op, use.Object
	offset, size := op.Start(use.Operand), op.Length(use.Operand)
	f := finding.Finding{
		Message: fmt.Sprintf("%s 0 bytes of %s", verb(op), o.Name()),
		Notes:   []finding.Step{c.CreatedNote(o)},
		Help:    "give the number of bytes; 0 does not mean all of them",
	}
	// An empty last piece of a loop also has an offset, so a size that is computed does not count.
	swapped := offset != nil && !use.Offset.Is(0) && (size.Form == ir.Literal || size.Text == "")
	switch {
	case swapped:
		f.Message = fmt.Sprintf("%s 0 bytes at offset %s of %s", verb(op), use.Offset, o.Name())
		if n, ok := c.Number(o.Size.Expr); ok {
			f.Message += ", which holds " + wording.Bytes(sym.Const(n))
		}
		f.Help = "offset and size look swapped"
		f.Fixes = swapFix(c, "Swap offset and size", offset, size)
	case !command.IsMap() && (op.Arg("pattern") != nil || o.Kind == model.SVM || !forbiddenUpTo(c, 200)):
		return // no version allows an empty map
	default:
		f.Assumptions = c.Omission()
	}
	c.Reject(op, f)
}

func checkOverlap(c *model.Context, op *model.Op, a, b model.MemoryUse) {
	if root := a.Object.Root(); root == b.Object.Root() && c.Overlap(a.InRoot(), b.InRoot()) {
		reject(c, op, "copy through a second buffer", "copies %s from offset %s to offset %s of %s, and the two ranges overlap",
			wording.Bytes(a.Size), a.InRoot().Offset, b.InRoot().Offset, root.Name())
	}
}

func checkSVMOverlap(c *model.Context, op *model.Op, to, from model.HostUse) {
	if to.Block != nil && to.Block == from.Block && c.Overlap(to.Range(), from.Range()) {
		reject(c, op, "copy through a second allocation", "copies %s from %s to %s, and the two ranges overlap", wording.Bytes(to.Size), spelled(from.Operand), spelled(to.Operand))
	}
}
