package kernel

import "strconv"

// An integer is a scalar or vector integer type of OpenCL C.
type integer struct {
	bytes    int
	unsigned bool
	lanes    int
}

var (
	intType   = integer{bytes: 4, lanes: 1}
	uintType  = integer{bytes: 4, unsigned: true, lanes: 1}
	ulongType = integer{bytes: 8, unsigned: true, lanes: 1}
)

func (t integer) String() string {
	name := map[int]string{1: "char", 2: "short", 4: "int", 8: "long"}[t.bytes]
	if t.unsigned {
		name = "u" + name
	}
	if t.lanes > 1 {
		name += strconv.Itoa(t.lanes)
	}
	return name
}

func (t integer) withLanes(lanes int) integer {
	t.lanes = lanes
	return t
}

func (t integer) withSign(signed bool) integer {
	t.unsigned = !signed
	return t
}

// wrapping returns a type in which arithmetic on t wraps round, and so cannot overflow.
func (t integer) wrapping() integer {
	if t.lanes == 1 {
		t.bytes = max(t.bytes, 4) // smaller scalars are promoted to int
	}
	return t.withSign(false)
}
