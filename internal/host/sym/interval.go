package sym

import (
	"math"
	"math/bits"
)

// An Interval is the numbers from Min to Max. The limits of int64 stand for "no bound".
type Interval struct{ Min, Max int64 }

var everything = Interval{math.MinInt64, math.MaxInt64}

func point(n int64) Interval { return Interval{n, n} }

func (i Interval) empty() bool { return i.Min > i.Max }

// Contains reports whether n is in the interval.
func (i Interval) Contains(n int64) bool { return i.Min <= n && n <= i.Max }

func (i Interval) meet(other Interval) Interval {
	return Interval{max(i.Min, other.Min), min(i.Max, other.Max)}
}

// Hull returns the smallest interval that holds both.
func (i Interval) Hull(other Interval) Interval {
	return Interval{min(i.Min, other.Min), max(i.Max, other.Max)}
}

func (i Interval) add(other Interval) Interval {
	return Interval{addBound(i.Min, other.Min, math.MinInt64), addBound(i.Max, other.Max, math.MaxInt64)}
}

func unbounded(n int64) bool { return n == math.MinInt64 || n == math.MaxInt64 }

func addBound(a, b, none int64) int64 {
	if sum := a + b; !unbounded(a) && !unbounded(b) && (sum > a) == (b > 0) {
		return sum
	}
	return none
}

func (i Interval) mul(other Interval) Interval {
	a, b := mulBound(i.Min, other.Min), mulBound(i.Min, other.Max)
	c, d := mulBound(i.Max, other.Min), mulBound(i.Max, other.Max)
	return Interval{min(a, b, c, d), max(a, b, c, d)}
}

func mulBound(a, b int64) int64 {
	switch result := a * b; {
	case a == 0 || b == 0:
		return 0
	case !unbounded(a) && !unbounded(b) && result/b == a:
		return result
	case (a < 0) != (b < 0):
		return math.MinInt64
	}
	return math.MaxInt64
}

func (i Interval) div(divisor Interval) Interval {
	if divisor.Min < 0 || divisor.Max <= 0 {
		return everything
	}
	least := max(divisor.Min, 1)
	result := Interval{min(i.Min/least, i.Min/divisor.Max), max(i.Max/least, i.Max/divisor.Max)}
	if unbounded(i.Min) {
		result.Min = i.Min
	}
	if unbounded(i.Max) {
		result.Max = i.Max
	}
	return result
}

func (i Interval) rem(divisor Interval) Interval {
	result := Interval{0, math.MaxInt64}
	if i.Min < 0 && !unbounded(i.Min) {
		result.Min = i.Min
	}
	if divisor.Min >= 0 && divisor.Max > 0 && !unbounded(divisor.Max) {
		result = result.meet(Interval{1 - divisor.Max, divisor.Max - 1})
	}
	if i.Min >= 0 {
		result.Max = min(result.Max, i.Max)
	}
	return result
}

// allBits returns the non-negative numbers that need no more bits than n.
func allBits(n int64) Interval { return Interval{0, int64(1<<bits.Len64(uint64(n)) - 1)} }
