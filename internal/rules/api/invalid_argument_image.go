package api

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkImage applies invalid-argument to the format and layout of a new image.
func checkImage(c *model.Context, o *model.Object) {
	op, shape := o.Made, o.Image
	if shape == nil || op.Faulty {
		return
	}
	checkImageType(c, op, shape)
	if op.Faulty {
		return
	}
	if member := unsetMember(c, op.Value("image_desc"), shape.Type); member != "" {
		reject(c, op, "zero the whole description first, with = {0}", "the image description's %s is never set", member)
		return
	}
	order, dataType := clapi.NameOf("cl_channel_order", shape.Order), clapi.NameOf("cl_channel_type", shape.DataType)
	switch row := sym.Scale(shape.Extent[0], shape.PixelSize); {
	case clapi.NameOf("cl_channel_type", shape.Order) != "" || clapi.NameOf("cl_channel_order", shape.DataType) != "":
		reject(c, op, "cl_image_format has the order first, then the data type", "the image format has a channel order and a data type in each other's place")
	case order != "" && dataType != "" && !validFormat(order, dataType):
		reject(c, op, "CL_RGBA and CL_R go with every unpacked data type", "%s with %s is not a valid image format", order, dataType)
	case c.Holds(sym.Greater(shape.Levels, sym.Const(1))) && shape.Type == clapi.CL_MEM_OBJECT_IMAGE1D_BUFFER:
		reject(c, op, "set num_mip_levels to 0", "an image over a buffer cannot have mip levels")
	case c.Holds(sym.Greater(shape.Levels, sym.Const(1))) && (o.Has(clapi.CL_MEM_USE_HOST_PTR) || o.Has(clapi.CL_MEM_COPY_HOST_PTR)):
		reject(c, op, "create it empty, and write each level", "an image with mip levels cannot be made from host memory")
	case shape.RowPitch.Is(0) || o.Parent != nil:
	case op.Value("host_ptr").Is(0) && op.Value("properties").Is(0):
		if shape.RowPitch.Known() && exceeds(c, sym.Expr{}, shape.RowPitch, sym.Expr{}) {
			reject(c, op, "pass 0 for the pitches", "the row pitch is %s, but there is no host memory for it to describe", shape.RowPitch)
		}
	case shape.RowPitch.Known() || sharesSymbols(shape.RowPitch, row):
		checkRowFits(c, op, shape.RowPitch, row)
	}
}

func checkImageType(c *model.Context, op *model.Op, shape *model.ImageShape) {
	given, ok := load(c, op.Value("image_desc"), 0, 4)
	switch {
	case ok && (given.Is(0) || given.Is(clapi.CL_MEM_OBJECT_BUFFER)):
		rejectOmission(c, op, "set it to CL_MEM_OBJECT_IMAGE2D or the like", "the image description's image_type is not a type of image")
	case op.Name == "clCreateImage3D" && shape.Extent[2].Is(1):
		reject(c, op, "create a 2D image", "%s needs a depth above 1", op.Display())
	}
}

func hasSlices(shape *model.ImageShape) bool {
	return shape != nil && (shape.Type == clapi.CL_MEM_OBJECT_IMAGE3D || shape.Type == clapi.CL_MEM_OBJECT_IMAGE1D_ARRAY || shape.Type == clapi.CL_MEM_OBJECT_IMAGE2D_ARRAY)
}

func checkSameFormat(c *model.Context, op *model.Op, from, to *model.Object) {
	if a, b := formatName(from), formatName(to); a != "" && b != "" && a != b {
		c.Reject(op, finding.Finding{
			Message:     fmt.Sprintf("%s is %s and %s is %s, but a copy needs one format", from.Name(), a, to.Name(), b),
			Notes:       []finding.Step{c.CreatedNote(from), c.CreatedNote(to)},
			Assumptions: c.UnknownTest(evidence.Independent, "the tests that chose the two formats can come out differently"),
			Help:        "convert the pixels with a kernel",
		})
	}
}

// formatName returns "CL_RGBA with CL_FLOAT" and the like, or "" if the format is not known.
func formatName(image *model.Object) string {
	if image == nil || image.Image == nil || image.Image.PixelSize == 0 {
		return ""
	}
	return clapi.NameOf("cl_channel_order", image.Image.Order) + " with " + clapi.NameOf("cl_channel_type", image.Image.DataType)
}

// unsetMember returns a member of a cl_image_desc that the driver reads and that was never set, or "".
func unsetMember(c *model.Context, desc sym.Expr, imageType int64) string {
	word := c.PointerSize()
	for _, member := range [...]struct {
		name         string
		offset, size int64
	}{
		{"image_row_pitch", 5 * word, word},
		{"num_mip_levels", 7 * word, 4},
		{"num_samples", 7*word + 4, 4},
		{"buffer", 7*word + 8, word},
	} {
		// With its type unset too, the description was left to a helper that may have failed.
		if v, _ := load(c, sym.Add(desc, sym.Const(member.offset)), 0, member.size); imageType != 0 && model.IsUndefined(v.Expr) {
			return member.name
		}
	}
	return ""
}

func validFormat(order, dataType string) bool {
	packed := strings.HasPrefix(dataType, "CL_UNORM_SHORT_") || dataType == "CL_UNORM_INT_101010"
	switch order {
	case "CL_RGB", "CL_RGBx":
		return packed
	case "CL_INTENSITY", "CL_LUMINANCE":
		return !packed && !strings.Contains(dataType, "SIGNED")
	case "CL_ARGB", "CL_BGRA", "CL_ABGR":
		return strings.HasSuffix(dataType, "INT8")
	}
	return !packed
}

// checkPitch checks a pitch of a transfer against its region.
func checkPitch(c *model.Context, op *model.Op, pitch *model.Operand) {
	arg := op.Role(clapi.Region)
	if arg == nil || pitch.Is(0) {
		return
	}
	region, ok := triple(c, arg)
	if !ok {
		return
	}
	row, image := region[0], op.Object("image")
	if op.Arg("image") != nil {
		if image == nil || image.Image == nil || exceeds(c, sym.Expr{}, row, image.Image.Extent[0]) {
			return
		}
		row = sym.Scale(row, image.Image.PixelSize)
	}
	switch slice := sym.Mul(row, region[1]); {
	case strings.HasSuffix(pitch.Param, "row_pitch"):
		if sharesSymbols(pitch.Expr, row) {
			checkRowFits(c, op, pitch.Expr, row)
		}
	case image == nil:
		if sharesSymbols(pitch.Expr, slice) && exceeds(c, sym.Expr{}, slice, pitch.Expr) {
			reject(c, op, "a pitch is in bytes; pass 0 if the slices have no padding", "the slice pitch is %s, but a slice has %s", pitch.Expr, wording.Bytes(slice))
		}
	case image.Image.Type == clapi.CL_MEM_OBJECT_IMAGE2D && exceeds(c, sym.Expr{}, pitch.Expr, sym.Expr{}) && pitch.Known():
		warn(c, op, "pass 0", "the slice pitch is %s, but %s is a 2D image, for which it must be 0", pitch.Expr, image.Name())
	}
}

func checkRowFits(c *model.Context, op *model.Op, pitch, row sym.Expr) {
	if exceeds(c, sym.Expr{}, row, pitch) {
		reject(c, op, "a pitch is in bytes; pass 0 if the rows have no padding", "the row pitch is %s, but a row has %s", pitch, wording.Bytes(row))
	}
}
