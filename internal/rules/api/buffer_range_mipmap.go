package api

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// mipLevel returns the mip level that an origin names, which is 0 for an image without mip levels.
func mipLevel(c *model.Context, shape *model.ImageShape, origin *model.Operand) (level sym.Expr, known bool) {
	if !shape.MayHaveLevels() {
		return sym.Const(0), true
	}
	entry, ok := load(c, origin.Expr, int64(shape.LevelEntry()), c.PointerSize())
	return entry.Expr, ok && !model.IsUndefined(entry.Expr)
}

// checkMipRegion applies buffer-range to a region of an image that has mip levels, or may have.
func checkMipRegion(c *model.Context, op *model.Op, o *model.Object, start *model.Operand, origin, region [3]sym.Expr) {
	shape := o.Image
	level, known := mipLevel(c, shape, start)
	if known && shape.Levels.Known() && c.Holds(sym.Greater(shape.Levels, sym.Const(0))) && exceeds(c, level, sym.Const(1), shape.Levels) {
		c.Reject(op, finding.Finding{
			Message: verb(op) + " mip level " + level.String() + ", but " + o.Name() + " has " + shape.Levels.String() + " levels",
			Notes:   []finding.Step{c.CreatedNote(o)},
			Help:    "the entry of the origin after the coordinates is the mip level, counted from 0",
		})
		return
	}
	if entry := shape.LevelEntry(); entry < len(origin) {
		origin[entry] = sym.Const(0)
	}
	name, extent := o.Name(), shape.Extent
	if n, ok := c.Number(level); known && ok && n > 0 {
		name, extent = "mip level "+level.String()+" of "+name, shape.ExtentAt(n)
	}
	checkImageRegion(c, op, o, name, extent, origin, region)
}

// sameMipLevel reports whether a copy within an image certainly stays in one mip level.
func sameMipLevel(c *model.Context, op *model.Op, shape *model.ImageShape) bool {
	if shape == nil {
		return true
	}
	from, fromKnown := mipLevel(c, shape, op.Arg("src_origin"))
	to, toKnown := mipLevel(c, shape, op.Arg("dst_origin"))
	return fromKnown && toKnown && c.Holds(sym.Eq(from, to))
}
