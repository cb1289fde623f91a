package model

import "github.com/cllint/cllint/internal/host/sym"

// A Box is a region whose width is in bytes, with the pitches that lay it out.
type Box struct {
	region     [3]sym.Expr
	row, slice sym.Expr
}

// NewBox computes the pitches that are 0, as OpenCL does.
func NewBox(region [3]sym.Expr, row, slice sym.Expr) Box {
	if row.Is(0) {
		row = region[0]
	}
	if slice.Is(0) {
		slice = sym.Mul(row, region[1])
	}
	return Box{region: region, row: row, slice: slice}
}

// Offset returns the bytes before a byte, row and slice.
func (b Box) Offset(at [3]sym.Expr) sym.Expr {
	return sym.Add(sym.Add(at[0], sym.Mul(at[1], b.row)), sym.Mul(at[2], b.slice))
}

// Extent returns the bytes from the first of the box to its last, and whether it may skip some.
func (b Box) Extent() (size sym.Expr, gaps bool) {
	one := sym.Const(1)
	size = b.Offset([3]sym.Expr{b.region[0], sym.Sub(b.region[1], one), sym.Sub(b.region[2], one)})
	return size, !size.Equal(sym.Mul(sym.Mul(b.region[0], b.region[1]), b.region[2]))
}
