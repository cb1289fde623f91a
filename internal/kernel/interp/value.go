package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A column is one scalar in every lane. Only the entries of active lanes mean anything.
type column struct {
	// bits has one entry if all lanes agree. A float is held as the bits of a float64.
	bits []int64
	// undef is nil if all lanes are defined. Else an entry is 0, unset, or the origin
	// of an undefined value. It is never changed in place.
	undef []int32
	taint Taint
}

// A value is a column for each scalar in a type.
type value []column

// unset marks storage that was never written.
const unset = -1

var allUnset = []int32{unset}

func (c *column) uniform() bool { return len(c.bits) == 1 }

func (c *column) at(lane int32) int64 {
	if len(c.bits) == 1 {
		return c.bits[0]
	}
	return c.bits[lane]
}

func (c *column) undefAt(lane int32) int32 {
	switch len(c.undef) {
	case 0:
		return 0
	case 1:
		return c.undef[0]
	}
	return c.undef[lane]
}

// part returns a component, where a scalar stands for all.
func (v value) part(i int) column { return v[min(i, len(v)-1)] }

func (v value) taint() (t Taint) {
	for i := range v {
		t |= v[i].taint
	}
	return t
}

func (m *machine) constant(bits int64, taint Taint) column {
	c := column{bits: m.numbers.take(1), taint: taint}
	c.bits[0] = bits
	return c
}

// varying returns a column for the caller to fill.
func (m *machine) varying(taint Taint) column {
	m.steps += len(m.active)
	return column{bits: m.numbers.take(len(m.lanes)), taint: taint}
}

func (m *machine) scalar(c column) value {
	v := m.columns.take(1)
	v[0] = c
	return v
}

// filled returns a value of a type with the same column in every place.
func (m *machine) filled(t *tree.Type, c column) value {
	v := m.columns.take(max(len(m.kernel.leaves(t)), 1))
	for i := range v {
		v[i] = c
	}
	return v
}

func (m *machine) map1(a column, f func(x int64) int64) column {
	if a.uniform() {
		out := m.constant(f(a.bits[0]), a.taint)
		out.undef = a.undef
		return out
	}
	out := m.varying(a.taint)
	for _, lane := range m.active {
		out.bits[lane] = f(a.bits[lane])
	}
	out.undef = a.undef
	return out
}

func (m *machine) map2(a, b column, f func(x, y int64) int64) column {
	out, lanes := m.combine(a, b)
	for _, lane := range lanes {
		out.bits[lane] = f(a.at(lane), b.at(lane))
	}
	return out
}

// anyLane stands for all lanes where they agree.
var anyLane = []int32{0}

// combine returns a column for a function of two others, and the lanes that the caller is to fill.
func (m *machine) combine(a, b column) (out column, lanes []int32) {
	if a.uniform() && b.uniform() {
		out, lanes = m.constant(0, a.taint|b.taint), anyLane
	} else {
		out, lanes = m.varying(a.taint|b.taint), m.active
	}
	if a.undef != nil || b.undef != nil {
		out.undef = m.eitherUndef(a, b)
	}
	return out, lanes
}

func (m *machine) eitherUndef(a, b column) []int32 {
	switch {
	case a.undef == nil:
		return b.undef
	case b.undef == nil:
		return a.undef
	}
	return m.undefs(func(lane int32) int32 { return max(a.undefAt(lane), b.undefAt(lane)) })
}

// undefs collects the marks of the active lanes, and returns nil if all are defined.
func (m *machine) undefs(mark func(lane int32) int32) (marks []int32) {
	for _, lane := range m.active {
		if u := mark(lane); u != 0 {
			if marks == nil {
				marks = make([]int32, len(m.lanes))
			}
			marks[lane] = u
		}
	}
	return marks
}

// choose takes each lane from yes if its test is not zero, and else from no.
func (m *machine) choose(test, yes, no column) column {
	out := m.varying(test.taint.outcome() | yes.taint | no.taint)
	pick := func(lane int32) *column {
		if test.at(lane) != 0 {
			return &yes
		}
		return &no
	}
	for _, lane := range m.active {
		out.bits[lane] = pick(lane).at(lane)
	}
	if test.undef != nil || yes.undef != nil || no.undef != nil {
		out.undef = m.undefs(func(lane int32) int32 { return max(test.undefAt(lane), pick(lane).undefAt(lane)) })
	}
	return m.compact(out)
}

// compact makes a column uniform if the active lanes agree.
func (m *machine) compact(c column) column {
	if c.uniform() {
		return c
	}
	first := m.active[0]
	for _, lane := range m.active {
		if c.bits[lane] != c.bits[first] {
			return c
		}
	}
	c.bits = c.bits[first : first+1]
	return c
}

// detach copies a value, so that it outlives a change of the variable it was read from.
func (m *machine) detach(v value) value {
	out := m.columns.take(len(v))
	for i, c := range v {
		out[i] = c
		out[i].bits = m.numbers.take(len(c.bits))
		copy(out[i].bits, c.bits)
	}
	return out
}

// overwrite gives a column that owns its bits a new value. Lanes that are not active will not look at it.
func (m *machine) overwrite(to *column, from column) {
	to.undef, to.taint = from.undef, from.taint
	m.resize(to, len(from.bits))
	if from.uniform() || len(m.active) == len(m.lanes) {
		copy(to.bits, from.bits)
		return
	}
	for _, lane := range m.active {
		to.bits[lane] = from.bits[lane]
	}
}

// assign writes some lanes of a column that owns its bits, and that so many lanes have declared.
func (m *machine) assign(to *column, from column, lanes []int32, owners int) {
	if len(lanes) == owners {
		m.overwrite(to, from)
		return
	}
	to.taint |= from.taint
	if to.undef != nil || from.undef != nil {
		to.undef = m.overlayUndef(to, &from, lanes)
	}
	if from.uniform() {
		from = m.constant(from.bits[0], 0) // it may lie in the bits that are about to change
	}
	m.spread(to)
	m.steps += len(lanes)
	for _, lane := range lanes {
		to.bits[lane] = from.at(lane)
	}
}

// resize gives a column that owns its bits so many entries. Their values may be lost.
func (m *machine) resize(c *column, entries int) {
	if cap(c.bits) < entries {
		c.bits = m.variables.take(entries)
		clear(c.bits) // a lane that jumps over a declaration must not see what another machine left
	}
	c.bits = c.bits[:entries]
}

// spread gives each lane its own entry in a column that owns its bits.
func (m *machine) spread(c *column) {
	if len(c.bits) == len(m.lanes) {
		return
	}
	shared := c.bits[0]
	m.resize(c, len(m.lanes))
	for i := range c.bits {
		c.bits[i] = shared
	}
}

func (m *machine) overlayUndef(to, from *column, lanes []int32) []int32 {
	if !slices.ContainsFunc(lanes, func(lane int32) bool { return to.undefAt(lane) != from.undefAt(lane) }) {
		return to.undef
	}
	marks := make([]int32, len(m.lanes))
	for lane := range marks {
		marks[lane] = to.undefAt(int32(lane))
	}
	for _, lane := range lanes {
		marks[lane] = from.undefAt(lane)
	}
	m.steps += len(marks) / 4
	if !slices.ContainsFunc(marks, func(u int32) bool { return u != 0 }) {
		return nil
	}
	return marks
}
