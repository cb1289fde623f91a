package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// operate applies a binary operator to values of the types xType and yType.
func (m *machine) operate(op tree.Op, x, y value, xType, yType *tree.Type) value {
	out := m.columns.take(max(len(x), len(y)))
	t := xType.Scalar()
	for i := range out {
		switch a, b := x.part(i), y.part(i); t.Kind {
		case tree.Int, tree.Bool:
			out[i] = m.integerOp(op, t, a, b)
		case tree.Float:
			out[i] = m.floatOp(op, t, a, b)
		case tree.Pointer:
			out[i] = m.pointerOp(op, t, a, b, yType.Kind == tree.Pointer)
		default:
			out[i] = m.constant(0, a.taint|b.taint|unknown)
		}
		if xType.Kind == tree.Vector && tree.Eq <= op && op <= tree.LogOr {
			out[i] = m.map1(out[i], func(x int64) int64 { return -x })
		}
	}
	return out
}

func (m *machine) integerOp(op tree.Op, t *tree.Type, a, b column) column {
	out, lanes := m.combine(a, b)
	for _, lane := range lanes {
		var defined bool
		if out.bits[lane], defined = tree.Apply(op, t, a.at(lane), b.at(lane)); !defined {
			out.taint |= unknown
		}
	}
	if op == tree.Mul && (flattens(a.taint, b.taint) || flattens(b.taint, a.taint)) {
		out.taint &^= stray
	}
	return out
}

// flattens reports whether a product turns an id into a row of the launch itself, which is right for any number of dimensions.
func flattens(id, size Taint) bool { return id.Has(stray) && size.Has(extent) && !size.Has(stray) }

func (m *machine) floatOp(op tree.Op, t *tree.Type, a, b column) column {
	out, lanes := m.combine(a, b)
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

func (m *machine) pointerOp(op tree.Op, t *tree.Type, a, b column, twoPointers bool) column {
	size := t.Elem.Size
	switch {
	case op.IsComparison():
		return m.integerOp(op, tree.LongType, m.nullable(a), m.nullable(b))
	case t.Elem.Kind == tree.Void:
		size = 1
	case !laidOut(t.Elem):
		a.taint |= unknown
		size = max(size, 1)
	}
	if twoPointers {
		return m.map2(a, b, func(x, y int64) int64 { return (x - y) / size })
	}
	if op == tree.Sub {
		size = -size
	}
	return m.map2(a, b, func(x, y int64) int64 { return displace(x, y*size) })
}
