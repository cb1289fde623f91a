package engine

import (
	"slices"
	"sort"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// contents is what one block holds on one path.
type contents struct {
	owner *owner
	size  value.Value
	cells []cell    // sorted, and apart
	far   []farCell // stores at offsets that are not constant, oldest first
	rest  *filler   // what lies between the cells
	// escaped is true if code that is not seen may hold the block's address.
	escaped bool
	dead    bool
	died    *ir.Instr
}

// A cell is a scalar or, if it has a filler, a stretch of bytes.
type cell struct {
	offset, size int64
	value        value.Value
	filler       *filler
	shift        int64 // the cell's byte at offset+i is the filler's at offset+i-shift
}

type farCell struct {
	offset sym.Expr
	size   int64
	value  value.Value
}

// A filler is the source of bytes that were not stored one by one.
type filler struct {
	kind fillerKind
	text *text
	// seen keeps each unknown value that was read, so that it is the same on every path.
	seen map[sighting]value.Value
}

// A sighting is a read of a filler. Its place is an offset, or the hash of one that is not constant.
type sighting struct {
	place uint64
	size  int64
}

type fillerKind uint8

const (
	opaque fillerKind = iota
	widened
	input
	undefined
	zero
	characters
)

// zeroes is shared by all machines, and never changes.
var zeroes = &filler{kind: zero}

const (
	// endless is the size of a stretch that runs to the end of any block.
	endless = 1 << 50
	// maxCells keeps stores into a big table cheap; the table's tail becomes unknown.
	maxCells    = 1024
	maxFarCells = 8
)

func (c *cell) end() int64   { return c.offset + c.size }
func (c *cell) isText() bool { return c.filler != nil && c.filler.kind == characters }

func (c *cell) same(other *cell) bool {
	if other == nil || c.offset != other.offset || c.size != other.size || c.shift != other.shift {
		return false
	}
	if c.isText() && other.isText() {
		return c.filler.text.Bytes == other.filler.text.Bytes
	}
	return c.filler == other.filler && c.value.Equal(other.value.Expr)
}

func (c *contents) clone(o *owner) *contents {
	twin := *c
	twin.owner, twin.cells, twin.far = o, slices.Clone(c.cells), slices.Clone(c.far)
	return &twin
}

// overlapping returns the range of the cells that have a byte from start up to end.
func (c *contents) overlapping(start, end int64) (first, last int) {
	first = sort.Search(len(c.cells), func(i int) bool { return c.cells[i].end() > start })
	for last = first; last < len(c.cells) && c.cells[last].offset < end; {
		last++
	}
	return first, last
}

func (c *contents) cellAt(offset int64) *cell {
	if first, last := c.overlapping(offset, offset+1); first < last {
		return &c.cells[first]
	}
	return nil
}

func (c *contents) scalarAt(offset sym.Expr, size int64) (value.Value, bool) {
	if at, ok := offset.Const(); ok {
		if found := c.cellAt(at); found != nil && found.filler == nil && found.offset == at && found.size == size {
			return found.value, true
		}
	}
	return value.Value{}, false
}

// put stores a cell, and shows displaced the scalars that it overwrites.
func (c *contents) put(fresh cell, displaced func(sym.Expr)) {
	first, last := c.overlapping(fresh.offset, fresh.end())
	var room [3]cell
	cells := room[:0]
	if first < last && c.cells[first].offset < fresh.offset {
		cells = append(cells, c.cells[first].part(c.cells[first].offset, fresh.offset))
	}
	cells = append(cells, fresh)
	if first < last && c.cells[last-1].end() > fresh.end() {
		cells = append(cells, c.cells[last-1].part(fresh.end(), c.cells[last-1].end()))
	}
	for i := first; i < last && displaced != nil; i++ {
		if c.cells[i].filler == nil {
			displaced(c.cells[i].value.Expr)
		}
	}
	c.cells = slices.Replace(c.cells, first, last, cells...)
}

// part returns the bytes of a cell from start up to end. Numbers are little-endian.
func (c *cell) part(start, end int64) cell {
	part := *c
	part.offset, part.size = start, end-start
	if c.filler != nil || part.size == c.size {
		return part
	}
	if n, ok := c.value.Const(); ok && realOf(c.value) == nil {
		part.value = value.Int(n >> (8 * (start - c.offset)))
		return part
	}
	return cell{offset: start, size: end - start, filler: &filler{kind: widened}}
}

// slice returns cells that cover the bytes from start up to end.
func (c *contents) slice(start, end int64) []cell {
	var cells []cell
	first, last := c.overlapping(start, end)
	for _, inside := range c.cells[first:last] {
		if inside.offset > start {
			cells = append(cells, cell{offset: start, size: inside.offset - start, filler: c.rest})
		}
		cells = append(cells, inside.part(max(start, inside.offset), min(end, inside.end())))
		start = inside.end()
	}
	if start < end {
		cells = append(cells, cell{offset: start, size: end - start, filler: c.rest})
	}
	return cells
}

func (c *contents) eachScalar(visit func(sym.Expr)) {
	for i := range c.cells {
		if c.cells[i].filler == nil {
			visit(c.cells[i].value.Expr)
		}
	}
	for _, far := range c.far {
		visit(far.value.Expr)
	}
}

func (c *contents) forget(rest *filler) { c.cells, c.far, c.rest = nil, nil, rest }
