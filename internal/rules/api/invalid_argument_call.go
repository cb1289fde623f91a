package api

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// checkParticular applies invalid-argument to what only a few calls forbid.
func checkParticular(c *model.Context, op *model.Op) {
	if size := op.Arg("pattern_size"); size != nil {
		checkPattern(c, op, size)
	}
	if callback := op.Role(clapi.Callback); callback != nil && callback.Is(0) && isGiven(c, op.Value("user_data")) {
		reject(c, op, "pass NULL, or check the order of the last arguments", "%s is given as user_data, but there is no callback", spelled(op.Arg("user_data")))
	}
	switch op.Name {
	case "clCreateSubBuffer":
		checkSubBuffer(c, op)
	case "clBuildProgram":
		checkBuild(c, op, clapi.Building)
	case "clCompileProgram":
		checkBuild(c, op, clapi.Compiling)
	case "clLinkProgram":
		checkLink(c, op)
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

// isGiven is notNull for a pointer of which a run only says whether it is NULL.
func isGiven(c *model.Context, pointer sym.Expr) bool {
	return !pointer.Is(0) && (c.InRun() || notNull(c, pointer))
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
