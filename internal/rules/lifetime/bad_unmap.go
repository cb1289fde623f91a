package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var badUnmap = &model.Rule{
	Doc: rule.Doc{
		ID:      "bad-unmap",
		Level:   finding.Error,
		Summary: "an unmap gets a pointer that is not a mapping of that object",
		What: "The pointer was moved since the map, belongs to another object's mapping, was unmapped before, or never came from a map. " +
			"For a USE_HOST_PTR buffer, the program's own pointer plus the mapped offset is the mapping.",
		Why:      "The call fails with CL_INVALID_VALUE, and the real mapping stays, with the host's writes still in it.",
		Spec:     "API 5.5.3",
		Language: rule.C,
		Bad: `cl_int origin(cl_command_queue queue, cl_mem point) {
    cl_int err;
    float *xy = clEnqueueMapBuffer(queue, point, CL_TRUE, CL_MAP_WRITE, 0, 2 * sizeof(float), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *xy++ = 0;
    *xy++ = 0;
    return clEnqueueUnmapMemObject(queue, point, xy, 0, NULL, NULL);
}`,
		Good: `cl_int origin(cl_command_queue queue, cl_mem point) {
    cl_int err;
    float *xy = clEnqueueMapBuffer(queue, point, CL_TRUE, CL_MAP_WRITE, 0, 2 * sizeof(float), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    xy[0] = 0;
    xy[1] = 0;
    return clEnqueueUnmapMemObject(queue, point, xy, 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Call:               checkUnmap,
}

func checkUnmap(c *model.Context, op *model.Op) {
	if op.Name == "clEnqueueSVMUnmap" {
		checkSVMUnmap(c, op)
		return
	}
	pointer, o := op.Role(clapi.Mapped), op.Object("memobj")
	if pointer == nil || o == nil || op.Faulty {
		return
	}
	lost := func(m model.MapState) bool { return m.Object == o && pointerWasLost(c, m) }
	if slices.ContainsFunc(c.Mappings(), lost) {
		return
	}
	if f := whyNotMapped(c, op, pointer, o); f.Message != "" {
		f.Created = o.Created()
		c.Report(f)
	}
}

func checkSVMUnmap(c *model.Context, op *model.Op) {
	o := op.Object("svm_ptr")
	if o == nil || !c.IsCoarseSVM(o) || c.State(o).Unsure {
		return
	}
	if ended := unmapped(c, o.Symbol); ended != nil {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("%s is unmapped a second time", o.Name()),
			Created: o.Created(),
			Notes:   story(c, ended.Unmapped, "first unmapped here"),
		})
	}
}

// whyNotMapped returns a finding with no message if the unmap may be right.
func whyNotMapped(c *model.Context, op *model.Op, pointer *model.Operand, o *model.Object) (f finding.Finding) {
	name := spelled(pointer, "the pointer")
	if m := c.Ends(op); m != nil {
		if m.Object != o && m.Object.Made != nil && o.Made != nil {
			f.Message = fmt.Sprintf("%s is unmapped from %s, but it maps %s", name, o.Name(), m.Object.Name())
			f.Notes = story(c, m.Command.Op, "mapped here")
		}
		return f
	}
	block, offset, isAddress := c.Block(pointer.Expr)
	for _, m := range c.Mappings() {
		if m.Object == o || isAddress && m.Block == block.Base {
			f.Notes = append(f.Notes, story(c, m.Command.Op, "mapped here")...)
		}
		if isAddress && m.Block == block.Base {
			if moved := sym.Sub(offset, m.Start); moved.Known() && c.Facts().PositiveInputs().Holds(sym.NotEq(moved, sym.Const(0))) {
				f.Message = fmt.Sprintf("%s is %s bytes away from the address that the map returned", name, moved)
				f.Help = "keep the returned address for the unmap, and move a copy"
			}
			return f
		}
	}
	allSeen := o.FlagsKnown && !c.State(o).Escaped && !c.State(o).Unsure
	switch {
	case pointer.Is(0), model.IsUndefined(pointer.Expr):
		f.Message = fmt.Sprintf("%s is unmapped, but no map has set it", name)
	case !isAddress || block.Storage == value.External:
	case c.Unmapped(block.Base) != nil && (allSeen || block.Storage == value.Mapping):
		f.Message = fmt.Sprintf("%s is unmapped a second time", name)
		f.Notes = append(f.Notes, story(c, c.Unmapped(block.Base).Unmapped, "first unmapped here")...)
	case block.Storage != value.Mapping && allSeen:
		f.Message = fmt.Sprintf("%s is not an address that a map of %s returned", name, o.Name())
		f.Help = "pass the pointer that the map call returned"
	}
	return f
}
