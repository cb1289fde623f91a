package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

var missingUnmap = &model.Rule{
	Doc: rule.Doc{
		ID:      "missing-unmap",
		Level:   finding.Warning,
		Summary: "a mapping is never unmapped",
		What: "An object is released, or mapped again and again, with mappings outstanding, or the last pointer to a mapping " +
			"goes out of scope after it was used. A staging buffer that stays mapped until just before its release is normal.",
		Why:      "What the host wrote need not reach the device before the unmap, and each mapping can hold a copy of the data.",
		Spec:     "API 5.5.3",
		Language: rule.C,
		Bad: `cl_int first(cl_command_queue queue, cl_mem sums, float *out) {
    cl_int err;
    float *view = clEnqueueMapBuffer(queue, sums, CL_TRUE, CL_MAP_READ, 0, sizeof(float), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *out = view[0];
    return CL_SUCCESS;
}`,
		Good: `cl_int first(cl_command_queue queue, cl_mem sums, float *out) {
    cl_int err;
    float *view = clEnqueueMapBuffer(queue, sums, CL_TRUE, CL_MAP_READ, 0, sizeof(float), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *out = view[0];
    return clEnqueueUnmapMemObject(queue, sums, view, 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Released:           checkReleasedWhileMapped,
	Mapped:             checkRepeatedMap,
	Lost:               checkAbandonedMapping,
	Finish:             reportMissingUnmaps,
}

func checkReleasedWhileMapped(c *model.Context, op *model.Op, o *model.Object) {
	for _, m := range c.Mappings() {
		if m.Object == o && o.Kind != model.SVM {
			noteMissingUnmap(c, m, op.Site, fmt.Sprintf("%s is released while it is still mapped", o.Name()), story(c, m.Command.Op, "mapped here"))
		}
	}
}

func checkRepeatedMap(c *model.Context, next *model.Mapping) {
	for _, m := range c.Mappings() {
		if m.Object == next.Object && sameCall(m.Command.Op.Site, c.Site()) && m.Offset.Equal(next.Offset) {
			noteMissingUnmap(c, m, c.Site(), fmt.Sprintf("%s is mapped again and again, with no unmap in between", m.Object.Name()), nil)
		}
	}
}

func checkAbandonedMapping(c *model.Context, loss model.Loss) {
	if m, ok := lostMapping(c, loss); ok && !loss.Ending && !isLostPointer(m, loss) {
		lost := []finding.Step{model.Note(c.Site().Span, "the last pointer to the mapping dies here")}
		noteMissingUnmap(c, m, m.Command.Op.Site, fmt.Sprintf("%s is mapped here and never unmapped", m.Object.Name()), lost)
	}
}

func reportMissingUnmaps(c *model.Context) {
	for _, missing := range *model.Remember[[]missedUnmap](c) {
		if !c.Reported(mappedInUseID, missing.mapped) && !c.Reported(lostMapPointerID, missing.mapped) {
			c.ReportAt(missing.at, missing.finding, missing.mapped)
		}
	}
}

// A missedUnmap is held back to the end, since a later finding may say what harm it does.
type missedUnmap struct {
	mapped  source.Span
	at      *model.Site
	finding finding.Finding
}

func noteMissingUnmap(c *model.Context, m model.MapState, at *model.Site, message string, notes []finding.Step) {
	missed := model.Remember[[]missedUnmap](c)
	if m.Unsure || slices.ContainsFunc(*missed, func(u missedUnmap) bool { return u.mapped == m.Span() }) {
		return
	}
	f := finding.Finding{Message: message, Notes: notes, Created: m.Object.Created(), Help: "unmap it after the last use"}
	*missed = append(*missed, missedUnmap{mapped: m.Span(), at: at, finding: f})
}
