package api

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkParticular applies invalid-argument to what only a few calls forbid.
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
		checkRebuild(c, op)
	case "clEnqueueCopyImage":
		checkSameFormat(c, op, op.Object("src_image"), op.Object("dst_image"))
	case "clEnqueueMapImage":
		if image := op.Object("image"); image != nil && hasSlices(image.Image) && op.Value("image_slice_pitch").Is(0) {
			reject(c, op, "pass the address of a size_t", "image_slice_pitch is NULL, but %s has slices", image.Name())
		}
	case "clCreateSampler":
		checkSampler(c, op)
	case "clSetEventCallback":
		if status := op.Arg("command_exec_callback_type"); status.Is(clapi.CL_QUEUED) {
			reject(c, op, "ask for CL_SUBMITTED, CL_RUNNING or CL_COMPLETE", "there is no callback for the status %s", spelled(status))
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

func checkStandard(c *model.Context, op *model.Op, options *model.Operand) {
	for option := range strings.FieldsSeq(c.String(options.Expr, sym.Expr{}).Text.Bytes) {
		version, ok := strings.CutPrefix(option, "-cl-std=")
		if ok && version != "" && !strings.Contains(version, source.Hole) && !strings.HasPrefix(strings.ToUpper(version), "CL") {
			reject(c, op, "write it as -cl-std=CL1.2", "the build option '%s' names no version of OpenCL C", option)
		}
	}
}

func checkRebuild(c *model.Context, op *model.Op) {
	program := op.Object("program")
	if program == nil || c.State(program).Build == nil {
		return
	}
	for o, state := range c.Objects() {
		if o.Kind == model.Kernel && o.Parent == program && o.Owned(state) {
			c.ReportAt(op.Site, finding.Finding{
				Message:     fmt.Sprintf("%s is built again while the kernel %s is attached to it", program.Name(), wording.Quote(cmp.Or(o.KernelName, o.Symbol.Name))),
				Notes:       []finding.Step{c.CreatedNote(o)},
				Assumptions: c.Omission(),
				Help:        "release its kernels first, or create another program",
			})
			return
		}
	}
}

func checkSampler(c *model.Context, op *model.Op) {
	mode := op.Arg("addressing_mode")
	if op.Value("normalized_coords").Is(0) && (mode.Is(clapi.CL_ADDRESS_REPEAT) || mode.Is(clapi.CL_ADDRESS_MIRRORED_REPEAT)) {
		warn(c, op, "normalise the coordinates, or clamp them", "%s is undefined for coordinates that are not normalised", spelled(mode))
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
	if kind := op.Arg("buffer_create_type"); c.Holds(sym.NotEq(kind.Expr, sym.Const(clapi.CL_BUFFER_CREATE_TYPE_REGION))) {
		reject(c, op, "pass CL_BUFFER_CREATE_TYPE_REGION", "%s is not a way to create a sub-buffer", spelled(kind))
		return
	}
	if parent := op.Object("buffer"); parent != nil && parent.Kind == model.Buffer && parent.Parent != nil {
		reject(c, op, "create it from "+parent.Parent.Name()+", adding the two origins", "%s is itself a sub-buffer, and cannot have sub-buffers", parent.Name())
		return
	}
	origin, _ := load(c, op.Value("buffer_create_info"), 0, c.PointerSize())
	if n, ok := c.Number(origin.Expr); ok && n%leastAlignment != 0 {
		warn(c, op, "make the origin a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits", "the sub-buffer starts at byte %d, which is not aligned enough for a device", n)
	}
}
