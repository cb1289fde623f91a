package kernel

import (
	"fmt"
	"math"
	"strings"
)

// maxDepth bounds the nesting of expressions.
const maxDepth = 3

func (g *generator) scalarType() integer {
	return integer{bytes: pick(g, 1, 2, 4, 4, 8), unsigned: g.chance(2), lanes: 1}
}

func (g *generator) vectorType() integer { return g.scalarType().withLanes(pick(g, 2, 2, 3, 4, 4, 8)) }

// scalar returns an expression of some scalar type.
func (g *generator) scalar(depth int) string { return g.expr(g.scalarType(), depth) }

// below returns an unsigned expression that is less than n.
func (g *generator) below(n, depth int) string {
	return fmt.Sprintf("(%s %% %du)", g.expr(uintType, depth), n)
}

// expr returns an expression of exactly the type t. It has no effects.
func (g *generator) expr(t integer, depth int) string {
	switch {
	case depth <= 0 || g.chance(6):
		return g.leaf(t)
	case g.chance(3):
		return g.builtin(t, depth-1)
	case t.lanes > 1:
		return g.vectorExpr(t, depth-1)
	}
	return fmt.Sprintf("((%s)%s)", t, g.scalarExpr(depth-1))
}

func (g *generator) leaf(t integer) string {
	if t.lanes > 1 {
		if v, ok := g.variable(func(v variable) bool { return v.t.lanes == t.lanes }); ok && !g.chance(4) {
			return fmt.Sprintf("convert_%s(%s)", t, g.designate(v))
		}
		return g.vectorLiteral(t, 0)
	}
	if v, ok := g.variable(func(v variable) bool { return true }); ok && !g.chance(4) {
		if v.t.lanes > 1 {
			return fmt.Sprintf("((%s)%s.s%d)", t, g.designate(v), g.IntN(v.t.lanes))
		}
		return fmt.Sprintf("((%s)%s)", t, g.designate(v))
	}
	return fmt.Sprintf("((%s)%s)", t, g.constant())
}

func (g *generator) constant() string {
	switch g.IntN(4) {
	case 0:
		return fmt.Sprintf("%#x", g.Uint64()>>g.IntN(64))
	case 1:
		return pick(g, "CHAR_MIN", "UCHAR_MAX", "SHRT_MAX", "INT_MIN", "INT_MAX", "UINT_MAX", "LONG_MIN", "LONG_MAX", "ULONG_MAX", "'a'", "sizeof(Record)")
	}
	return fmt.Sprintf("(%d)", g.IntN(24)-6)
}

// scalarExpr mixes types, so that the usual conversions decide the result.
func (g *generator) scalarExpr(depth int) string {
	x := func() string { return g.scalar(depth) }
	switch g.IntN(13) {
	case 0, 1:
		return fmt.Sprintf("(%s %s %s)", g.expr(pick(g, uintType, ulongType), depth), pick(g, "+", "-", "*"), g.expr(integer{pick(g, 1, 2, 4), g.chance(2), 1}, depth))
	case 2:
		return fmt.Sprintf("(%s %s -%s)", g.expr(integer{2, g.chance(2), 1}, depth), pick(g, "+", "-", "*"), g.expr(integer{1, g.chance(2), 1}, depth))
	case 3:
		return fmt.Sprintf("(%s %s %s)", x(), pick(g, "&", "|", "^"), x())
	case 4:
		return fmt.Sprintf("(%s %s %s)", x(), pick(g, "/", "%"), g.divisor(g.scalarType(), depth))
	case 5:
		if g.chance(2) {
			return fmt.Sprintf("(%s >> %s)", x(), x())
		}
		return fmt.Sprintf("(%s << %s)", g.expr(g.scalarType().wrapping(), depth), x())
	case 6:
		return g.condition(depth)
	case 7:
		return fmt.Sprintf("(%s ? %s : %s)", g.condition(depth), x(), x())
	case 8:
		return fmt.Sprintf("(%s%s)", pick(g, "~", "!", "(bool)"), x())
	case 9:
		t := g.vectorType()
		if g.chance(2) {
			return fmt.Sprintf("%s(%s)", pick(g, "any", "all"), g.expr(t.withSign(true), depth))
		}
		return fmt.Sprintf("(%s).s%d", g.expr(t, depth), g.IntN(t.lanes))
	case 10:
		return g.throughFloat(depth)
	}
	if len(g.helpers) == 0 {
		return x()
	}
	return fmt.Sprintf("%s(%s, %s)", pick(g, g.helpers...), x(), x())
}

// divisor is never 0 or -1.
func (g *generator) divisor(t integer, depth int) string {
	small := fmt.Sprintf("((%s & (%s)63) + (%[2]s)2)", g.expr(t, depth), t)
	if g.chance(3) && !t.unsigned {
		return "(-" + small + ")"
	}
	return small
}

func (g *generator) condition(depth int) string {
	switch {
	case depth > 0 && g.chance(4):
		return fmt.Sprintf("(%s %s %s)", g.condition(depth-1), pick(g, "&&", "||"), g.condition(depth-1))
	case g.chance(2):
		return fmt.Sprintf("(%s & %d)", g.scalar(depth), 1<<g.IntN(3))
	}
	return fmt.Sprintf("(%s %s %s)", g.scalar(depth), g.comparison(), g.scalar(depth))
}

func (g *generator) comparison() string { return pick(g, "<", "<=", ">", ">=", "==", "!=") }

