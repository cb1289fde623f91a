package kerneltext

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

// channelSuffix returns how the image functions for a channel type end, and what such channels hold.
func channelSuffix(dataType int64) (suffix, holds string) {
	switch dataType {
	case clapi.CL_SIGNED_INT8, clapi.CL_SIGNED_INT16, clapi.CL_SIGNED_INT32:
		return "i", "signed integers"
	case clapi.CL_UNSIGNED_INT8, clapi.CL_UNSIGNED_INT16, clapi.CL_UNSIGNED_INT32:
		return "ui", "unsigned integers"
	}
	if clapi.PixelSize(clapi.CL_R, dataType) == 0 {
		return "", ""
	}
	return "f", "normalised or floating-point numbers"
}

// checkChannels reports an image that the kernel reads or writes with the function for another channel type.
func checkChannels(c *model.Context, kernel *model.Object, b *model.Binding) {
	p := kernel.Param(b.Index)
	if p == nil || kernel.Signature().Uncertain || b.Object == nil || b.Object.Image == nil || b.Op == nil || b.Op.Faulty {
		return
	}
	verb, used, _ := strings.Cut(p.Image.Function, "_image")
	suffix, holds := channelSuffix(b.Object.Image.DataType)
	if used == "" || suffix == "" || used == suffix || used == "h" && suffix == "f" {
		return
	}
	c.Report(finding.Finding{
		Message: fmt.Sprintf("image %s holds %s, but kernel '%s' uses %s on it", b.Object.Name(), holds, kernel.KernelName, p.Image.Function),
		Created: b.Object.Created(), FormerRule: "element-type",
		Assumptions: c.Basis(kernel).With(kernel.Candidates[0].Build.Assumed).With(b.Basis()),
		Notes:       []finding.Step{c.CreatedNote(b.Object), model.Note(p.Image.Span, "the kernel %ss it here", verb)},
		Help:        "call " + verb + "_image" + suffix + ", or change the image's format",
	}, p.Image.Span)
}
