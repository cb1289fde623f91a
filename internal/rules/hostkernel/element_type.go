package hostkernel

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

var elementType = &model.Rule{
	Doc: rule.Doc{
		ID:      "element-type",
		Level:   finding.Warning,
		Summary: "the host and the kernel disagree on what a buffer holds",
		What: "The host fills or reads a buffer as one type and the kernel takes it as another: double and float, long and int, " +
			"packed triples and float3, or structs that are padded differently or hold host pointers. Raw bytes are compatible with anything, and so is " +
			"a regrouping of one scalar type, such as floats seen as float4.",
		Why:      "Buffers have no type, so no call fails. The kernel computes on the wrong bytes, and may run past the buffer's end.",
		Spec:     "OpenCL C 6.3.5; API appendix C",
		Language: rule.C,
		Bad:      example(createScale, "    double values[64] = {1};\n"+upload+setData+setFactor+launchScale),
		Good:     example(createScale, "    float values[64] = {1};\n"+upload+setData+setFactor+launchScale),
		Input:    rule.Source,
	},
	Created: func(c *model.Context, o *model.Object) {
		if data := o.Made.Arg("host_ptr"); o.Kind == model.Buffer && data != nil && o.Has(clapi.CL_MEM_COPY_HOST_PTR|clapi.CL_MEM_USE_HOST_PTR) {
			hostFills(c, o, viewAt(c, o.Made, data))
		}
	},
	Command: checkTransferredElements,
	Access:  checkMappedElement,
	Bound:   checkStructArgument,
	Launch:  checkElements,
	Finish:  compareApart,
}

func checkTransferredElements(c *model.Context, command *model.Command) {
	if pattern := command.Op.Arg("pattern"); pattern != nil && len(command.Memory) == 1 {
		hostRepeats(c, command.Memory[0], command.Op, pattern)
	}
	if len(command.Host) != 1 || len(command.Memory) != 1 || !command.Memory[0].Linear {
		return
	}
	o, view := command.Memory[0].Object, viewAt(c, command.Op, command.Host[0].Operand)
	switch {
	case !command.Memory[0].Offset.Is(0):
		// A buffer that is moved in parts may hold a different type in each.
	case command.Host[0].Write:
		view.zeroes = false
		noteHostView(c, o, view)
		compareViews(c, o, view, viewsOf(c, o).kernel)
	default:
		hostFills(c, o, view)
	}
}

func checkMappedElement(c *model.Context, access *model.Access) {
	// An access tells the type of one member only, so this is for buffers of scalars.
	for _, m := range c.Mappings() {
		if m.Block != access.Block.Base || access.Type == nil || access.HandedOn || m.Object.Kind != model.Buffer || !m.Offset.Is(0) {
			continue
		}
		if origin := m.Object.Size.Origin; origin == nil || origin.Sizeof == nil || element(origin.Sizeof).Size != access.Type.Size {
			continue
		}
		if view := (hostView{elem: access.Type, site: m.Command.Op.Site}); access.Write {
			hostFills(c, m.Object, view)
		} else {
			compareViews(c, m.Object, view, viewsOf(c, m.Object).kernel)
		}
	}
}

func checkElements(c *model.Context, l *model.Launch) {
	if l.Kernel == nil {
		return
	}
	for i, b := range c.State(l.Object).Args {
		if b == nil || b.Object == nil || b.Object.Kind != model.Buffer && b.Object.Kind != model.Memory {
			continue
		}
		p, seen := parameter(l.Object, b), viewsOf(c, b.Object)
		if p == nil || p.Class != launch.GlobalPointer && p.Class != launch.ConstantPointer {
			*seen = views{}
			continue
		}
		view, use := kernelView{kernel: l.Object, param: p, bound: b.Op.Span(), name: b.Name()}, l.Uses()[i]
		if use.MayRead || use.MayWrite {
			noteKernelView(c, b.Object, view)
		}
		if use.MayRead {
			compareViews(c, b.Object, seen.host, view)
		}
		if use.MayWrite {
			*seen = views{kernel: view, facts: c.Facts()}
		}
	}
}

func compareViews(c *model.Context, o *model.Object, host hostView, kernel kernelView) {
	created := o.Created()
	if len(o.Origins) > 0 {
		created = o.Origins[0].Place
	}
	reportViews(c, o, created, host, kernel, evidence.Set{})
}

func reportViews(c *model.Context, o *model.Object, created source.Span, host hostView, kernel kernelView, assumed evidence.Set) {
	if host.elem == nil || kernel.param == nil {
		return
	}
	t := kernel.param.Type
	if host.zeroes && host.elem.Size == t.Size && host.elem.Kind != ir.Struct {
		return
	}
	difference := mismatch(host.elem, t)
	if difference == "" && isPackedTriples(o, host.elem, t) {
		difference = fmt.Sprintf("its %s bytes hold packed triples, but each %s has %d", o.Size.Expr, t.Name, t.Size)
	}
	if difference == "" && host.pointer != "" && slices.Contains(kernel.param.Followed, host.pointer) {
		difference = fmt.Sprintf("'%s' points to host memory, which the device cannot follow", host.pointer)
	}
	if difference == "" {
		return
	}
	name := o.Name()
	if o.Symbol.Name == "" && kernel.name != "" {
		name = "'" + kernel.name + "'"
	}
	hostName, kernelName := typeName(host.elem), t.Name
	if hostName == kernelName {
		kernelName = "another " + kernelName
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s holds %s for the host, but %s for kernel '%s': %s", name, hostName, kernelName, kernel.kernel.KernelName, difference),
		Created: created, Assumptions: assumed,
		Notes: []finding.Step{model.Note(kernel.bound, "given to the kernel here"), model.Note(kernel.param.Span, "the parameter is declared here")},
	}
	if t.Kind == ir.Vector && t.Len == 3 && host.elem.Size%t.Elem.Size == 0 {
		f.Help = fmt.Sprintf("use cl_%s on the host, or take a %s pointer and call vload3", t.Name, t.Elem.Name)
	}
	c.ReportAt(host.site, f, [2]source.Span{created, kernel.param.Span})
}

// isPackedTriples reports whether a buffer of scalars was sized for triples that a kernel takes as vectors of 3.
func isPackedTriples(o *model.Object, host, kernel *ir.Type) bool {
	if kernel.Kind != ir.Vector || kernel.Len != 3 || host.Size != kernel.Elem.Size {
		return false
	}
	return sym.Rem(o.Size.Expr, sym.Const(3*host.Size)).Is(0) && !sym.Rem(o.Size.Expr, sym.Const(kernel.Size)).Is(0)
}

func checkStructArgument(c *model.Context, kernel *model.Object, b *model.Binding) {
	p := parameter(kernel, b)
	if p == nil || p.Class != launch.ByValue || p.Type.Kind != ir.Struct {
		return
	}
	if host := valueType(c, b); host != nil && host.Kind == ir.Struct && host.Size == p.Type.Size {
		if difference := mismatch(host, p.Type); difference != "" {
			rejectArgument(c, kernel, b, p, finding.Finding{
				Message: fmt.Sprintf("%s is not laid out like %s: %s", valueName(b), slot(kernel.KernelName, b.Index, p), difference),
			})
		}
	}
}
