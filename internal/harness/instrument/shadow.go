package instrument

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// A deep twin's plan argument is these words, and then a row for each shared object.
const (
	budgetAt = iota
	trackedGroupsAt
	groupStrideAt
	planHeader

	planRowWords = 3
)

// A planRow says where an object's cells are.
type planRow struct {
	Cells int64 // where they start in the shadow
	Span  int64 // how many of the object's first bytes they stand for
	Flags int64
}

const (
	cellWords    = 3
	largestGrain = 16  // the most bytes that a cell stands for
	fillBytes    = 128 // a driver clears whole vectors fastest

	// These two follow from the layout of a stamp in shadow.cl.
	nobody        = 1<<26 - 1
	mostDeepSites = 1 << 12

	leastAccesses = 1 << 8 // that are tracked of each work-item
	// smallGroup is taken for the size of a work-group that the driver chooses.
	smallGroup = 16
)

// A Budget bounds what a deep twin may spend on one launch.
type Budget struct {
	Bytes    int64 // of cells, for each of global and local memory
	Accesses int64 // that are tracked, of all work-items together
}

// A Shadow is the state that a deep twin needs for one launch.
type Shadow struct {
	Bytes int64  // of the buffer, which starts as zeroes
	Plan  []byte // the plan argument
	// Partial says what is too large to be checked, if anything is.
	Partial string
}

// Shadow lays out a deep twin's state for a launch, which has one argument for each of the kernel's parameters.
func (p *Program) Shadow(w *repro.Witness, budget Budget) (Shadow, error) {
	items, groups, err := countItems(w)
	if err != nil {
		return Shadow{}, err
	}
	l := layout{Program: p, args: w.Args, room: budget.Bytes / wordBytes}
	for _, v := range p.objects[:p.shared] {
		l.rows = append(l.rows, l.describe(v))
	}
	end := l.place(0, tree.Global)
	stride := l.place(end, tree.Local) - end
	var header [planHeader]int64
	header[budgetAt] = max(budget.Accesses/items, leastAccesses)
	header[groupStrideAt], header[trackedGroupsAt] = stride, min(groups, l.room/max(stride, 1))
	end += stride * header[trackedGroupsAt]
	switch {
	case items >= nobody:
		l.partial = fmt.Sprintf("only its first %d million work-items were followed", nobody/1_000_000)
	case stride > 0 && header[trackedGroupsAt] < groups:
		l.partial = fmt.Sprintf("only the local memory of its first %d work-groups was followed", header[trackedGroupsAt])
	}
	plan, _ := binary.Append(encode(header[:]), binary.LittleEndian, l.rows) // values of a fixed size cannot fail
	return Shadow{Bytes: (end*wordBytes/fillBytes + 1) * fillBytes, Plan: plan, Partial: l.partial}, nil
}

func countItems(w *repro.Witness) (items, groups int64, err error) {
	const most = 1 << 48
	items, groups = 1, 1
	for d, size := range w.Global {
		if size < 1 || size > most/items {
			return 0, 0, errors.New("the launch has no work-items, or too many")
		}
		items *= size
		switch {
		case w.Local == nil:
			groups = min(items, max(items/smallGroup, 1<<12))
		case w.Local[d] < 1 || size%w.Local[d] != 0:
			return 0, 0, errors.New("the launch has work-groups of different sizes")
		default:
			groups *= size / w.Local[d]
		}
	}
	return items, groups, nil
}

// A layout gives cells to the shared objects of one launch.
type layout struct {
	*Program
	args    []repro.Arg
	room    int64 // words
	rows    []planRow
	partial string
}

func spaceOf(v *tree.Var) tree.Space {
	if v.Param {
		return v.Type.Target.Space
	}
	return v.Space
}

// describe returns the row of a shared object, as yet without cells. Its span is 0 if it needs none.
func (l *layout) describe(v *tree.Var) planRow {
	size, space := v.Type.Size, spaceOf(v)
	fresh := space == tree.Local
	if v.Param {
		size, fresh = l.args[v.Index].Size, fresh || l.args[v.Index].Unwritten
	}
	if v.Type.Kind == tree.Image || space == tree.Constant || !fresh && v.Param && !l.changes(v) {
		return planRow{} // reads alone cannot go wrong
	}
	grain := int64(largestGrain)
	for _, smallest := range []int64{l.grain[space], l.grain[tree.Generic]} {
		if smallest > 0 {
			grain = min(grain, smallest)
		}
	}
	return planRow{Span: size, Flags: bit(fresh)*unwritten | int64(bits.TrailingZeros64(uint64(grain)))<<grainShift}
}

// changes reports whether the launch may write a parameter's buffer, under any name.
func (l *layout) changes(param *tree.Var) bool {
	return slices.ContainsFunc(l.Kernel.Params, func(v *tree.Var) bool {
		return v.Type.Kind == tree.Pointer && l.same(v, param) && l.facts.mayWrite(v)
	})
}

func (l *layout) same(a, b *tree.Var) bool {
	return a == b || a.Param && b.Param && l.args[a.Index].Object != 0 && l.args[a.Index].Object == l.args[b.Index].Object
}

// place gives cells to the objects of one space, and returns where they end.
// The smallest go first, and each may have an equal share of the room that is left.
func (l *layout) place(start int64, space tree.Space) (end int64) {
	var wanting []int
	for id, v := range l.objects[:l.shared] {
		if l.rows[id].Span > 0 && spaceOf(v) == space {
			wanting = append(wanting, id)
		}
	}
	slices.SortStableFunc(wanting, func(a, b int) int { return int(l.rows[a].Span - l.rows[b].Span) })
	end = start
	for n, id := range wanting {
		v, row := l.objects[id], &l.rows[id]
		if i := slices.IndexFunc(wanting[:n], func(other int) bool { return l.same(l.objects[other], v) }); i >= 0 {
			*row = l.rows[wanting[i]]
			continue
		}
		shift, share := row.Flags>>grainShift, (l.room-(end-start))/int64(len(wanting)-n)/cellWords
		if row.Span>>shift >= share {
			row.Span = max(share-1, 0) << shift
			l.partial = fmt.Sprintf("only the first %d MiB of '%s' were followed", row.Span>>20, v.Name)
		}
		row.Cells, end = end, end+cellWords*(row.Span>>shift+1)
	}
	return end
}
