package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/spell"
)

var mapAccess = &model.Rule{
	Doc: rule.Doc{
		ID:      "map-access",
		Level:   finding.Error,
		Summary: "the host touches memory in a way that its mapping does not allow",
		What: "The host writes through a mapping made with CL_MAP_READ alone, reads a CL_MAP_WRITE_INVALIDATE_REGION mapping before " +
			"writing it, or touches coarse-grained SVM that was never mapped. Reading the memory under a USE_HOST_PTR buffer that the " +
			"device has changed, with no map, is a warning, and so is writing it with no map between two kernels. Reading through CL_MAP_WRITE is legal.",
		Why:      "Where the mapping is a copy, as on a discrete GPU, the flags decide which way it is copied. The write is lost, or the read gets stale bytes.",
		Spec:     "API 5.2.3, 5.6.1",
		Language: rule.C,
		Bad: `cl_int reset(cl_command_queue queue, cl_mem counter) {
    cl_int err;
    int *view = clEnqueueMapBuffer(queue, counter, CL_TRUE, CL_MAP_READ, 0, sizeof(int), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *view = 0;
    return clEnqueueUnmapMemObject(queue, counter, view, 0, NULL, NULL);
}`,
		Good: `cl_int reset(cl_command_queue queue, cl_mem counter) {
    cl_int err;
    int *view = clEnqueueMapBuffer(queue, counter, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *view = 0;
    return clEnqueueUnmapMemObject(queue, counter, view, 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	Access:  checkMapAccess,
	Command: checkStaleDeviceCopy,
}

func checkMapAccess(c *model.Context, access *model.Access) {
	if access.HandedOn {
		return
	}
	var forbidding *model.Mapping
	mapped := false
	for _, m := range c.Mappings() {
		if m.Block != access.Block.Base {
			continue
		}
		if allows(m, access) {
			return
		}
		mapped = true
		if c.Covers(m.Mapping, access) {
			forbidding = m.Mapping
		}
	}
	if forbidding != nil {
		reportMapAccess(c, forbidding, access)
	} else if !mapped {
		checkUnmappedAccess(c, access)
	}
}

func allows(m model.MapState, access *model.Access) bool {
	if m.Unsure || !m.FlagsKnown {
		return true
	}
	if access.Write {
		return m.Flags != clapi.CL_MAP_READ
	}
	return m.Flags != clapi.CL_MAP_WRITE_INVALIDATE_REGION || m.Written
}

func reportMapAccess(c *model.Context, m *model.Mapping, access *model.Access) {
	f := finding.Finding{Created: m.Object.Created(), Notes: story(c, m.Command.Op, "mapped here")}
	given, wanted := "CL_MAP_READ", "CL_MAP_READ | CL_MAP_WRITE"
	f.Message = fmt.Sprintf("%s is written, but %s is mapped for reading only", accessed(access), m.Object.Name())
	if !access.Write {
		given = "CL_MAP_WRITE_INVALIDATE_REGION"
		f.Message = fmt.Sprintf("%s is read before it is written, but the map discards the content of %s", accessed(access), m.Object.Name())
	}
	f.Help = "map it with " + wanted
	given, wanted = spell.Constants(c.Files(), m.Command.Op, given), spell.Constants(c.Files(), m.Command.Op, wanted)
	if flags := m.Command.Op.Role(clapi.Flags); flags.Editable && flags.Text == given && wanted != "" {
		certain := m.Object.FlagsKnown && !m.Object.Has(clapi.CL_MEM_HOST_READ_ONLY) && !m.Object.Has(clapi.CL_MEM_HOST_WRITE_ONLY)
		f.Fixes = []finding.Fix{{Title: "Map with " + wanted, Certain: certain, Edits: []finding.Edit{{Span: flags.Span, Text: wanted}}}}
	}
	c.Report(f, m.Span())
}

func checkUnmappedAccess(c *model.Context, access *model.Access) {
	for _, o := range c.Hosted(access.Block.Base) {
		state := c.State(o)
		switch {
		case c.IsCoarseSVM(o) && c.Unmapped(o.Symbol) == nil && !state.Unsure:
			c.Report(finding.Finding{
				Message: fmt.Sprintf("%s is %s, but it is coarse-grained SVM and is not mapped", accessed(access), participle(access)),
				Created: o.Created(),
				Notes:   []finding.Step{c.CreatedNote(o)},
				Help:    "put the access between clEnqueueSVMMap and clEnqueueSVMUnmap",
			}, o.Created())
		case state.Changed != nil && !access.Write && pendingUser(c, o) == nil && c.Touches(access, o.HostRange()):
			c.Report(finding.Finding{
				Severity: finding.Warning,
				Message:  fmt.Sprintf("%s is read with no map, but the device may hold a newer copy in %s", accessed(access), described(o)),
				Created:  o.Created(),
				Notes:    append([]finding.Step{model.Note(o.Created(), "created with CL_MEM_USE_HOST_PTR here")}, story(c, state.Changed, "written on the device here")...),
				Help:     "map the buffer for reading first",
			}, o.Created())
		}
	}
}

func checkStaleDeviceCopy(c *model.Context, command *model.Command) {
	for _, use := range command.Memory {
		o, wrote := use.Object, c.State(use.Object).HostWrote
		if use.Binding == nil || !use.ReadsFirst() || !wrote.IsValid() || c.Reported(pendingTransferID, wrote) {
			continue
		}
		c.Report(finding.Finding{
			Span:     wrote,
			Severity: finding.Warning,
			Message:  fmt.Sprintf("%s is written with no map, but %s may read the device's older copy in %s", hostName(o), doer(command), described(o)),
			Created:  o.Created(),
			Notes:    append(story(c, o.Made, "created with CL_MEM_USE_HOST_PTR here"), story(c, command.Op, "launched again here")...),
			Help:     "map the buffer for writing first, and unmap it before the launch",
		}, o.Created())
	}
}
