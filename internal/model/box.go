package model

import "github.com/cllint/cllint/internal/sym"

// A box is a region whose width is in bytes, with the pitches that lay it out.
type box struct {
	region     []sym.Expr
	row, slice sym.Expr
}

func newBox(region []sym.Expr, row, slice sym.Expr) box {
	if row.Is(0) {
		row = region[0]
	}
	if slice.Is(0) {
		slice = sym.Mul(row, region[1])
	}
	return box{region, row, slice}
}

func (b box) offset(at []sym.Expr) sym.Expr {
	return sym.Add(sym.Add(at[0], sym.Mul(at[1], b.row)), sym.Mul(at[2], b.slice))
}

// extent returns the bytes from the first of the box to its last.
func (b box) extent() (size sym.Expr, gaps bool) {
	one := sym.Const(1)
	size = b.offset([]sym.Expr{b.region[0], sym.Sub(b.region[1], one), sym.Sub(b.region[2], one)})
	return size, !size.Equal(sym.Mul(sym.Mul(b.region[0], b.region[1]), b.region[2]))
}
