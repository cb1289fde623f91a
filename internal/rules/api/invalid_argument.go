package api

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/stranded"
)

var invalidArgument = &model.Rule{
	Doc: rule.Doc{
		ID:      "invalid-argument",
		Level:   finding.Error,
		Summary: "an argument has a value that the call forbids",
		What: "A property list is malformed, has no final 0, or has a name or value that its object cannot have; a constant belongs to another parameter, " +
			"or a number is no device type, queue flag or query; a pointer, an entry of the sources, or the handle of a kernel's image is NULL; a pointer or size was never set; " +
			"an image format, description, pitch, fill pattern or alignment is impossible; images of two formats are copied; " +
			"a build option is misspelt, lacks its dash, names no version of OpenCL C or is for the other of compiler and linker; " +
			"or a program is built that is linked or has kernels, or is linked before it is compiled. " +
			"A constant of the wrong family whose number happens to be valid is a warning, and so is an unknown option that a driver may have. " +
			"Vendors' options, and options whose text is not wholly known, are left alone.",
		Why:      "The driver refuses the call, or reads past the end of the list. All OpenCL constants are plain integers, so no compiler notices.",
		Spec:     "API 4.2, 4.4, 5.1, 5.2.2, 5.3.1, 5.8",
		Language: rule.C,
		Bad: `cl_command_queue timed_queue(cl_context context, cl_device_id device, cl_int *err) {
    cl_queue_properties properties[] = {CL_QUEUE_PROFILING_ENABLE, 0};
    return clCreateCommandQueueWithProperties(context, device, properties, err);
}`,
		Good: `cl_command_queue timed_queue(cl_context context, cl_device_id device, cl_int *err) {
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    return clCreateCommandQueueWithProperties(context, device, properties, err);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Call:    checkValues,
	Created: checkImage,
	Bound:   checkNullObject,
}

func checkValues(c *model.Context, op *model.Op) {
	for i := 0; i < len(op.Operands) && !op.Faulty; i++ {
		switch arg := &op.Operands[i]; arg.Spec.Role {
		case clapi.Flags, clapi.Enum, clapi.InfoName, clapi.Blocking:
			checkFamily(c, op, arg)
			checkNumber(c, op, arg)
		case clapi.Array:
			if arg.Spec.Type.Pointers > 1 && arg.Spec.Type.Name != "void" {
				checkEntries(c, op, arg)
			}
		case clapi.Properties:
			checkProperties(c, op, arg)
		case clapi.Size, clapi.Offset:
			checkAmount(c, op, arg)
		case clapi.Pitch:
			checkPitch(c, op, arg)
		case clapi.HostPointer, clapi.Bytes, clapi.String, clapi.Record, clapi.Origin, clapi.Region, clapi.Out:
			checkRequired(c, op, arg)
			checkSet(c, op, arg)
			checkContent(c, op, arg)
		case clapi.HandlesOut, clapi.EventOut, clapi.ErrcodeOut, clapi.CountOut, clapi.InfoValue, clapi.InfoSizeOut:
			checkSet(c, op, arg)
		}
	}
	if !op.Faulty {
		checkParticular(c, op)
	}
}

// misspelled returns a constant in an argument that belongs to another type than its parameter's, or nil.
func misspelled(arg *model.Operand) *clapi.Constant {
	if arg.Origin == nil {
		return nil
	}
	for _, name := range arg.Origin.Constants {
		if k := clapi.LookupConstant(name); k != nil && k.Family != "" && k.Value != 0 && !clapi.Accepts(arg.Spec.Type.Name, k.Family) {
			return k
		}
	}
	return nil
}

func checkFamily(c *model.Context, op *model.Op, arg *model.Operand) {
	family := arg.Spec.Type.Name
	k := misspelled(arg)
	if k == nil {
		return
	}
	help := "use a constant of " + family
	if meaning := clapi.NameOf(family, k.Value); meaning != "" {
		warn(c, op, help, "%s is not a %s; as %s its number means %s", k.Name, family, arg.Param, meaning)
	} else {
		reject(c, op, help, "%s is not a %s, which %s takes as %s", k.Name, family, op.Display(), arg.Param)
	}
}

func checkRequired(c *model.Context, op *model.Op, arg *model.Operand) {
	if length := op.Length(arg); arg.Is(0) && !arg.Spec.Nullable && (length == nil || !length.Is(0)) {
		rejectPointer(c, op, arg, "pass the address of valid memory", "%s is NULL, which %s does not accept", arg.Param, op.Display())
	}
}

func checkSet(c *model.Context, op *model.Op, arg *model.Operand) {
	if model.IsUndefined(arg.Expr) {
		rejectPointer(c, op, arg, "the call does not allocate: pass the address of a variable, or of memory that you have allocated",
			"the pointer %s is never set, but %s uses it as %s", spelled(arg), op.Display(), arg.Param)
	}
}

// rejectPointer is rejectOmission for a pointer, which may have been meant to get the address of a mapping.
func rejectPointer(c *model.Context, op *model.Op, arg *model.Operand, help, format string, args ...any) {
	c.Reject(op, finding.Finding{Message: fmt.Sprintf(format, args...), Help: help, Assumptions: c.Omission(), Follows: stranded.Cause(c, arg.Value)})
}

// checkContent checks the memory behind a pointer.
func checkContent(c *model.Context, op *model.Op, arg *model.Operand) {
	switch arg.Spec.Role {
	case clapi.HostPointer:
		if p, ok := placeOf(c, arg.Expr); ok && p.Storage == value.Literal && arg.Spec.Access&clapi.Write != 0 && !op.Site.InGo() {
			reject(c, op, "read into an array or into allocated memory", "%s points to a string literal, which %s cannot write to", spelled(arg), op.Display())
		}
	case clapi.Origin, clapi.Region:
		for i := range int64(3) {
			entry, _ := load(c, arg.Expr, i, c.PointerSize())
			if !model.IsUndefined(entry.Expr) {
				continue
			}
			// If all are unset, a helper that should have filled them may have failed in a way that was not understood.
			if i > 0 || op.Site.FromMain && arg.Spec.Role == clapi.Origin {
				rejectOmission(c, op, "set all three; an unused dimension has origin 0 and region 1", "entry %d of the %s %s is never set", i, arg.Param, spelled(arg))
			}
			return
		}
	}
}

func checkAmount(c *model.Context, op *model.Op, arg *model.Operand) {
	if k := misspelled(arg); k != nil && strings.HasSuffix(k.Family, "_flags") {
		reject(c, op, "the flags come before the size", "%s is given as the %s, which is a number of bytes", k.Name, arg.Param)
	} else if arg.Has(sym.Undefined) && op.Site.FromMain && !op.Site.InLoop {
		if _, _, _, merged := arg.Choice(); !merged {
			c.ReportAt(op.Site, finding.Finding{
				Severity:    finding.Warning,
				Message:     fmt.Sprintf("the %s %s comes from a variable that is not set yet", arg.Param, spelled(arg)),
				Help:        "set it before this call",
				Assumptions: c.Omission().With(arg.Assumed),
			}, unsetCauses(op, arg)...)
		}
	}
}

// unsetCauses makes all uses of one unset variable a single finding.
func unsetCauses(op *model.Op, arg *model.Operand) []any {
	causes := []any{op.Span()}
	for _, s := range arg.Symbols() {
		if s.Kind == sym.Undefined {
			causes = append(causes, s)
		}
	}
	return causes
}
