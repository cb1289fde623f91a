package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
)

// noteStruct learns that an address is that of a struct with room for a kernel, as in "state = filter->private".
func (sh *sharing) noteStruct(address sym.Expr, t *ir.Type) {
	if _, ok := structHolder(t); ok && address.Symbol() != nil && address.Has(sym.Opaque, sym.Widened, sym.Address) && sh.program.hasKernelMember(t) {
		b, _ := sh.mem.Locate(address)
		sh.forKernels[b] = true
	}
}

// waysToKernels returns the scalars in a range, stored or only read, that hold a kernel or a pointer to
// some. Unseen code may use a kernel that it finds in a struct, but hardly puts a different one there.
func (sh *sharing) waysToKernels(c *memory.Contents, start, end int64) []memory.Cell {
	const pointerHops = 2
	first, last := c.Overlapping(start, end)
	var ways []memory.Cell
	for _, stored := range c.Cells[first:last] {
		if sh.leadsToKernel(stored, pointerHops) {
			ways = append(ways, stored)
		}
	}
	for key, v := range c.Rest.Seen {
		seen := memory.Cell{Offset: int64(key.Place), Size: key.Size, Value: v}
		if start <= seen.Offset && seen.Offset < end && seen.Size == sh.mem.PointerSize && c.CellAt(seen.Offset) == nil && sh.leadsToKernel(seen, pointerHops) {
			ways = append(ways, seen)
		}
	}
	slices.SortFunc(ways, func(a, b memory.Cell) int { return cmp.Compare(a.Offset, b.Offset) })
	return ways
}

func (sh *sharing) leadsToKernel(c memory.Cell, hops int) bool {
	const maxSearchedCells = 64
	s := c.Value.Symbol()
	if s == nil || sh.kernels[s] {
		return s != nil
	}
	if hops == 0 || sh.mem.BlockOf(s) == nil {
		return false
	}
	if sh.forKernels[sh.mem.BlockOf(s)] {
		return true
	}
	cells := sh.mem.ContentsOf(sh.mem.BlockOf(s)).Cells
	return len(cells) <= maxSearchedCells && slices.ContainsFunc(cells, func(inner memory.Cell) bool { return sh.leadsToKernel(inner, hops-1) })
}
