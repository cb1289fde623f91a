package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// initialiser returns the first value of an object of type t.
func (c *checker) initialiser(t *tree.Type, e ast.Expr) tree.Expr {
	list, ok := e.(*ast.InitList)
	if !ok {
		return c.unbraced(t, e, c.object(e))
	}
	switch {
	case t.Kind == tree.Vector:
		return c.bracedVector(t, list)
	case len(list.Elems) == 1 && isStringFor(t, list.Elems[0]):
		return c.initialiser(t, list.Elems[0])
	case isAggregate(t):
		literal := &tree.Literal{Typed: typed(t, e)}
		c.fill(literal, &cursor{rest: list.Elems}, true)
		return sized(literal)
	case t.Kind == tree.Unknown || t.IsRecord():
		return c.inert(e, c.values(list.Elems)...)
	case len(list.Elems) == 0:
		return c.convert(&tree.IntLit{Typed: typed(tree.IntType, e)}, t)
	}
	if len(list.Elems) > 1 {
		c.reportExcess(t, list.Elems[1])
	}
	return c.initialiser(t, list.Elems[0])
}

// reportExcess reports the first initialiser that an object has no room for.
func (c *checker) reportExcess(t *tree.Type, first ast.Expr) {
	if t.Size == 0 || c.uncertainty.hold(c.initialised) || c.fn != nil && c.fn.Broken || c.fn == nil && len(c.unknown) > 0 {
		return
	}
	f := finding.Finding{Message: fmt.Sprintf("%s has no room for the initialisers from '%s' on; compilers drop them or refuse the program", t, first.Source())}
	if inner := t.Innermost(); inner.Kind == tree.Vector {
		f.Help = "each scalar fills a whole " + inner.Name + "; write (" + inner.Name + ")(...) for each element"
	}
	c.tolerate(first.Tokens(), f)
}

func (c *checker) unbraced(t *tree.Type, e ast.Expr, value tree.Expr) tree.Expr {
	text, ok := value.(*tree.StringLit)
	if !ok || t.Kind != tree.Array || !t.Elem.IsInteger() {
		return c.assignable(e, c.decay(value), t)
	}
	literal := &tree.Literal{Typed: typed(t, e)}
	for i, b := range []byte(text.Value + "\x00") {
		if t.Len < 0 || int64(i) < t.Len {
			char := &tree.IntLit{Typed: tree.Typed{T: t.Elem, At: text.At}, Value: t.Elem.Wrap(int64(b))}
			literal.Items = append(literal.Items, tree.Item{Index: int64(i), Value: char})
		}
	}
	return sized(literal)
}

func isAggregate(t *tree.Type) bool { return t.Kind == tree.Array || t.IsRecord() && !t.Incomplete }

func isStringFor(t *tree.Type, e ast.Expr) bool {
	_, ok := e.(*ast.StringLit)
	return ok && t.Kind == tree.Array && t.Elem.IsInteger()
}

// sized gives an array without a length that of its initialiser.
func sized(literal *tree.Literal) *tree.Literal {
	if t := literal.T; t.Kind == tree.Array && t.Len < 0 && len(literal.Items) > 0 {
		literal.T = tree.ArrayOf(t.Elem, literal.Items[len(literal.Items)-1].Index+1)
	}
	return literal
}

// A cursor walks the elements between two braces, which may fill several nested objects.
type cursor struct {
	rest  []ast.Expr
	typed tree.Expr // the first of rest, once it has been looked at
}

// partType returns the type of the part of an aggregate at an index, or nil past its end.
func partType(t *tree.Type, index int64) *tree.Type {
	switch {
	case index < 0 || index >= maxObject/max(t.Align, 1):
	case t.Kind == tree.Array && (t.Len < 0 || index < t.Len):
		return t.Elem
	case t.IsRecord() && index < int64(len(t.Fields)):
		return t.Fields[index].Type
	}
	return nil
}

// fill takes a literal's items from the cursor. Unless the braces are its own, it
// stops when it is full or meets a designator.
func (c *checker) fill(literal *tree.Literal, from *cursor, braced bool) {
	excess := false
	for index := int64(0); len(from.rest) > 0; index++ {
		if designated, ok := from.rest[0].(*ast.Designated); ok {
			if !braced {
				return
			}
			from.rest = from.rest[1:]
			c.recorder.designators(designated, literal.T)
			index = c.designate(literal, designated.Path, designated.Value)
			continue
		}
		t := partType(literal.T, index)
		switch {
		case t != nil && (literal.T.Kind != tree.Union || index == 0):
			setItem(literal, index, c.element(t, from))
		case braced:
			if !excess {
				c.reportExcess(literal.T, from.rest[0])
			}
			from.rest, from.typed, excess = from.rest[1:], nil, true
		default:
			return
		}
	}
}

func (c *checker) element(t *tree.Type, from *cursor) tree.Expr {
	e := from.rest[0]
	if _, ok := e.(*ast.InitList); ok {
		from.rest = from.rest[1:]
		return c.initialiser(t, e)
	}
	if from.typed == nil {
		from.typed = c.object(e)
	}
	value := from.typed
	whole := value.Type().Kind == tree.Unknown || tree.Same(value.Type(), t) || isStringFor(t, e)
	if isAggregate(t) && !whole && partType(t, 0) != nil {
		inner := &tree.Literal{Typed: typed(t, e)}
		c.fill(inner, from, false)
		return inner
	}
	from.rest, from.typed = from.rest[1:], nil
	return c.unbraced(t, e, value)
}

// designate stores a value where a path leads, and returns the index of its first step.
func (c *checker) designate(literal *tree.Literal, path []ast.Designator, value ast.Expr) int64 {
	index := int64(-1)
	if step := path[0]; step.Index != nil && step.Upto == nil {
		if n, ok := tree.IntValue(c.value(step.Index)); ok {
			index = n
		}
	} else if fields := findField(literal.T, step.Field); len(fields) > 0 && step.Index == nil {
		index = int64(fields[0])
		if len(fields) > 1 {
			path = append([]ast.Designator{step}, path...)
		}
	}
	t := partType(literal.T, index)
	switch {
	case t == nil || len(path) > 1 && !isAggregate(t):
		if step := path[0]; t == nil && literal.T.Size > 0 && (index >= 0 || step.Index == nil && !c.mayBeMacro(step.Field)) && !c.uncertainty.hold(c.initialised) {
			c.forbid(value, "", "%s has no part that this initialiser names", literal.T)
		}
		c.broken()
		c.gap(finding.KernelNotUnderstood, value.Span(), "this designated initialiser is not analysed")
	case len(path) == 1:
		setItem(literal, index, c.element(t, &cursor{rest: []ast.Expr{value}}))
	default:
		inner := &tree.Literal{Typed: typed(t, value)}
		if i, found := findItem(literal, index); found {
			if earlier, ok := literal.Items[i].Value.(*tree.Literal); ok {
				inner = earlier
			}
		}
		c.designate(inner, path[1:], value)
		setItem(literal, index, inner)
	}
	return index
}

func findItem(literal *tree.Literal, index int64) (int, bool) {
	if n := len(literal.Items); n == 0 || literal.Items[n-1].Index < index {
		return n, false
	}
	return slices.BinarySearchFunc(literal.Items, index, func(item tree.Item, index int64) int { return cmp.Compare(item.Index, index) })
}

func setItem(literal *tree.Literal, index int64, value tree.Expr) {
	if i, found := findItem(literal, index); found {
		literal.Items[i].Value = value
	} else {
		literal.Items = slices.Insert(literal.Items, i, tree.Item{Index: index, Value: value})
	}
}
