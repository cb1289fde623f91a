package memory

import (
	"slices"
	"sort"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Contents is what one block holds on one path.
type Contents struct {
	owner   *owner
	Size    value.Value
	Cells   []Cell        // sorted, and apart
	Indexed []IndexedCell // stores at offsets that are not constant, oldest first
	Rest    *Filler       // what lies between the cells
	// Escaped is true if code that is not seen may hold the block's address.
	Escaped bool
	Dead    bool
	Died    *ir.Instr
	validAt Time // it allows for the stores through other pointers up to then
}

// A Cell is a scalar or, if it has a filler, a stretch of bytes.
type Cell struct {
	Offset, Size int64
	Value        value.Value
	Filler       *Filler
	shift        int64 // the cell's byte at offset+i is the filler's at offset+i-shift
}

// An IndexedCell is a scalar at an offset that is not constant.
type IndexedCell struct {
	Offset sym.Expr
	Size   int64
	Value  value.Value
}

// A Filler is the source of bytes that were not stored one by one.
type Filler struct {
	Kind FillerKind
	Text *Text
	// Assumed is what it takes for an input that is read from it to have an example's value.
	Assumed evidence.Set
	// Seen keeps each unknown value that was read, by its offset or, if that is symbolic, by its hash.
	Seen value.Memo
}

// A FillerKind says what the bytes of a filler are.
type FillerKind uint8

// The kinds. The first four are unknown values, like the symbols of those kinds.
const (
	Opaque FillerKind = iota
	Widened
	Input
	Undefined
	Zero
	Characters
)

// Zeroes is shared by all machines, and never changes.
var Zeroes = &Filler{Kind: Zero}

const (
	// Endless is the size of a stretch that runs to the end of any block.
	Endless = 1 << 50
	// maxCells keeps stores into a big table cheap; the table's tail becomes unknown.
	maxCells        = 1024
	maxIndexedCells = 8
)

func (c *Cell) end() int64 { return c.Offset + c.Size }

// IsText reports whether the cell holds characters.
func (c *Cell) IsText() bool { return c.Filler != nil && c.Filler.Kind == Characters }

// Same reports whether two cells lie at one place and hold the same.
func (c *Cell) Same(other *Cell) bool {
	if other == nil || c.Offset != other.Offset || c.Size != other.Size || c.shift != other.shift {
		return false
	}
	if c.IsText() && other.IsText() {
		return c.Filler.Text.Bytes == other.Filler.Text.Bytes
	}
	return c.Filler == other.Filler && c.Value.Equal(other.Value.Expr)
}

func (c *Contents) clone(o *owner) *Contents {
	twin := *c
	twin.owner, twin.Cells, twin.Indexed = o, slices.Clone(c.Cells), slices.Clone(c.Indexed)
	return &twin
}

// Overlapping returns the range of the cells that have a byte from start up to end.
func (c *Contents) Overlapping(start, end int64) (first, last int) {
	first = sort.Search(len(c.Cells), func(i int) bool { return c.Cells[i].end() > start })
	for last = first; last < len(c.Cells) && c.Cells[last].Offset < end; {
		last++
	}
	return first, last
}

// CellAt returns the cell that has the byte at an offset, or nil.
func (c *Contents) CellAt(offset int64) *Cell {
	if first, last := c.Overlapping(offset, offset+1); first < last {
		return &c.Cells[first]
	}
	return nil
}

// ScalarAt returns the scalar that was stored at exactly that place.
func (c *Contents) ScalarAt(offset sym.Expr, size int64) (value.Value, bool) {
	if at, ok := offset.Const(); ok {
		if found := c.CellAt(at); found != nil && found.Filler == nil && found.Offset == at && found.Size == size {
			return found.Value, true
		}
	}
	return value.Value{}, false
}

// Put stores a cell, and shows displaced the scalars that it overwrites.
func (c *Contents) Put(fresh Cell, displaced func(sym.Expr)) {
	first, last := c.Overlapping(fresh.Offset, fresh.end())
	var room [3]Cell
	cells := room[:0]
	if first < last && c.Cells[first].Offset < fresh.Offset {
		cells = append(cells, c.Cells[first].part(c.Cells[first].Offset, fresh.Offset))
	}
	cells = append(cells, fresh)
	if first < last && c.Cells[last-1].end() > fresh.end() {
		cells = append(cells, c.Cells[last-1].part(fresh.end(), c.Cells[last-1].end()))
	}
	for i := first; i < last && displaced != nil; i++ {
		if c.Cells[i].Filler == nil {
			displaced(c.Cells[i].Value.Expr)
		}
	}
	c.Cells = slices.Replace(c.Cells, first, last, cells...)
}

// part returns the bytes of a cell from start up to end. Numbers are little-endian.
func (c *Cell) part(start, end int64) Cell {
	part := *c
	part.Offset, part.Size = start, end-start
	if c.Filler != nil || part.Size == c.Size {
		return part
	}
	if n, ok := c.Value.Const(); ok && arith.RealOf(c.Value) == nil {
		part.Value = value.Int(n >> (8 * (start - c.Offset)))
		return part
	}
	return Cell{Offset: start, Size: end - start, Filler: &Filler{Kind: Widened}}
}

// slice returns cells that cover the bytes from start up to end.
func (c *Contents) slice(start, end int64) []Cell {
	var cells []Cell
	first, last := c.Overlapping(start, end)
	for _, inside := range c.Cells[first:last] {
		if inside.Offset > start {
			cells = append(cells, Cell{Offset: start, Size: inside.Offset - start, Filler: c.Rest})
		}
		cells = append(cells, inside.part(max(start, inside.Offset), min(end, inside.end())))
		start = inside.end()
	}
	if start < end {
		cells = append(cells, Cell{Offset: start, Size: end - start, Filler: c.Rest})
	}
	return cells
}

// EachScalar visits all the values that were stored.
func (c *Contents) EachScalar(visit func(sym.Expr)) {
	for i := range c.Cells {
		if c.Cells[i].Filler == nil {
			visit(c.Cells[i].Value.Expr)
		}
	}
	for _, indexed := range c.Indexed {
		visit(indexed.Value.Expr)
	}
}

// Forget replaces all bytes with those of a filler.
func (c *Contents) Forget(rest *Filler) { c.Cells, c.Indexed, c.Rest = nil, nil, rest }

// HoldsAddress reports whether a pointer is stored in it.
func (c *Contents) HoldsAddress() bool {
	return slices.ContainsFunc(c.Cells, func(c Cell) bool { return c.Value.Has(sym.Address) })
}
