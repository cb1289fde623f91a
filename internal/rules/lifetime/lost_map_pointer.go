package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/stranded"
	"github.com/cllint/cllint/internal/rules/wording"
)

const lostMapPointerID = stranded.RuleID

var lostMapPointer = &model.Rule{
	Doc: rule.Doc{
		ID:      lostMapPointerID,
		Level:   finding.Error,
		Summary: "the address of a mapping is lost while it is still mapped",
		What: "The pointer that a map call returns is discarded, overwritten, or kept only in a by-value parameter, a struct " +
			"copy or a value receiver. A USE_HOST_PTR buffer is left alone: it maps onto the program's own memory. Where the buffer's flags are not known, it is at most a warning.",
		Why:      "That address is the only way to the data, and the only way to unmap it. Whatever pointer the program uses instead is not the mapping.",
		Spec:     "API 5.2.3",
		Language: rule.C,
		Bad: `cl_int view(cl_command_queue queue, cl_mem samples, size_t bytes, float *data) {
    cl_int err;
    data = clEnqueueMapBuffer(queue, samples, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &err);
    return err;
}`,
		Good: `cl_int view(cl_command_queue queue, cl_mem samples, size_t bytes, float **data) {
    cl_int err;
    *data = clEnqueueMapBuffer(queue, samples, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &err);
    return err;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Lost:               checkLostPointer,
}

func checkLostPointer(c *model.Context, loss model.Loss) {
	m, ok := lostMapping(c, loss)
	if !ok || !isLostPointer(m, loss) {
		return
	}
	o := m.Object
	mayKnowAddress := !loss.ByValue && (!o.FlagsKnown || o.Has(clapi.CL_MEM_USE_HOST_PTR))
	if mayKnowAddress && loss.Cause == model.Discarded {
		return
	}
	f := finding.Finding{Created: o.Created(), Help: "keep the returned pointer, use the data through it, and pass it to the unmap"}
	if mayKnowAddress {
		f.Assumptions = evidence.Assume(evidence.Caller, m.Span(), "the program does not reach %s through a host pointer of its own", o.Name())
	}
	switch holder := wording.Named(loss.Holder, "a variable"); {
	case loss.Cause == model.Discarded:
		f.Message = fmt.Sprintf("the address at which %s is mapped is discarded", o.Name())
	case loss.Cause == model.Overwritten:
		f.Message = fmt.Sprintf("the address at which %s is mapped is lost when %s is overwritten", o.Name(), holder)
		f.Notes = []finding.Step{model.Note(c.Site().Span, "overwritten here, while still mapped")}
		f.Help = "unmap it first"
	case loss.ByValue:
		f.Message = fmt.Sprintf("the address at which %s is mapped is stored only in %s, a copy that the caller never sees", o.Name(), holder)
		f.Help = "take a pointer to the caller's variable, or return the address"
		stranded.Blame(c, m, loss)
	default:
		f.Message = fmt.Sprintf("the address at which %s is mapped is stored only in %s, which dies unused", o.Name(), holder)
	}
	c.ReportAt(m.Command.Op.Site, f, m.Span())
}

func lostMapping(c *model.Context, loss model.Loss) (model.MapState, bool) {
	for _, m := range c.Mappings() {
		if m.Block == loss.Symbol {
			return m, true
		}
	}
	return model.MapState{}, false
}

// isLostPointer tells a pointer that went astray from one that served its purpose and only lacks an unmap.
func isLostPointer(m model.MapState, loss model.Loss) bool {
	structCopy := loss.InMember && !m.Read && !m.Written && !loss.Ending
	return loss.Cause == model.Discarded || loss.Cause == model.Overwritten || loss.ByValue || structCopy
}

// pointerWasLost reports whether a mapping is outstanding because of a lost-map-pointer finding.
func pointerWasLost(c *model.Context, m model.MapState) bool {
	return m.Lost && c.Reported(lostMapPointerID, m.Span())
}
