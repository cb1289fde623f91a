package pp

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/token"
)

type integer struct {
	n        int64
	unsigned bool
}

func truth(b bool) integer {
	if b {
		return integer{n: 1}
	}
	return integer{}
}

func apply(op token.Kind, x, y integer) integer {
	unsigned := x.unsigned || y.unsigned
	order := cmp.Compare(x.n, y.n)
	if unsigned {
		order = cmp.Compare(uint64(x.n), uint64(y.n))
	}
	switch op {
	case token.OrOr:
		return truth(x.n != 0 || y.n != 0)
	case token.AndAnd:
		return truth(x.n != 0 && y.n != 0)
	case token.Eq:
		return truth(order == 0)
	case token.NotEq:
		return truth(order != 0)
	case token.Less:
		return truth(order < 0)
	case token.Greater:
		return truth(order > 0)
	case token.LessEq:
		return truth(order <= 0)
	case token.GreaterEq:
		return truth(order >= 0)
	case token.Shl, token.Shr:
		unsigned = x.unsigned
	}
	if unsigned {
		return integer{n: int64(arithmetic(op, uint64(x.n), uint64(y.n))), unsigned: true}
	}
	return integer{n: arithmetic(op, x.n, y.n)}
}

// arithmetic gives 0 for a division by zero, which may be on the side of && or || that does not count.
func arithmetic[N int64 | uint64](op token.Kind, x, y N) N {
	switch {
	case op == token.Plus:
		return x + y
	case op == token.Minus:
		return x - y
	case op == token.Star:
		return x * y
	case op == token.Slash && y != 0:
		return x / y
	case op == token.Percent && y != 0:
		return x % y
	case op == token.Amp:
		return x & y
	case op == token.Pipe:
		return x | y
	case op == token.Caret:
		return x ^ y
	case op == token.Shl:
		return x << uint64(y)
	case op == token.Shr:
		return x >> uint64(y)
	}
	return 0
}
