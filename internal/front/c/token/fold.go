package token

// Fold applies a binary operator to two integers of 64 bits, as C does. It fails for a division by
// zero, a shift by more than the width, and what is no such operator.
func (k Kind) Fold(x, y int64, unsigned bool) (int64, bool) {
	if unsigned {
		n, ok := fold(k, uint64(x), uint64(y))
		return int64(n), ok
	}
	return fold(k, x, y)
}

func fold[N int64 | uint64](op Kind, x, y N) (N, bool) {
	if (op == Slash || op == Percent) && y == 0 || (op == Shl || op == Shr) && uint64(y) > 63 {
		return 0, false
	}
	var holds bool
	switch op {
	case Plus:
		return x + y, true
	case Minus:
		return x - y, true
	case Star:
		return x * y, true
	case Slash:
		return x / y, true
	case Percent:
		return x % y, true
	case Amp:
		return x & y, true
	case Pipe:
		return x | y, true
	case Caret:
		return x ^ y, true
	case Shl:
		return x << y, true
	case Shr:
		return x >> y, true
	case OrOr:
		holds = x != 0 || y != 0
	case AndAnd:
		holds = x != 0 && y != 0
	case Eq:
		holds = x == y
	case NotEq:
		holds = x != y
	case Less:
		holds = x < y
	case Greater:
		holds = x > y
	case LessEq:
		holds = x <= y
	case GreaterEq:
		holds = x >= y
	default:
		return 0, false
	}
	if holds {
		return 1, true
	}
	return 0, true
}
