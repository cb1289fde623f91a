package lifetime

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

const mappedInUseID = "mapped-in-use"

var mappedInUse = &model.Rule{
	Doc: rule.Doc{
		ID:      mappedInUseID,
		Level:   finding.Error,
		Summary: "a command uses an object that is still mapped",
		What: "A kernel, copy, fill or transfer writes an object that is mapped, or reads one that is mapped for writing; or two " +
			"mappings for writing overlap. A mapped part counts for the whole object, its parent and its sub-buffers. Reading an object " +
			"that is mapped for reading is legal, and so is using a mapping as the host side of a transfer. " +
			"It is a warning where the kernel's text is not known.",
		Why:      "While it is mapped, the data may live on the host. The command works on a stale copy, or the unmap overwrites its result.",
		Spec:     "API 5.5.4",
		Language: rule.C,
		Bad: `cl_int seed(cl_command_queue queue, cl_mem state, cl_mem backup) {
    cl_int err;
    int *view = clEnqueueMapBuffer(queue, state, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *view = 42;
    err = clEnqueueCopyBuffer(queue, state, backup, 0, 0, sizeof(int), 0, NULL, NULL);
    return err | clEnqueueUnmapMemObject(queue, state, view, 0, NULL, NULL);
}`,
		Good: `cl_int seed(cl_command_queue queue, cl_mem state, cl_mem backup) {
    cl_int err;
    int *view = clEnqueueMapBuffer(queue, state, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, &err);
    if (err != CL_SUCCESS) return err;
    *view = 42;
    err = clEnqueueUnmapMemObject(queue, state, view, 0, NULL, NULL);
    return err | clEnqueueCopyBuffer(queue, state, backup, 0, 0, sizeof(int), 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Command:            checkMappedObjects,
	Mapped:             checkOverlappingMaps,
}

func checkMappedObjects(c *model.Context, command *model.Command) {
	// What counts is when the command starts, and a user event can put that after the unmap.
	if isHeldBack(c, command) {
		return
	}
	for _, use := range command.Memory {
		for _, m := range c.Mappings() {
			related := m.Object == use.Object || m.Object.Parent == use.Object || use.Object.Parent == m.Object
			if related && binds(c, m) {
				checkMappedUse(c, command, use, m)
			}
		}
	}
}

func checkOverlappingMaps(c *model.Context, next *model.Mapping) {
	for _, m := range c.Mappings() {
		if m.Object != next.Object || !binds(c, m) || !m.Has(clapi.MapsToWrite) || !next.Has(clapi.MapsToWrite) || m.Span() == next.Span() {
			continue
		}
		if c.Overlap(m.Range(), next.Range()) {
			reportMapped(c, m, finding.Finding{Message: fmt.Sprintf("%s is mapped for writing twice, over the same bytes", m.Object.Name())})
		}
	}
}

// binds reports whether a mapping is certain to keep commands off its object, and nothing else is to blame.
func binds(c *model.Context, m model.MapState) bool {
	return !m.Unsure && needsMap(c, m.Object) && !pointerWasLost(c, m)
}

func checkMappedUse(c *model.Context, command *model.Command, use model.MemoryUse, m model.MapState) {
	var f finding.Finding
	state := "it is still mapped"
	if m.Object != use.Object {
		state = m.Object.Name() + " is still mapped"
	}
	switch l := command.Launch; {
	case use.Writes:
		f.Message = fmt.Sprintf("%s writes %s while %s", doer(command), use.Object.Name(), state)
		f.Notes = []finding.Step{model.Note(use.Kernel.Write, "written here")}
	case !m.Has(clapi.MapsToWrite):
		return
	case use.Reads:
		f.Message = fmt.Sprintf("%s reads %s while %s for writing", doer(command), use.Object.Name(), state)
		f.Notes = []finding.Step{model.Note(use.Kernel.Read, "read here")}
	case l != nil && (l.Kernel == nil || use.Kernel.MayRead || use.MayWrite):
		f.Message = fmt.Sprintf("%s is launched with %s while %s for writing", doer(command), use.Object.Name(), state)
		f.Assumptions = evidence.Assume(evidence.Intent, use.Binding.Op.Span(), "the kernel uses %s, which it is given", use.Object.Name())
	default:
		return
	}
	if command.Launch != nil {
		f.Assumptions = f.Assumptions.With(command.Launch.Assumed)
	}
	reportMapped(c, m, f)
}

func reportMapped(c *model.Context, m model.MapState, f finding.Finding) {
	f.Created, f.Help = m.Object.Created(), "unmap it first"
	f.Notes = append(story(c, m.Command.Op, "mapped here"), f.Notes...)
	c.Report(f, m.Span(), c.Site().Span)
}
