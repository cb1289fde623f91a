package api

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkRegion applies buffer-range to an image region or to a rectangle in a buffer.
func checkRegion(c *model.Context, op *model.Op, use model.MemoryUse) {
	start, length := op.Start(use.Operand), op.Length(use.Operand)
	if start == nil || length == nil || length.Spec.Role != clapi.Region {
		return
	}
	region, ok := triple(c, length)
	if !ok {
		return
	}
	if region[0].Is(0) && !region[2].Is(0) {
		return // a placeholder, left by a helper that failed
	}
	if isEmpty(region) {
		reject(c, op, "unused dimensions of a region are 1, not 0", "the region %s is %s, which is empty", spelled(length), dimensions(region))
		return
	}
	origin, ok := triple(c, start)
	switch {
	case !ok:
	case use.Object.Image != nil && use.Object.Image.MayHaveLevels():
		checkMipRegion(c, op, use.Object, start, origin, region)
	case use.Object.Image != nil:
		checkImageRegion(c, op, use.Object, use.Object.Name(), use.Object.Image.Extent, origin, region)
	case use.Object.Kind == model.Buffer:
		checkRectangle(c, op, use.Object, strings.TrimSuffix(start.Param, "origin"), origin, region)
	}
}

const regionOrder = "origin and region count pixels, in the order width, height, depth"

// checkImageRegion checks a region against the image, or the mip level of it, that has a name and a size.
func checkImageRegion(c *model.Context, op *model.Op, o *model.Object, name string, size, origin, region [3]sym.Expr) {
	for i, extent := range size {
		if !exceeds(c, origin[i], region[i], extent) {
			continue
		}
		at := ""
		if !origin[i].Is(0) {
			at = fmt.Sprintf(" at (%s, %s, %s)", origin[0], origin[1], origin[2])
		}
		c.Reject(op, finding.Finding{
			Message: fmt.Sprintf("%s %s pixels%s, but %s is %s", verb(op), dimensions(region), at, name, dimensions(size)),
			Notes:   []finding.Step{c.CreatedNote(o)},
			Help:    regionOrder,
		})
		return
	}
	width, height := size[0], size[1]
	if region[0].Equal(height) && region[1].Equal(width) && !c.Holds(sym.Eq(width, height)) && !width.Has(sym.Widened) {
		warn(c, op, regionOrder, "%s %s pixels, but %s is %s, so the call fails unless it is square", verb(op), dimensions(region), name, dimensions(size))
	}
}

// checkRectangle checks one side of a rectangular transfer, whose parameters start with a prefix.
func checkRectangle(c *model.Context, op *model.Op, o *model.Object, prefix string, origin, region [3]sym.Expr) {
	box := model.NewBox(region, op.Value(prefix+"row_pitch"), op.Value(prefix+"slice_pitch"))
	offset := box.Offset(origin)
	size, _ := box.Extent()
	if exceeds(c, offset, size, o.Size.Expr) {
		c.Reject(op, finding.Finding{
			Message: fmt.Sprintf("the rectangle ends at byte %s, but %s holds %s", sym.Add(offset, size), o.Name(), wording.Bytes(o.Size.Expr)),
			Notes:   []finding.Step{c.CreatedNote(o)},
			Help:    "only the first entry of an origin or region is in bytes; the others count rows and slices",
		})
	}
}

func checkRegionOverlap(c *model.Context, op *model.Op, image *model.Object) {
	from, fromKnown := triple(c, op.Arg("src_origin"))
	to, toKnown := triple(c, op.Arg("dst_origin"))
	region, regionKnown := triple(c, op.Arg("region"))
	if !fromKnown || !toKnown || !regionKnown || !sameMipLevel(c, op, image.Image) {
		return
	}
	for i, size := range region {
		if !c.Overlap(model.Range{Offset: from[i], Size: size}, model.Range{Offset: to[i], Size: size}) {
			return
		}
	}
	reject(c, op, "copy through a second image", "copies %s pixels within %s, and the two regions overlap", dimensions(region), image.Name())
}

func dimensions(e [3]sym.Expr) string { return fmt.Sprintf("%s x %s x %s", e[0], e[1], e[2]) }

func isEmpty(region [3]sym.Expr) bool { return region[0].Is(0) || region[1].Is(0) || region[2].Is(0) }
