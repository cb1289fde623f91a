package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/tree"
)

func (c *checker) call(e *ast.Call) tree.Expr {
	name, ok := unparen(e.Func).(*ast.Name)
	if !ok || c.isVariable(name.Ident) && !isBuiltin(name.Ident) {
		return c.bad(e, false, append(c.values(e.Args), c.value(e.Func))...)
	}
	b, builtin := findBuiltin(name.Ident)
	s := c.symbols[name.Ident]
	declared := s != nil && len(s.funcs) > 0
	if !declared && !builtin && !c.isKnown(name.Ident) {
		c.undeclared(name, "function")
	}
	args := c.values(e.Args)
	if declared {
		// A function that shares a built-in's name adds to its overloads.
		f, cost := bestOverload(s.funcs, args)
		if fits := cost == 0 || cost < unfit && b.family != tree.Pure; !builtin || fits && f.Body != nil {
			return c.userCall(e, f, args)
		}
	}
	if builtin {
		return c.builtinCall(e, name.Ident, b, args)
	}
	if c.isTypeName(name.Ident) && !c.mayBeMacro(name.Ident) {
		c.reject(e, "write ("+name.Ident+")(...)", "'%s' is a type, and OpenCL C has no constructors", name.Ident)
	}
	unknown := c.bad(e, false, args...)
	unknown.Name = name.Ident
	return unknown
}

// unfit is the cost of an argument that cannot be converted.
const unfit = 1 << 10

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
			return 1
		}
		return 4
	case tree.Same(promoted(from), to):
		return 1
	case from.IsArithmetic() && to.IsArithmetic():
		return 2
	case from.IsArithmetic() && to.Kind == tree.Vector:
		return 4
	}
	return unfit
}

func (c *checker) userCall(e *ast.Call, f *tree.Func, args []tree.Expr) tree.Expr {
	vague := f.Overloadable && slices.ContainsFunc(args, isUntyped)
	if len(args) != len(f.Params) || vague {
		// An unknown name may be a macro for several parameters or arguments.
		unnamed := func(v *tree.Var) bool { return v.Type.Kind == tree.Unknown }
		if !vague && !f.Overloadable && !slices.ContainsFunc(args, isUntyped) && !slices.ContainsFunc(f.Params, unnamed) {
			c.report(e.Range, finding.Finding{
				Message: fmt.Sprintf("'%s' takes %s, but is called with %d", f.Name, arguments(len(f.Params)), len(args)),
				Notes:   []finding.Step{{Span: f.At, Message: "declared here"}},
			})
		}
		unknown := c.bad(e, false, args...)
		unknown.Name = f.Name
		return unknown
	}
	for i, arg := range args {
		if f.Overloadable {
			args[i] = c.convert(arg, f.Params[i].Type)
		} else {
			args[i] = c.argument(e, i, arg, f.Params[i].Type)
		}
	}
	return c.part(&tree.Call{Typed: typed(f.Result, e), Func: f, Args: args})
}

// argument converts an argument. Nothing is reported if the function's declaration is in doubt.
func (c *checker) argument(e *ast.Call, i int, arg tree.Expr, to *tree.Type) tree.Expr {
	if c.doubts.touch(e.Func.Tokens()) {
		return c.convert(arg, to)
	}
	return c.assignable(e.Args[i], arg, to)
}

func isUntyped(x tree.Expr) bool { return x.Type().Kind == tree.Unknown }

func arguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", n)
}

func (c *checker) builtinCall(e *ast.Call, name string, b builtin, args []tree.Expr) tree.Expr {
	params, more := strings.CutSuffix(b.params, "*")
	if len(args) < len(params) || len(args) > len(params) && !more {
		if !slices.ContainsFunc(args, isUntyped) && !more && !c.mayBeMacro(name) && c.symbols[name] == nil {
			c.reject(e, "", "'%s' takes %s, but is called with %d", name, arguments(len(params)), len(args))
		}
		return c.bad(e, false, args...)
	}
	c.checkOperands(e, name, b, args)
	g := b.generic(params, args)
	for i := range params {
		if params[i] == 'g' || params[i] == 's' {
			c.checkCommaList(e.Args[i], g)
		}
		args[i] = c.convert(args[i], b.typeFor(params[i], g, args[i].Type(), args))
	}
	made := &tree.BuiltinCall{Typed: typed(b.typeFor(b.result, g, tree.UnknownType, args), e), Name: name, Family: b.family, Args: args}
	if !c.checkBuiltin(e, made) {
		unknown := c.bad(e, b.family == tree.Pure || b.family == tree.Conversion || b.family == tree.Reinterpret, args...)
		unknown.T = made.T
		return unknown
	}
	return c.part(made)
}

