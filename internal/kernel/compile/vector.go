package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

func isLaneCount(n int64) bool { return n == 2 || n == 3 || n == 4 || n == 8 || n == 16 }

// commaList returns the operands of a chain of comma operators, or e alone.
func commaList(e ast.Expr) []ast.Expr {
	var list []ast.Expr
	for {
		comma, ok := e.(*ast.Binary)
		if !ok || comma.Op != token.Comma {
			list = append(list, e)
			slices.Reverse(list)
			return list
		}
		list, e = append(list, comma.Y), comma.X
	}
}

func (c *checker) vectorLiteral(e ast.Expr, t *tree.Type, elems []ast.Expr) tree.Expr {
	parts := c.values(elems)
	if len(parts) == 1 && (t.Kind != tree.Vector || parts[0].Type().Lanes() == 1 || parts[0].Type().Len == t.Len) {
		c.checkCommaList(elems[0], t)
		return c.explicit(e, parts[0], t)
	}
	if t.Kind != tree.Vector {
		return c.inert(e, parts...)
	}
	lanes, known := countLanes(parts)
	if known && lanes != t.Len {
		c.report(e.Tokens(), finding.Finding{
			Rule:    VectorRule,
			Message: fmt.Sprintf("this %s literal has %d components, but needs %d, or 1 for all lanes", t, lanes, t.Len),
		})
	}
	for i, part := range parts {
		if from := part.Type(); from.Kind == tree.Vector && !tree.Same(from.Elem, t.Elem) {
			c.reject(elems[i], "use convert_"+tree.VectorOf(t.Elem, from.Len).Name, "a %s literal cannot take the %s '%s'", t, from, elems[i].Source())
		} else if from.Kind == tree.Pointer || hasNoOperators(from) {
			c.forbid(elems[i], "", "a %s literal cannot take the %s '%s'", t, from, elems[i].Source())
		}
	}
	return c.assemble(e, t, parts)
}

func countLanes(parts []tree.Expr) (lanes int64, known bool) {
	known = true
	for _, part := range parts {
		lanes += part.Type().Lanes()
		known = known && part.Type().Scalar().IsArithmetic()
	}
	return lanes, known
}

func (c *checker) assemble(e ast.Expr, t *tree.Type, parts []tree.Expr) tree.Expr {
	if lanes, _ := countLanes(parts); lanes != t.Len {
		return c.someValue(t, e, parts...)
	}
	for i, part := range parts {
		parts[i] = c.convert(part, tree.VectorOf(t.Elem, part.Type().Lanes()))
	}
	return &tree.VectorLit{Typed: typed(t, e), Parts: parts}
}

func (c *checker) bracedVector(t *tree.Type, list *ast.InitList) tree.Expr {
	parts := c.values(list.Elems)
	if lanes, known := countLanes(parts); known {
		if lanes != t.Len && lanes > 0 {
			f := finding.Finding{Rule: VectorRule, Message: fmt.Sprintf("the braces give a %s %s, but it needs %d", t, counted(int(lanes), "component"), t.Len)}
			if lanes < t.Len { // some compilers fill it up with zeroes
				f.Severity, f.Help = finding.Warning, "give them all, or write ("+t.Name+")(x) for x in every lane"
			}
			c.breach(list.Range, f)
		}
		for ; lanes < t.Len; lanes++ {
			parts = append(parts, &tree.IntLit{Typed: typed(tree.IntType, list)})
		}
	}
	return c.assemble(list, t, parts)
}