// throughFloat uses only operations whose results are exact or correctly rounded.
func (g *generator) throughFloat(depth int) string {
	small := func() string { return fmt.Sprintf("(%s * 0.25f)", g.expr(integer{1, g.chance(2), 1}, depth)) }
	rounding := func() string { return pick(g, "", "_rte", "_rtz", "_rtp", "_rtn") }
	switch g.IntN(5) {
	case 0:
		return fmt.Sprintf("as_uint((float)%s)", g.scalar(depth))
	case 1:
		return fmt.Sprintf("as_uint(convert_float%s(%s%s))", rounding(), pick(g, "", "", "(double)"), g.scalar(depth))
	case 2:
		// PoCL 3.1 makes undefined code of a constant that is out of range, so a 0 is added that it cannot fold.
		large := fmt.Sprintf("%s * %.1ff + (get_global_id(0) >> 16)", small(), math.Ldexp(1, g.IntN(62)))
		return fmt.Sprintf("convert_%s_sat%s(%s)", g.scalarType(), rounding(), large)
	case 3:
		return fmt.Sprintf("(int)%s(%s %s %s)", pick(g, "floor", "ceil", "round", "rint", "trunc", "fabs"), small(), pick(g, "+", "-", "*"), small())
	}
	return fmt.Sprintf("(%s(%s, %s) %s %s)", pick(g, "fmin", "fmax"), small(), small(), g.comparison(), small())
}

func (g *generator) vectorExpr(t integer, depth int) string {
	x, signed := func() string { return g.expr(t, depth) }, t.withSign(true)
	switch g.IntN(9) {
	case 0:
		u := t.wrapping()
		return fmt.Sprintf("as_%s(%s %s %s)", t, g.expr(u, depth), pick(g, "+", "-", "*", "<<"), g.expr(u.withLanes(pick(g, 1, t.lanes)), depth))
	case 1:
		return fmt.Sprintf("(%s %s %s)", x(), pick(g, "&", "|", "^", ">>"), x())
	case 2:
		return fmt.Sprintf("(%s %s %s)", x(), pick(g, "/", "%"), g.divisor(t, depth))
	case 3:
		return fmt.Sprintf("as_%s(%s %s %s)", t, x(), pick(g, g.comparison(), g.comparison(), "&&", "||"), x())
	case 4:
		return fmt.Sprintf("(%s ? %s : %s)", g.expr(t.withSign(g.chance(2)), depth), x(), x())
	case 5:
		return fmt.Sprintf("as_%s(%s%s)", t, pick(g, "~", "!"), g.expr(signed, depth))
	case 6:
		from, lanes := g.vectorType().lanes, ""
		for range t.lanes {
			lanes += fmt.Sprint(g.IntN(from))
		}
		return fmt.Sprintf("(%s).s%s", g.expr(t.withLanes(from), depth), lanes)
	case 7:
		if t.lanes == 2 || t.lanes == 4 {
			return fmt.Sprintf("(%s).%s", g.expr(t.withLanes(2*t.lanes), depth), pick(g, "lo", "hi", "even", "odd"))
		}
	}
	return g.vectorLiteral(t, depth)
}

func (g *generator) vectorLiteral(t integer, depth int) string {
	if g.chance(4) {
		return fmt.Sprintf("((%s)(%s))", t, g.expr(t.withLanes(1), depth))
	}
	var parts []string
	for left := t.lanes; left > 0; {
		lanes := 1
		if left >= 2 && t.lanes > 2 && g.chance(3) {
			lanes = 2
		}
		parts, left = append(parts, g.expr(t.withLanes(lanes), depth-1)), left-lanes
	}
	return fmt.Sprintf("((%s)(%s))", t, strings.Join(parts, ", "))
}

// builtin returns a call of a function that takes scalars and vectors alike.
func (g *generator) builtin(t integer, depth int) string {
	x := func() string { return g.expr(t, depth) }
	switch g.IntN(10) {
	case 0, 1:
		return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max", "hadd", "rhadd", "add_sat", "sub_sat", "mul_hi", "rotate"), x(), x())
	case 2:
		return fmt.Sprintf("%s(%s)", pick(g, "popcount", "clz"), x())
	case 3:
		from := t.withSign(g.chance(2))
		if g.chance(2) {
			return fmt.Sprintf("as_%s(abs(%s))", t, g.expr(from, depth))
		}
		return fmt.Sprintf("as_%s(abs_diff(%s, %s))", t, g.expr(from, depth), g.expr(from, depth))
	case 4:
		return fmt.Sprintf("clamp(%s, (%s)%d, (%[2]s)%[4]d)", x(), t.withLanes(1), g.IntN(9), 9+g.IntN(99))
	case 5:
		return fmt.Sprintf("%s(%s, %s, %s)", pick(g, "select", "bitselect"), x(), x(), x())
	case 6:
		u := uintType.withLanes(t.lanes)
		narrow := func() string { return fmt.Sprintf("%s & 0xfffu", g.expr(u, depth)) }
		return fmt.Sprintf("convert_%s(mad24(%s, %s, mul24(%s, %s)))", t, narrow(), narrow(), narrow(), narrow())
	case 7:
		if lanes := t.bytes * t.lanes / 2; t.lanes != 3 && lanes >= 1 && lanes <= 8 {
			return fmt.Sprintf("as_%s(%s)", t, g.expr(integer{2, g.chance(2), lanes}, depth))
		}
	}
	return fmt.Sprintf("convert_%s%s(%s)", t, pick(g, "", "_sat"), g.expr(g.scalarType().withLanes(t.lanes), depth))
}
