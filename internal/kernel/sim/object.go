package sim

import (
	"math/bits"

	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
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

// variable returns the object of a variable that has an address.
func (m *machine) variable(v *tree.Var) *object {
	if v.Param && refers(v.Type) && m.frame == m.frames[m.kernel.Func] && v.Index < len(m.kernel.Func.Params) {
		panic(halt("it takes the address of a pointer parameter"))
	}
	o := m.roots[v]
	if o != nil {
		return o
	}
	o = m.newObject(Memory{Var: v, Param: -1, Space: v.Space, Elem: innermost(v.Type), Size: v.Type.Size})
	if o.Size == 0 {
		o.Size, o.lost = Unbounded, true
	}
	m.roots[v] = o
	switch {
	case v.Space == tree.Global:
		o.lose() // it keeps what earlier launches left
	case v.Space == tree.Local:
		o.flag = m.kernel.isFlag(v)
	case v.Static && v.Init != nil:
		outer := m.paths
		m.paths = paths{}
		m.initialise(o, v.Type, v.Init)
		m.paths = outer
	default:
		o.lose() // its declaration was jumped over, or is still to come
	}
	return o
}

// vacate makes a private object new, with nothing written or else all zero.
func (m *machine) vacate(o *object, zero bool) {
	o.reset()
	o.owners, o.written = len(m.active), zero
	count := o.Size >> o.shift
	if o.Size == Unbounded || count > maxSlots {
		o.lose()
		return
	}
	m.steps += int(count)
	if o.slots == nil {
		o.slots = make([]column, count)
	}
	blank := m.constant(0, 0)
	if !zero {
		blank.undef = allUnset
	}
	for i := range o.slots {
		m.overwrite(&o.slots[i], blank)
	}
}

// initialise gives a private or constant object the value of an initialiser.
func (m *machine) initialise(o *object, t *tree.Type, init tree.Expr) {
	_, braces := init.(*tree.Literal)
	if m.vacate(o, braces); o.lost && o.Space == tree.Constant {
		return
	}
	m.initialisePart(o.address(), t, init)
}

func (m *machine) initialisePart(address int64, t *tree.Type, init tree.Expr) {
	literal, ok := init.(*tree.Literal)
	if !ok {
		start := m.mark()
		m.store(place{address: m.constant(address, 0), t: t, node: init}, m.eval(init))
		m.rewind(start)
		return
	}
	for _, item := range literal.Items {
		if t.IsRecord() {
			field := t.Fields[item.Index]
			m.initialisePart(address+field.Offset, field.Type, item.Value)
		} else if t.Elem != nil {
			m.initialisePart(address+item.Index*t.Elem.Size, t.Elem, item.Value)
		}
	}
}

func (m *machine) declare(v *tree.Var) {
	switch {
	case v.Space == tree.Local:
		m.variable(v)
	case inMemory(v) && v.Init != nil:
		m.initialise(m.variable(v), v.Type, v.Init)
	case inMemory(v):
		m.vacate(m.variable(v), false)
	case v.Init != nil:
		m.define(v, m.eval(v.Init))
	case v.Type.Kind == tree.Unknown:
		m.define(v, m.unknown(v.Type, 0))
	default:
		blank := m.constant(0, 0)
		blank.undef = allUnset
		m.define(v, m.filled(v.Type, blank))
	}
}

// define brings a variable into scope with a value.
func (m *machine) define(v *tree.Var, initial value) {
	if !inMemory(v) {
		m.setRegister(&m.frame.registers[v.Index], initial)
		return
	}
	o := m.variable(v)
	m.vacate(o, false)
	m.store(place{address: m.constant(o.address(), 0), t: v.Type, node: &tree.Ref{Typed: tree.Typed{T: v.Type, At: v.At}, Var: v}}, initial)
}

func (m *machine) setRegister(r *register, v value) {
	if len(r.value) != len(v) {
		r.value = make(value, len(v))
	}
	r.owners = len(m.active)
	for i := range v {
		m.overwrite(&r.value[i], v[i])
	}
}

func (m *machine) register(v *tree.Var) *register {
	r := &m.frame.registers[v.Index]
	if r.value == nil { // its declaration was jumped over
		m.setRegister(r, m.unknown(v.Type, anyID))
		r.owners = len(m.lanes)
	}
	return r
}