// checkCommaList reports (a, b, c, d) where a vector of type t is meant.
func (c *checker) checkCommaList(e ast.Expr, t *tree.Type) {
	paren, ok := e.(*ast.Paren)
	if !ok || t.Kind != tree.Vector {
		return
	}
	parts := commaList(unparen(paren))
	// Operands with effects are what the comma operator is for, and equal ones give the vector that was meant.
	last := parts[len(parts)-1]
	differs := func(part ast.Expr) bool { return !sameLiteral(part, last) }
	if slices.ContainsFunc(parts[:len(parts)-1], c.hasEffect) || !slices.ContainsFunc(parts, differs) {
		return
	}
	f := finding.Finding{
		Rule:    VectorRule,
		Message: fmt.Sprintf("'%s' is the comma operator, not a %s: all but '%s' is thrown away", e.Source(), t, last.Source()),
		Help:    "write (" + t.Name + ") before the parentheses",
	}
	if at := paren.Span(); paren.Editable() && at.IsValid() && int64(len(parts)) == t.Len {
		at.EndLine, at.EndCol = at.Line, at.Col
		f.Fixes = []finding.Fix{{Title: "Make it a " + t.Name + " literal", Edits: []finding.Edit{{Span: at, Text: "(" + t.Name + ")"}}}}
	}
	c.tolerate(e.Tokens(), f)
}

func sameLiteral(a, b ast.Expr) bool {
	x, xOK := numberValue(a)
	y, yOK := numberValue(b)
	return xOK && yOK && x == y || a.Tokens().Spell() == b.Tokens().Spell()
}

func numberValue(e ast.Expr) (float64, bool) {
	switch e := e.(type) {
	case *ast.IntLit:
		return float64(e.Value), true
	case *ast.FloatLit:
		return e.Value, true
	}
	return 0, false
}

// hasEffect reports whether e may do more than give a value.
func (c *checker) hasEffect(e ast.Expr) bool {
	tokens := e.Tokens()
	for i, t := range tokens {
		if t.Kind.IsAssign() || t.Kind == token.Inc || t.Kind == token.Dec || t.Is("void") {
			return true
		}
		if t.Kind == token.Ident && i+1 < len(tokens) && tokens[i+1].Kind == token.LParen {
			b, ok := findBuiltin(t.Text)
			if !ok || !b.family.OnlyComputes() && b.family != tree.WorkItem {
				return true
			}
		}
	}
	return false
}

func (c *checker) swizzle(e *ast.Member, x tree.Expr) tree.Expr {
	t, name := x.Type(), e.Name.Ident
	lanes := pickLanes(name, uint8(t.Len))
	switch {
	case lanes == nil:
		if !c.mayBeMacro(name) {
			c.reject(e, "", "'%s' is %s, which has no component '%s'", e.X.Source(), t, name)
		}
	case len(lanes) == 1 || isLaneCount(int64(len(lanes))):
		return &tree.Swizzle{Typed: typed(tree.VectorOf(t.Elem, int64(len(lanes))), e), X: x, Lanes: lanes}
	default:
		c.forbid(e, "", "'%s' picks %d lanes, which no vector has", name, len(lanes))
	}
	return c.bad(e, x)
}

// pickLanes returns the lanes that a component name picks from a vector, or nil if it has no such.
func pickLanes(name string, count uint8) []uint8 {
	half := (count + 1) / 2
	switch name {
	case "lo":
		return laneRun(0, 1, half)
	case "hi":
		return laneRun(half, 1, half)
	case "even":
		return laneRun(0, 2, half)
	case "odd":
		return laneRun(1, 2, half)
	}
	letters := "xyzw"
	if name[0]|' ' == 's' {
		name, letters = strings.ToLower(name[1:]), "0123456789abcdef"
	} else if strings.Contains("rgba", name[:1]) {
		letters = "rgba"
	}
	var lanes []uint8
	for _, letter := range []byte(name) {
		lane := strings.IndexByte(letters, letter)
		if lane < 0 || lane >= int(count) {
			return nil
		}
		lanes = append(lanes, uint8(lane))
	}
	return lanes
}

func laneRun(first, step, count uint8) []uint8 {
	lanes := make([]uint8, count)
	for i := range count {
		lanes[i] = first + i*step
	}
	return lanes
}
