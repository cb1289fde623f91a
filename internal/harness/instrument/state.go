package instrument

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// The state is a buffer of 64-bit words: this header, spare memory, a row for each
// shared object, the faults, the barrier counts, and the cells.
const (
	stoppedAt = iota
	stepLimitAt
	trackedGroupsAt
	groupStrideAt
	localSizeAt
	globalSpareAt = 16
)

// The sizes of the state's parts, in words.
const (
	vectorWords = 16 // of a ulong16, the unit of spare memory
	rowWords    = 3
	faultWords  = 3 // for each site and kind: offset, object and other stamp
	countWords  = 2 // for each group and barrier: the most and the fewest passes
	cellWords   = 3
)

const (
	wordBytes    = 8
	vectorBytes  = vectorWords * wordBytes
	largestGrain = 16 // the most bytes that a cell stands for
)

// A row describes a shared object to the checks.
type row struct {
	Size  int64
	Cells int64 // where they start in the state; 0 if it has none
	Flags int64
}

// The modes of an access. As an object's flags, the first two forbid it.
const (
	reads = 1 << iota
	writes
	atomic
	partly // it is not known which of the bytes are touched, or in what order
	copying
)

// The other flags of an object.
const (
	unwritten = 4 << iota
	inGlobal
	inConstant
	inLocal
	inUnlisted // memory of which there is no complete list

	shiftAt = 8 // the logarithm of the bytes that a cell stands for
)

// The limits. The first three follow from the layout of a stamp in checks.cl.
const (
	nobody        = 1<<26 - 1
	maxSites      = 1 << 12
	payloadBits   = 38
	noObject      = 1 << 12
	countedGroups = 1 << 12
	cellBudget    = 1 << 26 // words, for each of global and local memory
	stepBudget    = 1 << 33 // rounds of loops, for all work-items together
	leastSteps    = 1 << 12
	mostSteps     = 1 << 24
)

func spacesOf(space tree.Space) int {
	return [...]int{
		tree.Private: inUnlisted, tree.Global: inGlobal, tree.Constant: inConstant | inUnlisted,
		tree.Local: inLocal, tree.Generic: inGlobal | inLocal | inUnlisted,
	}[space]
}

func (p *Program) spareVectors() int64 { return max(1, (p.spare+vectorBytes-1)/vectorBytes) }
func (p *Program) objectsAt() int64    { return globalSpareAt + vectorWords*p.spareVectors() }
func (p *Program) faultsAt() int64     { return p.objectsAt() + rowWords*int64(p.shared) }
func (p *Program) countsAt() int64     { return p.faultAt(len(p.sites), 0) }
func (p *Program) cellsAt() int64      { return p.countAt(countedGroups, 0) }

func (p *Program) faultAt(site int, kind Kind) int64 {
	return p.faultsAt() + faultWords*int64(site*accessKinds+int(kind))
}

func (p *Program) countAt(group, barrier int) int64 {
	return p.countsAt() + countWords*int64(group*len(p.barriers)+barrier)
}

func (r *rewriter) constants() string {
	var text strings.Builder
	for _, c := range []struct {
		name  string
		value any
	}{
		{"STOPPED", stoppedAt}, {"STEP_LIMIT", stepLimitAt}, {"TRACKED_GROUPS", trackedGroupsAt}, {"GROUP_STRIDE", groupStrideAt},
		{"LOCAL_SIZE", localSizeAt}, {"GLOBAL_SPARE", globalSpareAt}, {"OBJECTS", r.objectsAt()}, {"FAULTS", r.faultsAt()}, {"COUNTS", r.countsAt()},
		{"READ", reads}, {"WRITE", writes}, {"ATOMIC", atomic}, {"PARTLY", partly}, {"COPY", copying},
		{"UNWRITTEN", unwritten}, {"IN_LOCAL", inLocal}, {"IN_UNLISTED", inUnlisted}, {"SHIFT_AT", shiftAt},
		{"OUTSIDE", Outside}, {"FORBIDDEN", Forbidden}, {"RACE", Race}, {"UNFENCED", Unfenced}, {"UNSET", Unset}, {"UNCOPIED", Uncopied}, {"KINDS", accessKinds},
		{"NOBODY", nobody}, {"NO_OBJECT", noObject}, {"PAYLOAD_BITS", payloadBits}, {"COUNTED_GROUPS", countedGroups},
		{"SPARE", r.spareVectors()}, {"SHARED", r.shared}, {"BARRIERS", len(r.barriers)}, {"COPIES", r.copies},
	} {
		fmt.Fprintf(&text, "#define CLLINT_%s %v\n", c.name, c.value)
	}
	return text.String()
}

