package interp

import (
	"math/bits"

	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A pointer is an object's id times 1<<idShift, plus an offset that may be negative.
const (
	idShift   = 48
	maxOffset = 1<<(idShift-1) - 1
	// maxSlots bounds the scalars of a private or constant variable whose content is followed.
	maxSlots = 2048
)

func objectID(pointer int64) int64 { return (pointer + maxOffset) >> idShift }

func offsetOf(pointer int64) int64 { return pointer << (64 - idShift) >> (64 - idShift) }

// displace adds to a pointer, which never reaches another object that way.
func displace(pointer, distance int64) int64 {
	if moved := pointer + distance; objectID(moved) == objectID(pointer) {
		return moved
	}
	return objectID(pointer)<<idShift + maxOffset
}

// An object is a piece of memory, kept in granules of one size. Private and constant
// variables have a column for each. Memory that work-items share has cells.
type object struct {
	Memory
	id     int64
	params []int // the kernel parameters that lead to it
	shift  uint  // a granule has 1<<shift bytes

	slots  []column
	owners int // how many lanes declared it

	pages    map[int64]*page
	lastPage *page
	lastKey  int64
	taint    Taint // of all that was stored in the cells

	readOnly bool // a buffer that the kernel never writes needs no cells
	null     bool
	// flag is true if a store that data decides on leaves it as good as unwritten.
	flag    bool
	written bool
	// doubtful is true if the user's launch may have written parts that this run has not.
	doubtful bool
	// lost is true if its content is not followed.
	lost bool
	// firstWrite is how many barriers its first writer had passed.
	firstWrite int32
}

const pageBits = 4

type page [1 << pageBits]cell

// A cell is a granule of shared memory, with who touched it last.
type cell struct {
	bits int64
	// writers has a bit for each lane, modulo 64, that stored this value since the last barrier.
	writers uint64
	write   record
	reads   pair
	atomics int32 // 1 + an index in machine.atomics, or 0
	undef   int32
	set     bool
}

func (m *machine) newObject(memory Memory) *object {
	if len(m.objects) >= 1<<(63-idShift)-1 {
		panic(halt("it has too many variables"))
	}
	o := &object{Memory: memory, id: int64(len(m.objects)), shift: uint(bits.TrailingZeros64(uint64(granule(memory.Elem))))}
	o.reset()
	m.objects = append(m.objects, o)
	return o
}

func (o *object) address() int64 { return o.id << idShift }

func (o *object) reset() {
	o.pages, o.lastPage, o.taint = nil, nil, 0
	o.written, o.doubtful, o.lost = false, false, o.Elem.Size == 0
	if o.Space == tree.Global || o.Param >= 0 && o.Space == tree.Constant {
		o.taint = Data
	}
}

func (o *object) lose() { o.lost, o.doubtful = true, true }

// shared reports whether the object is kept in cells.
func (o *object) shared() bool {
	return o.Param >= 0 || o.Space == tree.Global || o.Space == tree.Local
}

// follows reports whether the content of an object is known to this batch.
func (m *machine) follows(o *object) bool { return !o.lost && (m.whole || o.Space != tree.Local) }

func (m *machine) cell(o *object, granule int64) *cell {
	if key := granule >> pageBits; o.lastPage == nil || key != o.lastKey {
		m.turnTo(o, key)
	}
	return &o.lastPage[granule&(1<<pageBits-1)]
}

func (m *machine) turnTo(o *object, key int64) {
	p := o.pages[key]
	if p == nil {
		if o.pages == nil {
			o.pages = map[int64]*page{}
		}
		p = m.newPage()
		o.pages[key] = p
	}
	o.lastPage, o.lastKey = p, key
}

// objectOf returns the one object that a pointer leads to in all active lanes, or nil.
func (m *machine) objectOf(pointer column) *object {
	id := objectID(pointer.at(m.active[0]))
	if !pointer.uniform() {
		for _, lane := range m.active {
			if objectID(pointer.bits[lane]) != id {
				return nil
			}
		}
	}
	if id <= 0 || id >= int64(len(m.objects)) {
		return nil
	}
	return m.objects[id]
}

// nullable returns a pointer as a test for NULL sees it.
func (m *machine) nullable(pointer column) column {
	o := m.objectOf(pointer)
	switch {
	case o == nil || o.Param < 0:
	case o.null:
		return m.map1(pointer, offsetOf)
	case m.setup.Args[o.Param].Kind == launch.UnknownArg:
		pointer.taint |= unknown
	}
	return pointer
}
