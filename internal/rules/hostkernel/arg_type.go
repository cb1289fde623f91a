package hostkernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

const argTypeID = "arg-type"

var argType = &model.Rule{
	Doc: rule.Doc{
		ID:      argTypeID,
		Level:   finding.Error,
		Summary: "an argument is not the kind of thing that its parameter takes",
		What: "An image is given for a buffer, a buffer for a __local pointer or a value, host memory for a buffer, an integer for a " +
			"float, or the reverse of these; an image of other dimensions; a queue of the host for a queue_t; or a Go binding's SetArg gets a type that it rejects. " +
			"An int for a uint is fine, and so is NULL for a buffer.",
		Why:      "Drivers compare little more than sizes. Some refuse the call; others let the kernel run on bits that mean something else.",
		Spec:     "API 5.9.2",
		Language: rule.C,
		Bad:      example(createScale, "    int factor = 2;\n    clSetKernelArg(kernel, 1, sizeof factor, &factor);\n"),
		Good:     example(createScale, setFactor),

		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	ComparesArguments: true,
	Bound:             checkFit(argTypeID),
	Finish:            excuseMixedPaths,
}

func typeMisfit(c *model.Context, a argument) (f finding.Finding) {
	p := a.param()
	if p.Class == launch.UnknownClass {
		return f
	}
	given, help := misfit(c, a.Binding, p)
	if given == "" {
		return f
	}
	f = finding.Finding{Message: fmt.Sprintf("%s takes %s, but %s", slot(a.Kernel.Name, a.Index, p), wanted(p), given), Help: help}
	if a.Object != nil {
		f.Notes = []finding.Step{c.CreatedNote(a.Object)}
	}
	return f
}

func wanted(p *launch.Param) string {
	if p.Class == launch.ByValue {
		return "a value of type " + p.Type.Name
	}
	if p.Class == launch.Image {
		return "an " + p.Image.Type
	}
	return [...]string{
		launch.GlobalPointer: "a buffer", launch.ConstantPointer: "a buffer", launch.LocalPointer: "a size of local memory",
		launch.Sampler: "a sampler", launch.Pipe: "a pipe", launch.Queue: "a queue on the device",
	}[p.Class]
}

// misfit says what a parameter is given, if that cannot serve, and what to do about it.
func misfit(c *model.Context, b *model.Binding, p *launch.Param) (given, help string) {
	isBuffer := p.Class == launch.GlobalPointer || p.Class == launch.ConstantPointer
	host := valueType(c, b)
	switch {
	case b.SVM:
		if !isBuffer {
			return "is given an SVM pointer", ""
		}
		if isAddressOfSVMPointer(c, b.Pointer) {
			return "is given the address of the variable " + valueName(b), "pass the SVM pointer itself"
		}
		if isAddressOfHandle(c, b.Pointer) {
			return "is given the address of the handle " + valueName(b) + " as an SVM pointer", "pass a buffer itself to setArg, or its address to clSetKernelArg"
		}
	case b.Pointer.Is(0):
		return misfitOfNull(c, b, p, isBuffer)
	case p.Class == launch.LocalPointer:
		// Helpers often take a size of 0 to mean a buffer, and get here with NULL only if the local size is 0.
		emptyLocal := b.Loaded && b.Value.Is(0) && b.Op.Site.Caller != nil
		if _, _, somewhere := c.Block(b.Pointer.Expr); somewhere && !emptyLocal {
			return "is given " + valueName(b), "pass the size in bytes with a NULL value; the host cannot fill local memory"
		}
	case b.Object != nil && b.Object.Made != nil:
		return misfitOfObject(b, p), ""
	case host != nil && host.Kind == ir.Handle:
		if host.Handle != objectKind(p.Class).Handle() {
			return valueName(b) + " is a " + host.Handle, ""
		}
	case p.Class == launch.ByValue:
		return misfitOfNumber(c, b, p, host)
	default:
		return misfitOfData(c, b, host)
	}
	return "", ""
}

func isAddressOfSVMPointer(c *model.Context, arg *model.Operand) bool {
	variable, _, ok := c.Block(arg.Expr)
	if !ok || variable.Type == nil || variable.Type.Kind != ir.Pointer || variable.Storage != value.Stack && variable.Storage != value.Static {
		return false
	}
	target, _, ok := c.Block(c.Load(arg.Expr, c.PointerSize()).Expr)
	return ok && target.Storage == value.SVM
}

func isAddressOfHandle(c *model.Context, arg *model.Operand) bool {
	block, _, ok := c.Block(arg.Expr)
	if !ok || block.Storage == value.SVM || block.Storage == value.External || block.Storage == value.Mapping {
		return false
	}
	o := c.Object(c.Load(arg.Expr, c.PointerSize()).Expr)
	return o != nil && o.Kind != model.SVM
}

func misfitOfNull(c *model.Context, b *model.Binding, p *launch.Param, isBuffer bool) (given, help string) {
	size, known := c.Number(b.Size.Expr)
	switch {
	case p.Class == launch.LocalPointer:
	case !isBuffer:
		return "is given NULL", ""
	case known && size != 0 && size != c.PointerSize() || isDataSize(c, b.Size):
		return "is given a size of local memory", "declare the parameter __local, or pass a buffer"
	}
	return "", ""
}

func objectKind(class launch.Class) model.Kind {
	return [...]model.Kind{
		launch.GlobalPointer: model.Buffer, launch.ConstantPointer: model.Buffer, launch.Image: model.Image,
		launch.Sampler: model.Sampler, launch.Pipe: model.Pipe, launch.Queue: model.Queue,
	}[class]
}

func misfitOfObject(b *model.Binding, p *launch.Param) string {
	kind, want := b.Object.Kind, objectKind(p.Class)
	if kind == model.Image && want == model.Image {
		return misfitOfImage(b, p)
	}
	if kind == model.Queue && want == model.Queue && b.Object.FlagsKnown && !b.Object.Has(clapi.CL_QUEUE_ON_DEVICE) {
		return valueName(b) + " is a queue on the host"
	}
	// An SVM address is a plain number, which a kernel may take by value.
	if kind == want || kind == model.Memory && want.IsMemory() || kind == model.SVM && p.Class == launch.ByValue {
		return ""
	}
	return valueName(b) + " is " + withArticle(kind.String())
}

// misfitOfData judges what is no known handle, where a handle is needed.
func misfitOfData(c *model.Context, b *model.Binding, host *ir.Type) (given, help string) {
	const makeBuffer = "create a buffer for the data, and pass the address of its handle"
	if block, _, ok := c.Block(b.Value.Expr); ok && b.Loaded && block.Storage != value.External && block.Storage != value.SVM {
		return valueName(b) + " points to host memory", makeBuffer
	}
	// Programs keep handles in integers and byte arrays too, and a wrapper may hold one as its first member.
	switch {
	case host == nil:
	case host.Kind == ir.Float || host.Kind == ir.Vector || host.Kind == ir.Int && host.Size > 1 && host.Size < c.PointerSize():
		return valueName(b) + " is host data of type " + typeName(host), makeBuffer
	case host.Kind == ir.Int && b.Loaded && host.Size == c.PointerSize():
		if n, ok := c.Number(b.Value.Expr); ok && n != 0 {
			return fmt.Sprintf("%s is the number %d", valueName(b), n), ""
		}
	}
	return "", ""
}

// misfitOfNumber leaves a wrong size to the rule for that. The low bytes of a wider integer are its value.
func misfitOfNumber(c *model.Context, b *model.Binding, p *launch.Param, host *ir.Type) (given, help string) {
	if size, _ := c.Number(b.Size.Expr); host == nil || size != p.Type.Size || isInUnion(c, b.Pointer) {
		return "", ""
	}
	have, want := lane(element(host)), lane(p.Type)
	switch {
	// In these cases the kernel certainly sees another number. Zero is the same in both, and a half is passed as an integer.
	case have.Kind == ir.Pointer && want.Kind == ir.Float:
	case have.Kind == ir.Float && want.Kind == ir.Int && host.Size >= p.Type.Size:
	case have.Kind == ir.Float && want.Kind == ir.Float && have.Size > want.Size:
	case have.Kind == ir.Int && want.Kind == ir.Float && have.Size >= want.Size && want.Size > 2 && (!b.Loaded || !b.Value.Is(0)):
	default:
		return "", ""
	}
	help = "the bits are copied, not converted; pass a cl_" + p.Type.Name
	if b.Op.Site.InGo() {
		help = "the bits are copied, not converted; pass a " + goName(want)
	}
	return valueName(b) + " has type " + typeName(host), help
}
