package compile

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// promoted returns the type in which a value of type t takes part in arithmetic.
func promoted(t *tree.Type) *tree.Type {
	if t.IsInteger() && t.Size < tree.IntType.Size {
		return tree.IntType
	}
	return t
}

// commonType returns the type in which two numbers or vectors meet, or nil for unlike vectors.
func commonType(a, b *tree.Type) *tree.Type {
	a, b = promoted(a), promoted(b)
	switch {
	case a.Kind == tree.Vector && b.Kind == tree.Vector && !tree.Same(a, b):
		return nil
	case a.Kind == tree.Vector || b.Kind != tree.Vector && a.Kind == tree.Float && b.Kind != tree.Float:
		return a
	case b.Kind == tree.Vector || b.Kind == tree.Float && a.Kind != tree.Float:
		return b
	case a.Size > b.Size || a.Size == b.Size && (a.Unsigned || !b.Unsigned):
		return a
	}
	return b
}

// truthType returns the type of a comparison of values of type t.
func truthType(t *tree.Type) *tree.Type {
	if t.Kind == tree.Vector {
		return tree.VectorOf(tree.IntOf(t.Elem.Size, false), t.Len)
	}
	return tree.IntType
}

// convert writes out an implicit conversion.
func (c *checker) convert(x tree.Expr, to *tree.Type) tree.Expr {
	from := x.Type()
	if tree.Same(from, to) {
		return x
	}
	if to.Kind == tree.Vector && from.IsArithmetic() {
		x = c.convert(x, to.Elem)
	}
	if !isConvertible(x.Type(), to) {
		c.cannotType(x.Span())
		return &tree.Bad{Typed: tree.Typed{T: to, At: x.Span()}, Parts: []tree.Expr{x}, Inert: true}
	}
	return &tree.Convert{Typed: tree.Typed{T: to, At: x.Span()}, X: x}
}

func isConvertible(from, to *tree.Type) bool {
	switch {
	case from.Kind == tree.Unknown || to.Kind == tree.Unknown || to.Kind == tree.Void:
		return true
	case to.IsRecord() || to.Kind == tree.Array || from.IsRecord():
		return false
	case from.Kind == tree.Vector:
		return tree.Same(from, to)
	}
	return from.Kind != tree.Void && (to.Kind != tree.Vector || from.IsArithmetic())
}

// assignable converts the value of e as an assignment, an argument or a return does.
func (c *checker) assignable(e ast.Expr, x tree.Expr, to *tree.Type) tree.Expr {
	from := x.Type()
	c.checkCommaList(e, to)
	switch {
	case from.Kind == tree.Unknown || to.Kind == tree.Unknown || to.Kind == tree.Void || tree.Same(from, to):
	case widensTruth(x, to):
		return &tree.Convert{Typed: tree.Typed{T: to, At: x.Span()}, X: x}
	case from.Kind == tree.Pointer && to.Kind == tree.Pointer:
		c.checkSpaces(e, x, to, false)
	case from.Kind == tree.Vector && to.Kind == tree.Vector && from.Len == to.Len:
		c.reject(e, "use convert_"+to.Name, "'%s' is %s where %s is needed, and vectors are never converted implicitly", e.Source(), from, to)
	case from.IsRecord() && to.IsRecord() && from.Name == to.Name:
		// Separately compiled programs each have their own copy of a record.
	case !isConvertible(from, to) && to.Kind != tree.Array,
		from.Kind == tree.Pointer && to.Kind == tree.Float, from.Kind == tree.Float && to.Kind == tree.Pointer:
		c.reject(e, "", "'%s' is %s where %s is needed", e.Source(), from, to)
	default:
		c.checkKinds(e, x, to)
	}
	return c.convert(x, to)
}

// checkSpaces reports a pointer that is converted to an address space that cannot hold it.
func (c *checker) checkSpaces(e ast.Expr, x tree.Expr, to *tree.Type, explicit bool) {
	from := x.Type()
	have, want := from.Target.Space, to.Target.Space
	switch {
	case have == want || tree.IsNull(x) || from.Elem.Kind == tree.Unknown || to.Elem.Kind == tree.Unknown:
	case want == tree.Generic && have != tree.Constant:
	case have == tree.Generic && want != tree.Constant && explicit:
	case have == tree.Generic && want == tree.Private && c.options.version == 0:
		// In OpenCL C 1.x, which this may be, both are private.
	default:
		help := "give both pointers the same address space"
		if want == tree.Private || want == tree.Generic {
			help = "add __" + have.String() + " to the type that receives it"
		}
		if want == tree.Private && have != tree.Constant {
			c.needs20(e.Tokens())
		}
		c.reject(e, help, "'%s' points to %s memory, but is converted to a pointer to %s memory",
			e.Source(), c.spaceName(have), c.spaceName(want))
	}
}

func (c *checker) spaceName(space tree.Space) string {
	if space == tree.Generic && c.options.version == 0 {
		return "private or generic"
	}
	return "__" + space.String()
}

func (c *checker) cast(e *ast.Cast) tree.Expr {
	to := c.resolve(e.Type).Type
	if paren, ok := e.X.(*ast.Paren); ok && (to.Kind == tree.Vector || to.Kind == tree.Unknown) {
		return c.vectorLiteral(e, to, commaList(paren.X))
	}
	x := c.value(e.X)
	if widensTruth(x, to) {
		return &tree.Convert{Typed: typed(to, e), X: x, Explicit: true}
	}
	return c.explicit(e, x, to)
}

// widensTruth reports whether a cast or an assignment makes true -1. A vector literal or an operator makes it 1.
func widensTruth(x tree.Expr, to *tree.Type) bool {
	return x.Type().Kind == tree.Bool && to.Kind == tree.Vector
}

func (c *checker) explicit(e ast.Expr, x tree.Expr, to *tree.Type) tree.Expr {
	from := x.Type()
	switch {
	case from.Kind == tree.Pointer && to.Kind == tree.Pointer:
		c.checkSpaces(e, x, to, true)
	case from.Kind == tree.Vector && to.Kind == tree.Vector && !tree.Same(from, to):
		c.reject(e, "use convert_"+to.Name+" for the values, or as_"+to.Name+" for the bits", "%s cannot be cast to %s", from, to)
	case to.Kind == tree.Vector && from.IsArithmetic():
		x = c.convert(x, to.Elem)
	default:
		c.checkCast(e, from, to)
	}
	if !tree.Same(from, to) && !isConvertible(from, to) {
		return c.someValue(to, e, x)
	}
	return &tree.Convert{Typed: typed(to, e), X: x, Explicit: true}
}