// checkBuiltin reports a call that fits no overload, and returns whether the call can be analysed.
func (c *checker) checkBuiltin(e *ast.Call, call *tree.BuiltinCall) bool {
	switch call.Family {
	case tree.Conversion:
		from := call.Args[0].Type()
		if from.Scalar().IsArithmetic() && from.Lanes() != call.T.Lanes() && from.Kind == tree.Vector {
			c.reject(e, "", "'%s' cannot convert %s: the number of lanes must stay the same", call.Name, from)
		}
		return from.Lanes() == call.T.Lanes()
	case tree.Reinterpret:
		from := call.Args[0].Type()
		if from.Kind == tree.Vector && from.Size != call.T.Size {
			c.reject(e, "", "'%s' needs %d bytes, but %s has %d", call.Name, call.T.Size, from, from.Size)
		}
		return from.Size == call.T.Size
	case tree.ImageRead, tree.ImageWrite:
		c.checkImageAccess(e, call)
		c.checkImageOperands(e, call)
	case tree.Atomic, tree.AtomicLoad, tree.AtomicStore:
		c.checkAtomic(e, call)
		return call.Args[0].Type().Kind == tree.Pointer
	case tree.VectorLoad, tree.VectorStore, tree.PureOut:
		return call.Args[len(call.Args)-1].Type().Kind == tree.Pointer
	case tree.AsyncCopy:
		return call.Args[0].Type().Kind == tree.Pointer && call.Args[1].Type().Kind == tree.Pointer
	}
	return true
}

func (c *checker) checkAtomic(e *ast.Call, call *tree.BuiltinCall) {
	t, pointer := call.Args[0].Type(), e.Args[0].Source()
	switch {
	case c.symbols[call.Name] != nil:
	case t.IsArithmetic() && !isNull(call.Args[0]):
		c.reject(e, "pass its address", "'%s' needs a pointer, but '%s' is %s", call.Name, pointer, t)
	case t.Kind == tree.Pointer && t.Elem.Kind == tree.Float && !t.Elem.Atomic && !strings.HasSuffix(call.Name, "_xchg") && !c.open:
		c.reject(e, "loop on atomic_cmpxchg over its bits", "'%s' works on integers, but '%s' points to %s", call.Name, pointer, t.Elem)
	}
}

func (c *checker) checkImageAccess(e *ast.Call, call *tree.BuiltinCall) {
	t, image := call.Args[0].Type(), e.Args[0].Source()
	switch {
	case t.Kind == tree.Pointer:
		c.reject(e, "declare it as image2d_t, or index the buffer", "'%s' needs an image, but '%s' is a pointer", call.Name, image)
	case t.Kind != tree.Image || c.fn != nil && c.fn.Broken && c.open:
		// An unknown name may stand for the access qualifier.
	case call.Family == tree.ImageWrite && t.Access == tree.ReadOnly:
		c.reject(e, "declare it __write_only; an image without a qualifier is read-only", "'%s' writes the read-only image '%s'", call.Name, image)
	case call.Family == tree.ImageRead && t.Access == tree.WriteOnly:
		c.reject(e, "", "'%s' reads the write-only image '%s'", call.Name, image)
	}
}

// checkImageOperands looks for comma lists among a coordinate and a colour, which a scalar is widened to.
func (c *checker) checkImageOperands(e *ast.Call, call *tree.BuiltinCall) {
	coordinate := len(e.Args) - 1
	if call.Family == tree.ImageWrite {
		c.checkCommaList(e.Args[coordinate], tree.VectorOf(call.Args[coordinate].Type().Scalar(), 4))
		coordinate = 1
	}
	if dims := call.Args[0].Type().Dims; dims > 1 {
		c.checkCommaList(e.Args[coordinate], tree.VectorOf(call.Args[coordinate].Type().Scalar(), int64(2*dims-2)))
	}
}
