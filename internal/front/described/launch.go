package described

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

func (e *expansion) launch() {
	l := e.Launch
	kernel := e.kernel(l.Kernel)
	global, dimensions := e.sizes(l.Global)
	local, _ := e.sizes(l.Local)
	if l.Dimensions != 0 {
		dimensions = e.scalar(e.arg(l.Dimensions))
	} else if l.FixedDimensions != 0 {
		dimensions = e.number(int64(l.FixedDimensions))
	}
	queue := e.unknown()
	e.call(e.Name, "clEnqueueNDRangeKernel", queue, kernel, dimensions, e.null(), global, local, e.number(0), e.null(), e.null())
}

// sizes returns the array of sizes that some arguments give, and its length.
func (e *expansion) sizes(positions []framework.Position) (array, length ir.Arg) {
	if len(positions) == 0 {
		return e.unknown(), e.unknown()
	}
	first := e.arg(positions[0])
	array = e.passed(first)
	switch t := first.Type; {
	case t.Kind == ir.Int:
		var numbers []ir.Operand
		for _, p := range positions {
			numbers = append(numbers, e.scalar(e.arg(p)).Value)
		}
		array.Value, length = e.temporary(e.size, numbers...), e.number(int64(len(numbers)))
	case t.Library && strings.HasSuffix(t.Name, "NDRange") && len(t.Fields) == 2:
		// The C++ bindings keep three sizes, and then how many of them count.
		length = ir.Arg{Value: e.load(e.offset(array.Value, t.Fields[1].Offset), t.Fields[1].Type), Type: e.size}
	case pointee(t) != nil && pointee(t).Kind == ir.Int && pointee(t).Size == e.size.Size:
		if array, length = e.scalar(first), e.unknown(); first.isSlice() {
			length.Value = e.at.Call.Args[first.At+1].Value
		}
	default:
		return e.unknown(), e.unknown()
	}
	array.Type = e.pointerTo(e.size)
	return array, length
}
