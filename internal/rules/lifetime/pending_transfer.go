package lifetime

import (
	"fmt"
	"iter"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/spell"
	"github.com/cllint/cllint/internal/rules/wording"
)

const pendingTransferID = "pending-transfer"

var pendingTransfer = &model.Rule{
	Doc: rule.Doc{
		ID:      pendingTransferID,
		Level:   finding.Error,
		Summary: "the host touches the memory of a non-blocking command that nothing has waited for",
		What: "The host reads the destination of a non-blocking read or map, changes the source of a non-blocking write, or frees " +
			"either or lets it go out of scope, before a wait. The memory under a USE_HOST_PTR buffer that a command uses counts too, " +
			"and so does what another OpenCL call reads or writes through its pointers, such as a launch's size or a kernel's argument. " +
			"On an in-order queue, clFinish, a blocking call and a wait for a later " +
			"event all count. clFlush, markers and barriers do not. Reading the source of a write is legal, and filling it while a user event holds the write back is left alone. " +
			"It is a warning if other paths do wait.",
		Why:      "The command may run at any time until then. CPU drivers often finish it at once, so the stale data shows only on a GPU.",
		Spec:     "API 5.2.1, 5.16",
		Language: rule.C,
		Bad: `cl_int set_gain(cl_command_queue queue, cl_mem settings, float gain) {
    float block[2] = {gain, 1 / gain};
    return clEnqueueWriteBuffer(queue, settings, CL_FALSE, 0, sizeof block, block, 0, NULL, NULL);
}`,
		Good: `cl_int set_gain(cl_command_queue queue, cl_mem settings, float gain) {
    float block[2] = {gain, 1 / gain};
    return clEnqueueWriteBuffer(queue, settings, CL_TRUE, 0, sizeof block, block, 0, NULL, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Access:             checkEarlyAccess,
	Command:            checkSharedHostMemory,
	Wait:               noteAwaited,
	Dies:               checkEarlyDeath,
	Released:           checkEarlySVMFree,
}

func checkEarlyAccess(c *model.Context, access *model.Access) {
	if access.HandedOn {
		return // the callee may be the one that waits
	}
	for command, use := range transfersOf(c, access.Block.Base) {
		// A user event can hold a command back until the host has filled its memory.
		conflicts := access.Write && !isHeldBack(c, command) || !access.Write && use.Write
		if conflicts && reaches(c, access, use) {
			reportPending(c, command, "%s is %s while %s", accessed(access), participle(access), stillBusy(command, use))
		}
	}
	checkMemoryUnderObjects(c, access)
	for _, m := range c.Mappings() {
		if c.Covers(m.Mapping, access) && c.IsPending(m.Command) && !m.Unsure && needsMap(c, m.Object) {
			reportPending(c, m.Command, "%s is %s before the non-blocking map of %s is known to be complete", accessed(access), participle(access), m.Object.Name())
		}
	}
}

// transfersOf yields the unfinished commands that read or write a block, and how they do.
func transfersOf(c *model.Context, block *sym.Symbol) iter.Seq2[*model.Command, model.HostUse] {
	return func(yield func(*model.Command, model.HostUse) bool) {
		for command := range c.Pending() {
			for _, use := range command.Host {
				if use.Block == block && block != nil && !yield(command, use) {
					return
				}
			}
		}
	}
}

func checkSharedHostMemory(c *model.Context, command *model.Command) {
	for _, use := range command.Host {
		for earlier, other := range transfersOf(c, use.Block) {
			if use.Write != other.Write && !command.Follows(earlier) && c.Overlap(touched(use), touched(other)) {
				reportPending(c, earlier, "%s is passed to %s while %s", spelled(use.Operand, "memory"), command.Op.Display(), stillBusy(earlier, other))
			}
		}
	}
}

func noteAwaited(c *model.Context, _ *model.Op, awaited []*model.Command) {
	if c.InRun() {
		return
	}
	for command := range c.Pending() {
		if len(command.Host) > 0 && !command.Blocking && command.EndsWith(awaited...) {
			set(model.Remember[completed](c), command, true)
		}
	}
}

func checkEarlyDeath(c *model.Context, block value.Block) {
	for command, use := range transfersOf(c, block.Base) {
		reportPending(c, command, "%s %s while %s", wording.Named(block.Base.Name, "host memory"), dies(block), stillBusy(command, use))
	}
}

func checkEarlySVMFree(c *model.Context, _ *model.Op, o *model.Object) {
	if o.Kind != model.SVM {
		return
	}
	if command := pendingUser(c, o); command != nil {
		reportPending(c, command, "%s is freed while %s may still use it; clSVMFree does not wait", o.Name(), doer(command))
	}
}

// completed holds the transfers that some path has waited for.
type completed = map[*model.Command]bool

// checkMemoryUnderObjects reports an access to USE_HOST_PTR memory or SVM that a command on the device conflicts with.
func checkMemoryUnderObjects(c *model.Context, access *model.Access) {
	for _, o := range c.Hosted(access.Block.Base) {
		if o.Has(clapi.CL_MEM_SVM_ATOMICS) || c.IsCoarseSVM(o) || !c.Touches(access, o.HostRange()) {
			continue
		}
		for command := range c.Pending() {
			for _, use := range command.Memory {
				if use.Object == o && (use.Writes || use.Reads && access.Write) && takesAll(command, use) {
					reportPending(c, command, "%s is %s while %s may still be using it", accessed(access), participle(access), doer(command))
				}
			}
		}
	}
}

// reaches reports whether an access meets, now or in the last round of its loop, the bytes of a transfer.
func reaches(c *model.Context, access *model.Access, use model.HostUse) bool {
	last := model.Range{Offset: sym.Sub(access.End, access.Size), Size: access.Size}
	return c.Touches(access, touched(use)) || !last.Offset.Equal(access.Offset) && c.Overlap(last, touched(use))
}

// touched returns bytes that a transfer certainly touches.
func touched(use model.HostUse) model.Range {
	if use.Gaps {
		return model.Range{Offset: use.Offset, Size: sym.Const(1)}
	}
	return use.Range()
}

func stillBusy(command *model.Command, use model.HostUse) string {
	if use.Write {
		return fmt.Sprintf("the non-blocking %s may still be filling it", command.Op.Display())
	}
	return fmt.Sprintf("the non-blocking %s may still be reading it", command.Op.Display())
}

func reportPending(c *model.Context, command *model.Command, format string, args ...any) {
	f := finding.Finding{
		Message: fmt.Sprintf(format, args...),
		Notes:   story(c, command.Op, "enqueued here, and nothing has waited for it"),
		Help:    "wait for its event or finish the queue first",
	}
	// The path without the wait may be one that no input takes, such as none of the modes being chosen.
	if (*model.Remember[completed](c))[command] {
		f.Message = "on some paths " + f.Message
		f.Assumptions = evidence.Assume(evidence.Condition, command.Op.Span(), "a path that does not wait for this command is taken")
	}
	if len(command.Memory) > 0 {
		f.Created = command.Memory[0].Object.Created()
	}
	if blocking := command.Op.Role(clapi.Blocking); blocking != nil {
		f.Help = "make the call blocking, or " + f.Help
		if text := spell.Constants(c.Files(), command.Op, "CL_TRUE"); blocking.Editable && text != "" && blocking.Text == spell.Constants(c.Files(), command.Op, "CL_FALSE") {
			f.Fixes = []finding.Fix{{Title: "Make the call blocking", Edits: []finding.Edit{{Span: blocking.Span, Text: text}}}}
		}
	}
	c.Report(f, command.Op.Span(), c.Site().Span)
}
