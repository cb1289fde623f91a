package interp

import (
	"math"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func toFloat(bits int64) float64 { return math.Float64frombits(uint64(bits)) }

// fromFloat rounds x to the precision of a type.
func fromFloat(t *tree.Type, x float64) int64 {
	if t.Size < 8 {
		x = float64(float32(x))
	}
	if math.IsNaN(x) {
		x = math.NaN() // processors disagree on the bits
	}
	return int64(math.Float64bits(x))
}

// encode returns the bits that memory holds for a scalar. A half is stood in for by the upper half of a float.
func encode(t *tree.Type, bits int64) int64 {
	if t.Kind == tree.Float && t.Size < 8 {
		return int64(math.Float32bits(float32(toFloat(bits))) >> (32 - 8*t.Size))
	}
	return bits
}

func decode(t *tree.Type, bits int64) int64 {
	if t.Kind == tree.Float && t.Size < 8 {
		return int64(math.Float64bits(float64(math.Float32frombits(uint32(bits) << (32 - 8*t.Size)))))
	}
	return t.Wrap(bits)
}

func lowBytes(bits, size int64) int64 {
	if size >= 8 {
		return bits
	}
	return bits & (1<<(8*size) - 1)
}

// scramble hashes two numbers to one that is not negative.
func scramble(a, b int64) int64 {
	x := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)
	x = (x ^ x>>31) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>29) * 0x94d049bb133111eb
	return int64((x ^ x>>32) >> 1)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// limits returns the least and the greatest value of an integer type. That of ulong has all its bits set.
func limits(t *tree.Type) (least, most int64) {
	if t.Unsigned {
		return 0, t.Wrap(-1)
	}
	least = -1 << (8*t.Size - 1)
	return least, ^least
}

func lesser(t *tree.Type, x, y int64) int64 {
	if t.Unsigned {
		return int64(min(uint64(x), uint64(y)))
	}
	return min(x, y)
}

func greater(t *tree.Type, x, y int64) int64 { return x ^ y ^ lesser(t, x, y) }
