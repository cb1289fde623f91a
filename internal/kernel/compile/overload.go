package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// generic returns the generic type of the overload that the arguments select.
func (b builtin) generic(params string, args []tree.Expr) *tree.Type {
	var g *tree.Type
	for i := range params {
		t := args[i].Type()
		switch {
		case params[i] != 'g' && params[i] != 's':
		case !t.Scalar().IsArithmetic():
			return tree.UnknownType
		case g == nil || tree.Same(g, t):
			g = t
		case g.Kind == tree.Float && t.Kind == tree.Float && isLiteral(args[i]):
			// A device without doubles reads 0.5 as a float, and clang finds no better overload either.
		case g.Kind != tree.Vector:
			g = commonType(g, t)
		}
	}
	switch {
	case g == nil:
		return tree.UnknownType
	case b.narrow && g.IsArithmetic() && (g.Kind == tree.Float || g.Size != tree.IntType.Size):
		return narrowed(args)
	case b.whole && g.Kind == tree.Float:
		if i := slices.IndexFunc(args, func(x tree.Expr) bool { return x.Type().Kind == tree.Int }); i >= 0 {
			return args[i].Type()
		}
	case b.real && g.IsInteger(), b.single && g == tree.DoubleType:
		return tree.FloatType
	case g.Kind == tree.Bool:
		return tree.IntType
	}
	return g
}

// narrowed returns the type of the first argument that is an int or uint, which decides the overload.
func narrowed(args []tree.Expr) *tree.Type {
	for _, arg := range args {
		if t := promoted(arg.Type()); t.Size == tree.IntType.Size && t.IsInteger() {
			return t
		}
	}
	return tree.IntType
}

func isLiteral(x tree.Expr) bool {
	_, ok := x.(*tree.FloatLit)
	return ok
}

// typeFor returns the type that a letter of the shape stands for, given the generic
// type and the type of the argument in its place.
func (b builtin) typeFor(letter byte, g, given *tree.Type, args []tree.Expr) *tree.Type {
	switch letter {
	case '_':
		return given
	case 'v':
		return tree.VoidType
	case 'B':
		return tree.BoolType
	case 'I':
		return tree.IntType
	case 'U':
		return tree.UintType
	case 'Z':
		return tree.SizeType
	case 'T':
		return b.namedType(args)
	case 'd':
		return tree.IntOf(tree.IntType.Size, args[0].Type().Scalar().Unsigned && args[1].Type().Scalar().Unsigned)
	case 'e':
		return pointee(args)
	case 'L':
		return tree.VectorOf(pointee(args), b.lanes)
	case 'P':
		return tree.PointerTo(pointee(args), tree.Qualifiers{Space: b.space})
	}
	if g.Kind == tree.Unknown {
		return given
	}
	return derive(letter, g, given, args)
}

func derive(letter byte, g, given *tree.Type, args []tree.Expr) *tree.Type {
	lane := g.Scalar()
	switch letter {
	case 'b':
		return lane
	case 's':
		if given.Kind != tree.Vector {
			return lane
		}
	case 'r':
		return truthType(g)
	case 'i':
		if given.IsArithmetic() {
			return tree.IntType
		}
		return tree.VectorOf(tree.IntType, g.Lanes())
	case 'u', 'j':
		if lane.IsInteger() {
			return tree.VectorOf(tree.IntOf(lane.Size, letter == 'u'), g.Lanes())
		}
	case 'w':
		return tree.VectorOf(tree.IntOf(2*lane.Size, lane.Unsigned), g.Lanes())
	case 'n':
		return tree.VectorOf([...]*tree.Type{tree.HalfType, tree.FloatType, tree.DoubleType}[lane.Size/4], g.Lanes())
	case 'm':
		if mask := args[len(args)-1].Type(); mask.Kind == tree.Vector {
			return tree.VectorOf(lane, mask.Len)
		}
		return tree.UnknownType
	}
	return g
}

// namedType allows for the images whose kind changes a function's result.
func (b builtin) namedType(args []tree.Expr) *tree.Type {
	switch {
	case b.family != tree.ImageRead && b.family != tree.ImageQuery:
	case args[0].Type().Kind != tree.Image:
		return tree.UnknownType
	case b.family == tree.ImageRead && strings.Contains(args[0].Type().Name, "depth"):
		return tree.FloatType
	case b.family == tree.ImageQuery && args[0].Type().Dims == 3:
		return tree.VectorOf(tree.IntType, 4)
	}
	return b.named
}

func pointee(args []tree.Expr) *tree.Type {
	for _, arg := range args {
		if t := arg.Type(); t.Kind == tree.Pointer {
			if t.Elem.Atomic {
				return plainType(t.Elem.Name)
			}
			return t.Elem
		}
	}
	return tree.UnknownType
}

// The costs of converting an argument.
const (
	promoting  = 1 // or adding a qualifier
	converting = 2
	widening   = 4 // to a vector, or to another address space
	unfit      = 1 << 10
)

// bestOverload returns the function whose parameters fit the arguments best, and the cost of their conversions.
func bestOverload(funcs []*tree.Func, args []tree.Expr) (best *tree.Func, least int) {
	least = -1
	for _, f := range funcs {
		cost := unfit * unfit
		if len(f.Params) == len(args) {
			cost = 0
			for i, arg := range args {
				cost += conversionCost(arg.Type(), f.Params[i].Type)
			}
		}
		if least < 0 || cost < least {
			best, least = f, cost
		}
	}
	return best, least
}

func conversionCost(from, to *tree.Type) int {
	switch {
	case tree.Same(from, to):
		return 0
	case from.Kind == tree.Pointer && to.Kind == tree.Pointer && tree.Same(from.Elem, to.Elem):
		if from.Target.Space == to.Target.Space {
			return promoting
		}
		return widening
	case tree.Same(promoted(from), to):
		return promoting
	case from.IsArithmetic() && to.IsArithmetic():
		return converting
	case from.IsArithmetic() && to.Kind == tree.Vector:
		return widening
	}
	return unfit
}