// A Run is an instrumented kernel with the state for one launch.
type Run struct {
	State repro.Arg
	// Output is how many bytes at the start of the state hold the results.
	Output int64
	// Partial says what is too large to be checked for races, if anything is.
	Partial string

	program *Program
	witness *repro.Witness
	rows    []row
}

// Prepare lays out the state for a launch, which has one argument for each of the kernel's parameters.
func (p *Program) Prepare(w *repro.Witness) (*Run, error) {
	items, groups, err := countItems(w)
	if err != nil {
		return nil, err
	}
	run := &Run{program: p, witness: w, Output: wordBytes * p.cellsAt()}
	for _, v := range p.objects[:p.shared] {
		run.rows = append(run.rows, p.describe(v, w))
	}
	header := make([]int64, p.objectsAt())
	header[stepLimitAt] = min(max(stepBudget/items, leastSteps), mostSteps)
	end := p.cellsAt()
	if !p.options.Counting {
		end = run.placeCells(end, inGlobal)
		stride := run.placeCells(end, inLocal) - end
		header[groupStrideAt], header[trackedGroupsAt] = stride, min(groups, cellBudget/max(stride, 1))
		end += stride * header[trackedGroupsAt]
	}
	// Values of a fixed size cannot fail to be encoded.
	data, _ := binary.Append(nil, binary.LittleEndian, header)
	data, _ = binary.Append(data, binary.LittleEndian, run.rows)
	vectors := (end + vectorWords - 1) / vectorWords // a driver clears whole vectors fastest
	run.State = repro.Arg{Kind: repro.Buffer, Size: vectors * vectorBytes, Data: data}
	return run, nil
}

func countItems(w *repro.Witness) (items, groups int64, err error) {
	items, groups = 1, 1
	for d, size := range w.Global {
		if size < 1 || size >= nobody || items*size >= nobody {
			return 0, 0, fmt.Errorf("the launch has no work-items, or more than %d", nobody-1)
		}
		items *= size
		if w.Local == nil {
			groups = min(items, countedGroups)
		} else if w.Local[d] < 1 || size%w.Local[d] != 0 {
			return 0, 0, errors.New("the launch has work-groups of different sizes")
		} else {
			groups *= size / w.Local[d]
		}
	}
	return items, groups, nil
}

// describe returns the row of a shared object, as yet without cells.
func (p *Program) describe(v *tree.Var, w *repro.Witness) row {
	size, space, flags := v.Type.Size, v.Space, int64(0)
	if v.Param {
		arg := w.Args[v.Index]
		size, space = arg.Size, v.Type.Target.Space
		flags = flagIf(arg.ReadOnly, writes) | flagIf(arg.WriteOnly, reads) | flagIf(arg.Unwritten, unwritten)
	}
	grain := int64(largestGrain)
	for _, smallest := range []int64{p.grain[space], p.grain[tree.Generic]} {
		if smallest > 0 {
			grain = min(grain, smallest)
		}
	}
	flags |= int64(spacesOf(space)&^inUnlisted) | flagIf(space == tree.Local, unwritten)
	return row{Size: size, Flags: flags | int64(bits.TrailingZeros64(uint64(grain)))<<shiftAt}
}

func flagIf(condition bool, flag int64) int64 {
	if condition {
		return flag
	}
	return 0
}

// placeCells gives cells to the objects of one space that need them, and returns where they end.
func (r *Run) placeCells(start, space int64) int64 {
	end, placed := start, map[int]int64{}
	for id, v := range r.program.objects[:r.program.shared] {
		row, buffer := &r.rows[id], 0
		if v.Param {
			buffer = r.witness.Args[v.Index].Object
		}
		words := cellWords * (row.Size>>(row.Flags>>shiftAt) + 1)
		switch {
		case row.Flags&space == 0:
		case row.Flags&unwritten == 0 && v.Param && !r.changes(v): // reads alone cannot go wrong
		case buffer != 0 && placed[buffer] != 0:
			row.Cells = placed[buffer]
		case end-start+words > cellBudget:
			r.Partial = fmt.Sprintf("'%s' is too large to be checked for races", v.Name)
		default:
			row.Cells, placed[buffer] = end, end
			end += words
		}
	}
	return end
}

// changes reports whether the launch may write a parameter's buffer, under any name.
func (r *Run) changes(param *tree.Var) bool {
	args, facts := r.witness.Args, r.program.facts
	return slices.ContainsFunc(r.program.Kernel.Params, func(v *tree.Var) bool {
		same := v == param || args[v.Index].Object != 0 && args[v.Index].Object == args[param.Index].Object
		return same && v.Type.Kind == tree.Pointer && facts.mayWrite(v)
	})
}
