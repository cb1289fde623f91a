package interp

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
