package hostkernel

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// imageTypeName returns the kernel's type for an image, without "depth", or "" if it is not known.
func imageTypeName(o *model.Object) string {
	if o.Image == nil {
		return ""
	}
	return map[int64]string{
		clapi.CL_MEM_OBJECT_IMAGE1D:        "image1d_t",
		clapi.CL_MEM_OBJECT_IMAGE1D_ARRAY:  "image1d_array_t",
		clapi.CL_MEM_OBJECT_IMAGE1D_BUFFER: "image1d_buffer_t",
		clapi.CL_MEM_OBJECT_IMAGE2D:        "image2d_t",
		clapi.CL_MEM_OBJECT_IMAGE2D_ARRAY:  "image2d_array_t",
		clapi.CL_MEM_OBJECT_IMAGE3D:        "image3d_t",
	}[o.Image.Type]
}

// misfitOfImage says what an image is, if its parameter takes another type of image.
func misfitOfImage(b *model.Binding, p *launch.Param) string {
	if have := imageTypeName(b.Object); have != "" && have != strings.Replace(p.Image.Type, "_depth", "", 1) {
		return valueName(b) + " is an " + have
	}
	return ""
}

// checkImageTwice reports an image that one launch takes both to read and to write.
func checkImageTwice(c *model.Context, l *model.Launch) {
	read := map[*model.Object]*model.Binding{}
	var written []*model.Binding
	for _, b := range c.State(l.Object).Args {
		if b == nil || b.Object == nil || b.Object.Kind != model.Image {
			continue
		}
		switch p := parameter(l.Object, b); {
		case p == nil || p.Class != launch.Image:
		case p.Image.ReadOnly:
			read[b.Object] = b
		default:
			written = append(written, b)
		}
	}
	for _, w := range written {
		if r := read[w.Object]; r != nil && l.Uses()[r.Index].Read.IsValid() && l.Uses()[w.Index].Write.IsValid() {
			c.Report(aboutKernel(c, l.Object, finding.Finding{
				Severity: finding.Warning,
				Message: fmt.Sprintf("kernel '%s' reads image %s as '%s' and writes it as '%s'",
					l.Kernel.Name, w.Object.Name(), l.Kernel.Params[r.Index].Name, l.Kernel.Params[w.Index].Name),
				Notes: []finding.Step{model.Note(r.Op.Span(), "it becomes the input here"), model.Note(w.Op.Span(), "it becomes the output here")},
				Help:  "write to a second image",
			}))
		}
	}
}
