package instrument

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// imageLimits holds, for each type of image, the lanes of a coordinate with the queries that bound them.
var imageLimits = map[string][][2]string{
	"image1d_t":        {{"", "width"}},
	"image1d_buffer_t": {{"", "width"}},
	"image1d_array_t":  {{".x", "width"}, {".y", "array_size"}},
	"image2d_t":        {{".x", "width"}, {".y", "height"}},
	"image2d_array_t":  {{".x", "width"}, {".y", "height"}, {".z", "array_size"}},
	"image3d_t":        {{".x", "width"}, {".y", "height"}, {".z", "depth"}},
}

// imageAccess checks a read or write of an image. With a sampler, a coordinate outside the image has a meaning.
func (r *rewriter) imageAccess(e *tree.BuiltinCall, args []string) string {
	image, isVariable := e.Args[0].(*tree.Ref)
	if !isVariable {
		return invocation(e.Name, args)
	}
	mode, plainArgs := reads, 2
	if e.Family == tree.ImageWrite {
		mode, plainArgs = writes, 3
	}
	id, site := r.id(image.Var), r.addSite(AccessPoint{Expr: e, Writes: mode == writes})
	var steps []string
	if id < r.shared {
		steps = append(steps, fmt.Sprintf("cllint->objects[%d].flags & %d ? %s : (void)0", id, mode, report(site, Forbidden, id, "0")))
	}
	limits := imageLimits[image.T.Name]
	if limits == nil || len(args) != plainArgs || r.options.Checks&BoundsCheck == 0 {
		return strings.Join(append(steps, invocation(e.Name, args)), ", ")
	}
	at := r.temporary(tree.VectorOf(tree.IntType, [...]int64{1, 2, 4}[len(limits)-1]))
	steps, args[1] = append(steps, at+" = "+args[1]), at
	if mode == writes { // the effects of the value are kept if the write is skipped
		value := r.temporary(e.Args[2].Type())
		steps, args[2] = append(steps, value+" = "+args[2]), value
	}
	var tests []string
	for _, limit := range limits {
		tests = append(tests, fmt.Sprintf("(uint)%s%s < get_image_%s(%s)", at, limit[0], limit[1], args[0]))
	}
	return fmt.Sprintf("%s, %s ? %s : (%s, (%s)0)", strings.Join(steps, ", "), strings.Join(tests, " && "),
		invocation(e.Name, args), report(site, Outside, id, "0"), r.printer.Declare(e.T, ""))
}
