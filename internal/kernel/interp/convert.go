package interp

import (
	"math"
	"math/bits"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A conversion is what the name of a convert_ function asks for. The zero conversion is that of a cast.
type conversion struct {
	saturates bool
	rounding  string // "rte", "rtz", "rtp", "rtn", or empty for the default
}

func conversionOf(name string) conversion {
	how := conversion{saturates: strings.Contains(name, "_sat")}
	if i := strings.LastIndex(name, "_rt"); i >= 0 {
		how.rounding = name[i+1:]
	}
	return how
}

func (al *alu) convert(v value, from, to *tree.Type) value {
	return al.convertAs(conversion{}, v, from, to)
}

// signed returns integers as signed ones of the same size, which are negative if their top bit is set.
func (al *alu) signed(v value, t *tree.Type) value {
	return al.convert(v, t, tree.VectorOf(tree.IntOf(t.Scalar().Size, false), t.Lanes()))
}

func (al *alu) convertAs(how conversion, v value, from, to *tree.Type) value {
	if from == to || isAggregate(to) {
		return v
	}
	if from.Kind == tree.Bool && to.Kind == tree.Vector && len(v) > 0 {
		negated := al.newValue(1)
		negated[0] = al.map1(v[0], func(x int64) int64 { return -x })
		v, from = negated, tree.IntType
	}
	out := al.newValue(int(to.Lanes()))
	for i := range out {
		if i < len(v) {
			out[i] = al.convertScalar(how, v[i], from.Scalar(), to.Scalar())
		} else {
			out[i] = out[0]
		}
	}
	return out
}

func (al *alu) convertScalar(how conversion, c column, from, to *tree.Type) column {
	switch {
	case to.Size == 0: // a type that the host's options define
		c.taint |= unknown
		return c
	case from.Kind == tree.Float && to.Kind == tree.Float:
		return al.map1(c, func(x int64) int64 { return how.floatToFloat(to, toFloat(x)) })
	case from.Kind == tree.Float && to.Kind == tree.Bool:
		return al.map1(c, func(x int64) int64 { return truth(toFloat(x) != 0) })
	case from.Kind == tree.Float:
		return al.map1(c, func(x int64) int64 { return how.floatToInt(to, toFloat(x)) })
	case to.Kind == tree.Float:
		return al.map1(c, func(x int64) int64 { return how.intToFloat(from, to, x) })
	case how.saturates:
		return al.map1(c, func(x int64) int64 { return saturate(from, to, x) })
	case from.Kind == tree.Pointer && to.Kind != tree.Pointer && to.Kind != tree.Bool:
		c.taint |= unknown // real addresses are not ours
	case to.Size == 8 || from.Kind == tree.Int && to.Kind == tree.Int && to.Size > from.Size && from.Unsigned:
		return c
	}
	return al.map1(c, to.Wrap)
}

// saturate clamps an integer of one type to the range of another.
func saturate(from, to *tree.Type, x int64) int64 {
	least, most := limits(to)
	if x < 0 && !from.Unsigned {
		return max(x, least)
	}
	return int64(min(uint64(x), uint64(most)))
}

// floatToInt gives the same on every processor, also where the result is out of range.
func (how conversion) floatToInt(to *tree.Type, x float64) int64 {
	switch how.rounding {
	case "rte":
		x = math.RoundToEven(x)
	case "rtp":
		x = math.Ceil(x)
	case "rtn":
		x = math.Floor(x)
	}
	var n int64
	from := tree.LongType
	switch {
	case math.IsNaN(x):
	case x >= 1<<64:
		n, from = -1, tree.UlongType
	case x >= 1<<63:
		n, from = int64(uint64(x)), tree.UlongType
	default:
		n = int64(max(x, -1<<63))
	}
	if how.saturates || math.Abs(x) >= 1<<63 {
		return saturate(from, to, n)
	}
	return to.Wrap(n)
}

// intToFloat rounds once. Going through a float64 would round twice.
func (how conversion) intToFloat(from, to *tree.Type, x int64) int64 {
	size, sign, precision := uint64(x), 1.0, 24
	if x < 0 && !from.Unsigned {
		size, sign = -size, -1
	}
	if to.Size == 8 {
		precision = 53
	}
	dropped := bits.Len64(size) - precision
	if dropped <= 0 {
		return fromFloat(to, float64(x))
	}
	kept, rest, half := size>>dropped, size&(1<<dropped-1), uint64(1)<<(dropped-1)
	up := rest > half || rest == half && kept&1 == 1
	if how.isDirected() {
		up = rest > 0 && how.leadsOutward(sign)
	}
	return fromFloat(to, sign*math.Ldexp(float64(kept)+float64(truth(up)), dropped))
}

func (how conversion) floatToFloat(to *tree.Type, x float64) int64 {
	near := float64(float32(x))
	if to.Size == 8 || !how.isDirected() || near == x || (math.Abs(near) > math.Abs(x)) == how.leadsOutward(x) {
		return fromFloat(to, x)
	}
	return fromFloat(to, float64(math.Nextafter32(float32(x), float32(math.Copysign(math.Inf(1), x-near)))))
}

func (how conversion) isDirected() bool { return how.rounding != "" && how.rounding != "rte" }

// leadsOutward reports whether rounding takes a number away from zero.
func (how conversion) leadsOutward(x float64) bool {
	return how.rounding == "rtp" && x > 0 || how.rounding == "rtn" && x < 0
}

// reinterpret gives the bits of a value another type, as on a little-endian device.
func (al *alu) reinterpret(v value, from, to *tree.Type) value {
	t := to.Scalar()
	if from.Size == 0 || t.Size != from.Size && t.Size*to.Lanes() != from.Size*int64(len(v)) {
		return al.opaque(to, []value{v})
	}
	out := al.newValue(int(to.Lanes()))
	for i := range out {
		start := int64(i) * t.Size
		word := al.map1(v.part(int(start/from.Size)), func(x int64) int64 { return lowBytes(encode(from, x), from.Size) >> (8 * (start % from.Size)) })
		for done := from.Size; done < t.Size; done += from.Size {
			word = al.map2(word, v[(start+done)/from.Size], func(x, y int64) int64 { return x | lowBytes(encode(from, y), from.Size)<<(8*done) })
		}
		out[i] = al.map1(word, func(x int64) int64 { return decode(t, x) })
	}
	return out
}
