package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var useAfterUnmap = &model.Rule{
	Doc: rule.Doc{
		ID:      "use-after-unmap",
		Level:   finding.Error,
		Summary: "a mapped pointer is used after the unmap",
		What: "The host reads or writes through any alias of a mapping, or hands one to other code, after the unmap was enqueued. " +
			"So does an OpenCL call through any of its pointers: a transfer's data, a kernel's argument, a list, a size or an output. " +
			"Coarse-grained SVM counts. For a USE_HOST_PTR buffer, the program's own pointer is left alone, and the one that the map returned gives a warning.",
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
	if m == nil {
		return
	}
	level := finding.Error
	switch {
	case !m.InPlace:
	case access.HandedOn:
		return
	case isReturnedPointer(c, m, access):
		level = finding.Warning // the memory stays, but the device owns its content again
	case !c.IsCoarseSVM(m.Object):
		return
	}
	reportUnmapped(c, m, level, fmt.Sprintf("%s is %s after it was unmapped", accessed(access), participle(access)))
}

// isReturnedPointer reports whether an access goes through the variable that the unmap of a USE_HOST_PTR
// buffer was given, and that holds what the map returned and not the program's own pointer.
func isReturnedPointer(c *model.Context, m *model.MapState, access *model.Access) bool {
	pointer, returned := m.Unmapped.Role(clapi.Mapped), m.Command.Op.Returned
	if returned == nil || pointer == nil || pointer.Origin != returned || m.Unmapped.Site.Function != c.Site().Function {
		return false
	}
	own := access.Name == m.Block.Name || access.Name == m.Object.Root().Made.Arg("host_ptr").Text
	return access.Name == pointer.Text && !own
}

func checkTransferAfterUnmap(c *model.Context, command *model.Command) {
	for _, use := range command.Host {
		if use.Block == nil {
			continue
		}
		if m := unmapped(c, use.Block); m != nil && !m.InPlace {
			reportUnmapped(c, m, finding.Error, fmt.Sprintf("%s is passed to %s after it was unmapped", spelled(use.Operand, "a mapped pointer"), command.Op.Display()))
		}
	}
}

func reportUnmapped(c *model.Context, m *model.MapState, level finding.Severity, message string) {
	c.Report(finding.Finding{
		Severity: level,
		Message:  message,
		Created:  m.Object.Created(),
		Notes:    append(story(c, m.Command.Op, "mapped here"), story(c, m.Unmapped, "unmapped here")...),
		Help:     "unmap after the last use, or map it again",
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
