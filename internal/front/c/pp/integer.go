package pp

import "github.com/cllint/cllint/internal/front/c/token"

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

// apply gives 0 for a division by zero, which may be on the side of && or || that does not count.
func apply(op token.Kind, x, y integer) integer {
	unsigned := x.unsigned || y.unsigned && op != token.Shl && op != token.Shr
	n, _ := op.Fold(x.n, y.n, unsigned)
	switch op {
	case token.OrOr, token.AndAnd, token.Eq, token.NotEq, token.Less, token.Greater, token.LessEq, token.GreaterEq:
		return integer{n: n}
	}
	return integer{n: n, unsigned: unsigned}
}
