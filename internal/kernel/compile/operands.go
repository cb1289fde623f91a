package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// checkOperands reports arguments, as they are before any conversion, that fit no overload of a built-in.
func (c *checker) checkOperands(e *ast.Call, name string, b builtin, args []tree.Expr) {
	// The program, or text that is not known, may add overloads.
	if c.symbols[name] != nil || c.open || len(args) == 0 || slices.ContainsFunc(args, isUntyped) {
		return
	}
	switch b.family {
	case tree.Pure:
		c.checkVectorOperands(e, name, b, args)
		c.checkScalarOperands(e, name, b, args)
	case tree.ImageRead, tree.ImageWrite:
		c.checkPixelOperands(e, name, b.family == tree.ImageWrite, args)
	case tree.Atomic:
		if t := args[0].Type(); t.Kind == tree.Pointer && (t.Target.Space == tree.Constant || t.Target.Space == tree.Private && c.before20()) {
			c.reject(e, "", "'%s' needs __global or __local memory, but '%s' points to __%s memory", name, e.Args[0].Source(), t.Target.Space)
		}
	case tree.VectorLoad, tree.VectorStore:
		if last := len(args) - 1; args[last-1].Type().Kind == tree.Pointer {
			c.reject(e, "", "'%s' takes the offset before the pointer", name)
		}
	case tree.AsyncCopy:
		if to, from := args[0].Type(), args[1].Type(); to.Kind == tree.Pointer && from.Kind == tree.Pointer && to.Target.Space == from.Target.Space {
			c.reject(e, "", "'%s' copies between __global and __local memory, but both pointers are __%s", name, to.Target.Space)
		}
	case tree.WaitEvents:
		if args[1].Type().Kind == tree.Event {
			c.reject(e, "pass its address", "'%s' takes a list of events, but '%s' is one event", name, e.Args[1].Source())
		}
	}
}

func (c *checker) checkVectorOperands(e *ast.Call, name string, b builtin, args []tree.Expr) {
	var first *tree.Type
	for i, letter := range strings.TrimSuffix(b.params, "*") {
		switch t := args[i].Type(); {
		case letter != 'g' && letter != 's' || t.Kind != tree.Vector:
		case first == nil:
			first = t
		case !tree.Same(first, t):
			c.rejectMixedVectors(e, first, t)
		}
	}
}

// checkScalarOperands reports scalars that fit several overloads equally well. Most are
// only warnings, since the overloads, and the size of size_t, vary with the device.
func (c *checker) checkScalarOperands(e *ast.Call, name string, b builtin, args []tree.Expr) {
	first, last := args[0].Type(), args[len(args)-1].Type()
	integers := !slices.ContainsFunc(args, func(x tree.Expr) bool { return !x.Type().IsInteger() })
	f := finding.Finding{Severity: finding.Warning, Help: "cast the arguments to one type"}
	switch {
	case name == "abs" && first.Scalar().Kind == tree.Float:
		f.Message, f.Help, f.Severity = fmt.Sprintf("'abs' is for integers, but gets %s", first), "use fabs", finding.Error
	case !first.IsArithmetic() || !last.IsArithmetic():
		return
	case b.real && integers && !strings.HasPrefix(name, "native_") && !strings.HasPrefix(name, "half_") && !strings.HasPrefix(name, "fast_"):
		f.Message, f.Help = fmt.Sprintf("'%s' of %s is ambiguous on a device with doubles", name, first), "cast it to float"
	case (name == "min" || name == "max" || name == "clamp") && (first.IsInteger() || last.IsInteger()) && !tree.Same(first, last):
		f.Message = fmt.Sprintf("'%s' of %s and %s is ambiguous", name, first, last)
	default:
		return
	}
	c.report(e.Range, f)
}

// checkPixelOperands looks at the vectors among a coordinate and a colour; a scalar is widened to what is needed.
func (c *checker) checkPixelOperands(e *ast.Call, name string, writes bool, args []tree.Expr) {
	at := 1
	sampled := !writes && tree.Sampled(args)
	if sampled {
		at = 2
	}
	if t := args[at].Type(); t.Kind == tree.Vector && !tree.Same(t.Elem, tree.IntType) && (!sampled || !tree.Same(t.Elem, tree.FloatType)) {
		c.reject(e.Args[at], "use convert_"+tree.VectorOf(tree.IntType, t.Len).Name, "'%s' cannot take the %s '%s' as its coordinate", name, t, e.Args[at].Source())
	}
	lane := map[string]*tree.Type{"write_imagef": tree.FloatType, "write_imagei": tree.IntType, "write_imageui": tree.UintType}[name]
	if last := len(args) - 1; lane != nil && args[last].Type().Kind == tree.Vector {
		c.assignable(e.Args[last], args[last], tree.VectorOf(lane, 4))
	}
}

// checkBuiltin reports a call that fits no overload, and returns whether the call can be analysed.
func (c *checker) checkBuiltin(e *ast.Call, call *tree.BuiltinCall) bool {
	switch call.Family {
	case tree.Conversion:
		from := call.Args[0].Type()
		if from.Kind == tree.Vector && from.Len != call.T.Lanes() {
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
