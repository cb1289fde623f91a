package hostkernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/spell"
)

// lastWithoutEmptyLocal is the last version that forbids a __local argument of no bytes.
const lastWithoutEmptyLocal = 300

const argSizeID = "arg-size"

var argSize = &model.Rule{
	Doc: rule.Doc{
		ID:      argSizeID,
		Level:   finding.Error,
		Summary: "an argument's size differs from its parameter's",
		What: "The size given for a value is not that of the parameter's type on the device, the size given for a buffer, image or " +
			"sampler is not that of its handle, or a __local pointer gets 0 bytes. Any type of the right size will do, and " +
			"a float3 takes 16 bytes, like cl_float3 and cl_float4.",
		Why:      "The call fails with CL_INVALID_ARG_SIZE, or a lenient driver passes the kernel the wrong bytes.",
		Spec:     "API 5.9.2",
		Language: rule.C,
		Bad:      example(createScale, "    double factor = 2;\n    clSetKernelArg(kernel, 1, sizeof factor, &factor);\n"),
		Good:     example(createScale, setFactor),

		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	ComparesArguments: true,
	Bound:             checkFit(argSizeID),
	Finish:            excuseMixedPaths,
}

func sizeMisfit(c *model.Context, a argument) finding.Finding {
	b, p := a.Binding, a.param()
	if b.SVM || p.Class == launch.UnknownClass {
		return finding.Finding{}
	}
	size, want := c.Facts().Resolve(b.Size.Expr), c.PointerSize()
	f := finding.Finding{Help: "give the size of the handle, not of the data"}
	switch p.Class {
	case launch.LocalPointer:
		return localSizeMisfit(c, a)
	case launch.ByValue:
		want, f.Help = p.Type.Size, valueHelp(c, b, p)
	}
	// A count times a size is meant as the size of the data, even if some count would make it right.
	scaled := p.Class != launch.ByValue && isDataSize(c, b.Size)
	if want == 0 || !scaled && !c.Holds(sym.NotEq(size, sym.Const(want))) {
		return finding.Finding{}
	}
	given := size.String() + " bytes"
	if size.Is(1) {
		given = "1 byte"
	}
	f.Message = fmt.Sprintf("%s takes %s, but is given %s", slot(a.Kernel.Name, b.Index, p), plural(want, "byte"), given)
	if b.Name() != "" {
		f.Message += " of " + valueName(b)
	}
	f.Fixes = sizeFix(c, b, want)
	return f
}

// isDataSize reports whether a size is an unknown count times the size of a number or struct.
func isDataSize(c *model.Context, size value.Value) bool {
	_, known := c.Number(size.Expr)
	origin := size.Origin
	return !known && origin != nil && origin.Scaled && origin.Sizeof != nil && origin.Sizeof.Kind != ir.Handle && origin.Sizeof.Kind != ir.Pointer
}

func localSizeMisfit(c *model.Context, a argument) finding.Finding {
	assumed, forbidden := c.VersionUpTo(lastWithoutEmptyLocal)
	if n, ok := c.Number(a.Size.Expr); !ok || n != 0 || !forbidden {
		return finding.Finding{}
	}
	return finding.Finding{
		Message:     slot(a.Kernel.Name, a.Index, a.param()) + " is given 0 bytes of local memory",
		Help:        "give the size that one work-group needs; only OpenCL 3.1 allows 0",
		Assumptions: assumed,
	}
}

func valueHelp(c *model.Context, b *model.Binding, p *launch.Param) string {
	t, host := p.Type, valueType(c, b)
	switch {
	case host != nil && host.Size == t.Size:
		return "give the size of " + valueName(b)
	case t.Kind == ir.Struct || t.Kind == ir.Union:
		if host != nil && host.Kind == t.Kind {
			return "the host's " + typeName(host) + " is laid out differently: " + layoutDifference(host, t)
		}
		return ""
	case t.Kind == ir.Vector && t.Len == 3:
		return "a vector of 3 has the size of 4: pass a cl_" + t.Name
	case b.Op.Site.InGo() && t.Kind != ir.Vector:
		return "convert the value to " + goName(t)
	}
	return "pass a cl_" + t.Name
}

// sizeFix corrects the size where the value itself is right.
func sizeFix(c *model.Context, b *model.Binding, want int64) []finding.Fix {
	arg, host := b.Op.Arg("arg_size"), valueType(c, b)
	if !arg.Editable || b.Op.Site.Binding != "" || host == nil || host.Size != want {
		return nil
	}
	text := spell.SizeofTarget(b.Pointer, host)
	if b.Op.Site.InGo() {
		text = spell.SizeofInCgo(c.Files(), b.Op, b.Pointer)
	}
	switch {
	case text == "":
		return nil
	case host.Kind == ir.Handle && !b.Op.Site.InGo() && b.Op.Site.Caller == nil: // a template has a caller, and may be given other types
		text = "sizeof(" + host.Handle + ")"
	}
	// A helper's other callers may need the size as it is.
	certain := b.Pointer.Form == ir.AddressOf
	return []finding.Fix{{Title: "Use " + text, Certain: certain, Edits: []finding.Edit{{Span: arg.Span, Text: text}}}}
}
