package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// operate applies a binary operator to numbers or vectors, of which x has the type xType.
func (al *alu) operate(op tree.Op, x, y value, xType *tree.Type) value {
	out := al.newValue(max(len(x), len(y)))
	t := xType.Scalar()
	for i := range out {
		switch a, b := x.part(i), y.part(i); t.Kind {
		case tree.Int, tree.Bool:
			out[i] = al.integerOp(op, t, a, b)
		case tree.Float:
			out[i] = al.floatOp(op, t, a, b)
		default:
			out[i] = al.constant(0, a.taint|b.taint|unknown)
		}
		if xType.Kind == tree.Vector && tree.Eq <= op && op <= tree.LogOr {
			out[i] = al.map1(out[i], func(x int64) int64 { return -x })
		}
	}
	return out
}

func (al *alu) integerOp(op tree.Op, t *tree.Type, a, b column) column {
	if op == tree.Or || op == tree.Add {
		a, b = filledIn(a), filledIn(b)
	}
	out, lanes := al.combine(a, b)
	if out.taint &^= selected; op == tree.And && out.undef != nil {
		out.taint |= partlyUndefined
	}
	for _, lane := range lanes {
		var defined bool
		if out.bits[lane], defined = tree.Apply(op, t, a.at(lane), b.at(lane)); !defined {
			out.taint |= unknown
		}
	}
	if op == tree.Mul && (flattens(a.taint, b.taint) || flattens(b.taint, a.taint)) {
		out.taint &^= missingDim
	}
	return out
}

// filledIn returns a word whose cleared bits are being set. Which of the others are still undefined is not followed.
func filledIn(c column) column {
	if c.taint.Has(partlyUndefined) {
		c.taint, c.undef = c.taint&^partlyUndefined, nil
	}
	return c
}

// flattens reports whether a product turns an id into a row of the launch itself, which is right for any number of dimensions.
func flattens(id, size Taint) bool {
	return id.Has(missingDim) && size.Has(Extent) && !size.Has(missingDim)
}

func (al *alu) floatOp(op tree.Op, t *tree.Type, a, b column) column {
	out, lanes := al.combine(a, b)
	out.taint &^= selected
	for _, lane := range lanes {
		x, y := toFloat(a.at(lane)), toFloat(b.at(lane))
		switch op {
		case tree.Add:
			out.bits[lane] = fromFloat(t, x+y)
		case tree.Sub:
			out.bits[lane] = fromFloat(t, x-y)
		case tree.Mul:
			out.bits[lane] = fromFloat(t, x*y)
		case tree.Div:
			out.bits[lane] = fromFloat(t, x/y)
		default:
			out.bits[lane] = truth(compareFloats(op, x, y))
		}
	}
	return out
}

func compareFloats(op tree.Op, x, y float64) bool {
	switch op {
	case tree.Eq:
		return x == y
	case tree.Ne:
		return x != y
	case tree.Lt:
		return x < y
	case tree.Le:
		return x <= y
	case tree.Gt:
		return x > y
	case tree.Ge:
		return x >= y
	case tree.LogAnd:
		return x != 0 && y != 0
	}
	return x != 0 || y != 0
}
