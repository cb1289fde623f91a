package hostkernel

import (
	"cmp"
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/device"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// usualGroup is the size of work-group that few GPUs refuse, although the specification promises only 1.
const usualGroup = 256

func checkLaunchFits(c *model.Context, profile device.Profile, l *model.Launch) {
	options := ""
	if l.Object.Build != nil {
		options = l.Object.Build.Program.Options
	}
	group, kernel := launchExcess(profile, &l.Launch, options)
	if uneven := unfit(profile, func(d *device.Limits) string { return unevenGroups(c, l, d) }); uneven != "" && (group.Message == "" || group.Severity == finding.Note) {
		group = finding.Finding{Message: uneven}
	}
	switch {
	case group.Message != "" && group.Severity != finding.Note:
		c.Reject(l.Op, group)
	case kernel.Message != "":
		c.Reject(l.Op, aboutKernel(c, l.Object, kernel))
	case group.Message != "":
		c.ReportAt(l.Op.Site, group)
	}
}

// CheckFit holds a launch that no host makes against a profile, which may be nil.
func CheckFit(profile device.Profile, l *launch.Launch) []finding.Finding {
	f, kernel := launchExcess(profile, l, "")
	if kernel.Message != "" && (f.Message == "" || f.Severity == finding.Note) {
		f = kernel
	}
	if f.Message == "" {
		return nil
	}
	f.Rule, f.Severity = deviceLimit.Doc.ID, cmp.Or(f.Severity, deviceLimit.Doc.Level)
	f.Span, f.Function = cmp.Or(l.Span, l.Kernel.Span), l.Kernel.Name
	return []finding.Finding{f}
}

// launchExcess returns what is wrong with a launch's work-group, and with its kernel. A finding has no message if nothing is.
func launchExcess(profile device.Profile, l *launch.Launch, options string) (group, kernel finding.Finding) {
	group.Message = unfit(profile, func(d *device.Limits) string { return groupExcess(l, d) })
	if group.Message != "" && profile[0].Least && !l.Facts.Holds(sym.Greater(groupItems(l), sym.Const(usualGroup))) {
		group.Severity = finding.Note
	}
	kernel.Message = unfit(profile, func(d *device.Limits) string { return kernelExcess(l, options, d, &kernel) })
	return group, kernel
}

// groupOf returns the sizes of a launch's work-group, or those that its kernel requires.
func groupOf(l *launch.Launch) []sym.Expr {
	if l.Local != nil || l.Kernel == nil || l.Kernel.Uncertain || l.Kernel.RequiredGroup[0] == 0 {
		return l.Local
	}
	required := l.Kernel.RequiredGroup
	return []sym.Expr{sym.Const(required[0]), sym.Const(required[1]), sym.Const(required[2])}
}

func groupItems(l *launch.Launch) sym.Expr {
	items := sym.Const(1)
	for _, size := range groupOf(l) {
		items = sym.Mul(items, size)
	}
	return items
}

func groupExcess(l *launch.Launch, d *device.Limits) string {
	message := ""
	for i, size := range groupOf(l) {
		if i < len(d.ItemSizes) {
			message = cmp.Or(message, exceeds(l.Facts, d, size, d.ItemSizes[i], "dimension %d of the work-group has %s work-items", i))
		}
	}
	return cmp.Or(exceeds(l.Facts, d, groupItems(l), d.GroupSize, "the work-group has %s work-items"), message)
}

// kernelExcess adds to f the note and the level that go with its message.
func kernelExcess(l *launch.Launch, options string, d *device.Limits, f *finding.Finding) string {
	k := l.Kernel
	if k == nil || k.Uncertain || k.Needs == nil {
		return ""
	}
	if use, ok := missingExtension(l, d); ok {
		if f.Notes == nil {
			f.Notes = []finding.Step{model.Note(use.Span, "%s is used here", use.What)}
		}
		if mayBuildAnyway(options, use) {
			f.Assumptions = evidence.Assume(evidence.Version, use.Span, "the kernel is built as OpenCL C 3.0; as 2.0, some drivers give %s without listing it", use.Extension)
		}
		return fmt.Sprintf("kernel '%s' uses %s, but %s %s", k.Name, use.What, lacks(d), use.Extension)
	}
	local, constants, message := sym.Const(k.Needs().LocalBytes), int64(0), ""
	for i, arg := range l.Args {
		switch class := k.Params[i].Class; {
		case class == launch.LocalPointer && arg.Kind == launch.LocalBytes && arg.Size.Known():
			local = sym.Add(local, arg.Size)
		case class == launch.ConstantPointer:
			constants++
			if arg.Kind == launch.Buffer {
				message = cmp.Or(message, exceeds(l.Facts, d, arg.Size, d.ConstantBuffer, "the __constant buffer '%s' has %s bytes", k.Params[i].Name))
			}
		}
	}
	return cmp.Or(message,
		exceeds(l.Facts, d, local, d.LocalMemory, "kernel '%s' needs %s bytes of local memory", k.Name),
		exceeds(l.Facts, d, sym.Const(constants), d.ConstantArgs, "kernel '%s' has %s __constant parameters", k.Name))
}
