package compile

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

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
		if from.Size != call.T.Size && from.Kind != tree.Unknown {
			c.checkReinterpretation(e, call)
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
	case tree.Harmless:
		if t := call.Args[0].Type(); t.Kind != tree.Pointer && t.Kind != tree.Unknown && !tree.IsNull(call.Args[0]) && c.symbols[call.Name] == nil && call.Name == "printf" {
			c.warn(e, "", "'printf' needs a format, but '%s' is %s", e.Args[0].Source(), t)
		}
	case tree.AsyncCopy:
		return call.Args[0].Type().Kind == tree.Pointer && call.Args[1].Type().Kind == tree.Pointer
	}
	return true
}

func (c *checker) checkReinterpretation(e *ast.Call, call *tree.BuiltinCall) {
	from := c.ownDevice().typeOf(call.Args[0])
	message := fmt.Sprintf("'%s' needs %d bytes, but %s has %d", call.Name, call.T.Size, from, from.Size)
	switch literals := doubleLiterals(call.Args[0]); {
	case from.Size == call.T.Size || c.isLooselyTyped(e.Range):
	case from.Kind == tree.Vector:
		c.reject(e, "", "%s", message)
	case len(literals) > 0 && call.T.Size == tree.FloatType.Size:
		c.reportMixed(e, literals, message)
	default:
		c.warn(e, "", "%s", message) // where it is a function, a scalar is converted
	}
}

func (c *checker) checkAtomic(e *ast.Call, call *tree.BuiltinCall) {
	t, pointer := call.Args[0].Type(), e.Args[0].Source()
	switch {
	case c.symbols[call.Name] != nil:
	case t.IsArithmetic() && !tree.IsNull(call.Args[0]):
		c.reject(e, "pass its address", "'%s' needs a pointer, but '%s' is %s", call.Name, pointer, t)
	case t.Kind == tree.Pointer && t.Elem.Kind == tree.Float && !t.Elem.Atomic && !strings.HasSuffix(call.Name, "_xchg") && !c.open:
		f := finding.Finding{
			Message: fmt.Sprintf("'%s' works on integers, but '%s' points to %s", call.Name, pointer, t.Elem),
			Help:    "loop on atomic_cmpxchg over its bits",
		}
		// An integer operand selects an overload, and the pointer then draws a warning.
		if last := call.Args[len(call.Args)-1]; tree.StripConversions(last).Type().IsInteger() || isAtomicOf20(call.Name) {
			c.driver.doubt(f.Message)
			c.tolerate(e.Range, f)
		} else {
			c.report(e.Range, f)
		}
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
