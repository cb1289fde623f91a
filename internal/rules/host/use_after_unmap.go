package host

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/sym"
)

var useAfterUnmap = &model.Rule{
	Doc: rule.Doc{
		ID:      "use-after-unmap",
		Level:   finding.Error,
		Summary: "a mapped pointer is used after the unmap",
		What: "The host reads or writes through any alias of a mapping, or hands one to a transfer or to other code, after the unmap " +
			"was enqueued. Coarse-grained SVM counts. The program's own memory under a USE_HOST_PTR buffer is left alone.",
		Why:      "The driver may free or reuse the memory at any time. It often still holds the data, so the program passes its tests and fails on another driver.",
		Spec:     "API 5.5.3",
		Language: rule.C,
		Bad: `cl_int first(cl_command_queue queue, cl_mem sums, float *out) {
    cl_int err;
    float *view = clEnqueueMapBuffer(queue, sums, CL_TRUE, CL_MAP_READ, 0, sizeof(float), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    err = clEnqueueUnmapMemObject(queue, sums, view, 0, NULL, NULL);
    *out = view[0];
    return err;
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
	Access:  checkAccessAfterUnmap,
	Command: checkTransferAfterUnmap,
}

func checkAccessAfterUnmap(c *model.Context, access *model.Access) {
	m := unmapped(c, access.Block.Base)
	if m == nil || m.InPlace && (access.HandedOn || !isCoarseSVM(c, m.Object)) {
		return
	}
	reportUnmapped(c, m, fmt.Sprintf("%s is %s after it was unmapped", accessed(access), participle(access)))
}

func checkTransferAfterUnmap(c *model.Context, command *model.Command) {
	for _, use := range command.Host {
		if use.Block == nil {
			continue
		}
		if m := unmapped(c, use.Block); m != nil && !m.InPlace {
			reportUnmapped(c, m, fmt.Sprintf("%s is passed to %s after it was unmapped", spelled(use.Operand, "a mapped pointer"), command.Op.Display()))
		}
	}
}

func reportUnmapped(c *model.Context, m *model.MapState, message string) {
	c.Report(finding.Finding{
		Message: message,
		Created: m.Object.Created(),
		Notes:   append(story(c, m.Command.Op, "mapped here"), story(c, m.Unmapped, "unmapped here")...),
		Help:    "unmap after the last use, or map it again",
	}, c.Site().Span, m.Mapping)
}

// unmapped returns the mapping behind an address if that has ended and no other has taken its place.
func unmapped(c *model.Context, block *sym.Symbol) *model.MapState {
	ended := c.Unmapped(block)
	if ended == nil || slices.ContainsFunc(c.Mappings(), func(m model.MapState) bool { return m.Block == block }) {
		return nil
	}
	return ended
}
