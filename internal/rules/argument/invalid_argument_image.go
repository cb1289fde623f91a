package argument

import (
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
)

// checkImage applies invalid-argument to the format and layout of a new image.
func checkImage(c *model.Context, o *model.Object) {
	op, shape := o.Made, o.Image
	if shape == nil || op.Faulty {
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
	case shape.RowPitch.Is(0) || o.Parent != nil:
	case op.Value("host_ptr").Is(0) && op.Value("properties").Is(0):
		if shape.RowPitch.Known() && exceeds(c, sym.Expr{}, shape.RowPitch, sym.Expr{}) {
			reject(c, op, "pass 0 for the pitches", "the row pitch is %s, but there is no host memory for it to describe", shape.RowPitch)
		}
	case shape.RowPitch.Known() || sharesSymbols(shape.RowPitch, row):
		checkRowFits(c, op, shape.RowPitch, row)
	}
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

// checkPitch checks the row pitch of a transfer against the width of its region.
func checkPitch(c *model.Context, op *model.Op, pitch *model.Operand) {
	arg := op.Role(clapi.Region)
	if arg == nil || pitch.Is(0) || !strings.HasSuffix(pitch.Param, "row_pitch") {
		return
	}
	region, ok := triple(c, arg)
	if !ok {
		return
	}
	row := region[0]
	if op.Arg("image") != nil {
		image := op.Object("image")
		if image == nil || image.Image == nil || exceeds(c, sym.Expr{}, row, image.Image.Extent[0]) {
			return
		}
		row = sym.Scale(row, image.Image.PixelSize)
	}
	if sharesSymbols(pitch.Expr, row) {
		checkRowFits(c, op, pitch.Expr, row)
	}
}

func checkRowFits(c *model.Context, op *model.Op, pitch, row sym.Expr) {
	if exceeds(c, sym.Expr{}, row, pitch) {
		reject(c, op, "a pitch is in bytes; pass 0 if the rows have no padding", "the row pitch is %s, but a row has %s", pitch, byteCount(row))
	}
}
