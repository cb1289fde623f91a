package argument

import (
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/sym"
)

var invalidArgument = &model.Rule{
	Doc: rule.Doc{
		ID:      "invalid-argument",
		Level:   finding.Error,
		Summary: "an argument has a value that the call forbids",
		What: "A property list is malformed or has no final 0; a constant belongs to another parameter; a pointer is NULL; a pointer or size was never set; " +
			"or an image format, description, pitch, fill pattern, -cl-std option or alignment is impossible. " +
			"A constant of the wrong family whose number happens to be valid is a warning.",
		Why:      "The driver refuses the call, or reads past the end of the list. All OpenCL constants are plain integers, so no compiler notices.",
		Spec:     "API 4.4, 5.1, 5.2.2, 5.3.1",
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
}

func checkValues(c *model.Context, op *model.Op) {
	for i := 0; i < len(op.Operands) && !op.Faulty; i++ {
		switch arg := &op.Operands[i]; arg.Spec.Role {
		case clapi.Flags, clapi.Enum, clapi.InfoName, clapi.Blocking:
			checkFamily(c, op, arg)
		case clapi.Properties:
			checkProperties(c, op, arg)
		case clapi.Size, clapi.Offset:
			checkAmount(c, op, arg)
		case clapi.Pitch:
			checkPitch(c, op, arg)
		case clapi.HostPointer, clapi.Bytes, clapi.String, clapi.Record, clapi.Origin, clapi.Region, clapi.Out:
			checkRequired(c, op, arg)
			checkSet(c, op, arg)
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
	if length := op.Length(arg); arg.Is(0) && !arg.Spec.Nullable && !op.Site.Failing && (length == nil || !length.Is(0)) {
		reject(c, op, "pass the address of valid memory", "%s is NULL, which %s does not accept", arg.Param, op.Display())
	}
}

func checkSet(c *model.Context, op *model.Op, arg *model.Operand) {
	// An element of an array may have been filled by a loop whose count is not known to cover it.
	if model.IsUndefined(arg.Expr) && !op.Site.Failing && !strings.Contains(arg.Text, "[") {
		reject(c, op, "the call does not allocate: pass the address of a variable, or of memory that you have allocated",
			"the pointer %s is never set, but %s uses it as %s", spelled(arg), op.Display(), arg.Param)
	}
}

func checkAmount(c *model.Context, op *model.Op, arg *model.Operand) {
	if k := misspelled(arg); k != nil && strings.HasSuffix(k.Family, "_flags") {
		reject(c, op, "the flags come before the size", "%s is given as the %s, which is a number of bytes", k.Name, arg.Param)
	} else if arg.Has(sym.Undefined) && op.Site.FromMain && !op.Site.Failing && !op.Site.InLoop {
		if _, _, _, merged := arg.Choice(); !merged {
			warn(c, op, "set it before this call", "the %s %s comes from a variable that is not set yet", arg.Param, spelled(arg))
		}
	}
}

func checkStandard(c *model.Context, op *model.Op, options *model.Operand) {
	for option := range strings.FieldsSeq(c.String(options.Expr, sym.Expr{}).Text.Bytes) {
		version, ok := strings.CutPrefix(option, "-cl-std=")
		if ok && version != "" && !strings.Contains(version, source.Hole) && !strings.HasPrefix(strings.ToUpper(version), "CL") {
			reject(c, op, "write it as -cl-std=CL1.2", "the build option '%s' names no version of OpenCL C", option)
		}
	}
}

func checkParticular(c *model.Context, op *model.Op) {
	if size := op.Arg("pattern_size"); size != nil {
		checkPattern(c, op, size)
	}
	if callback := op.Role(clapi.Callback); callback != nil && callback.Is(0) && op.Arg("user_data") != nil && notNull(c, op.Value("user_data")) {
		reject(c, op, "pass NULL, or check the order of the last arguments", "%s is given as user_data, but there is no callback", spelled(op.Arg("user_data")))
	}
	if kind := op.Arg("device_type"); kind != nil && kind.Is(0) {
		reject(c, op, "use CL_DEVICE_TYPE_DEFAULT or CL_DEVICE_TYPE_ALL", "the device type is 0, which selects nothing")
	}
	switch op.Name {
	case "clCreateSubBuffer":
		checkSubBuffer(c, op)
	case "clBuildProgram", "clCompileProgram":
		if options := op.Arg("options"); !options.Is(0) {
			checkStandard(c, op, options)
		}
	case "clSetUserEventStatus":
		if status := op.Arg("execution_status"); c.Holds(sym.Greater(status.Expr, sym.Const(0))) {
			reject(c, op, "set CL_COMPLETE, or a negative number for a failure", "a user event cannot be given the status %s", spelled(status))
		}
	case "clSVMAlloc":
		if n, ok := c.Number(op.Value("alignment")); ok && n&(n-1) != 0 {
			reject(c, op, "pass 0 for the default", "the alignment %d is not a power of two", n)
		}
	}
}

const maxPattern = 128

func checkPattern(c *model.Context, op *model.Op, patternSize *model.Operand) {
	n, ok := c.Number(patternSize.Expr)
	if !ok {
		return
	}
	if n <= 0 || n > maxPattern || n&(n-1) != 0 {
		reject(c, op, "the pattern is one element, which the fill repeats", "the pattern has %d bytes, but must have 1, 2, 4, 8, 16, 32, 64 or 128", n)
		return
	}
	for arg := range operands(op, clapi.Offset, clapi.Size) {
		if c.Holds(sym.NotEq(sym.Rem(arg.Expr, sym.Const(n)), sym.Const(0))) {
			reject(c, op, "offset and size are in bytes", "the %s %s is not a multiple of the pattern's %d bytes", arg.Param, arg.Expr, n)
		}
	}
}

// leastAlignment is the smallest CL_DEVICE_MEM_BASE_ADDR_ALIGN that any profile allows, in bytes.
const leastAlignment = 64

func checkSubBuffer(c *model.Context, op *model.Op) {
	if parent := op.Object("buffer"); parent != nil && parent.Kind == model.Buffer && parent.Parent != nil {
		reject(c, op, "create it from "+parent.Parent.Name()+", adding the two origins", "%s is itself a sub-buffer, and cannot have sub-buffers", parent.Name())
		return
	}
	origin, _ := load(c, op.Value("buffer_create_info"), 0, c.PointerSize())
	if n, ok := c.Number(origin.Expr); ok && n%leastAlignment != 0 {
		warn(c, op, "make the origin a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits", "the sub-buffer starts at byte %d, which is not aligned enough for a device", n)
	}
}
