package hostkernel

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

const kernelAccessID = "kernel-access"

var kernelAccess = &model.Rule{
	Doc: rule.Doc{
		ID:      kernelAccessID,
		Level:   finding.Error,
		Summary: "a kernel writes a read-only object, or reads a write-only one",
		What: "A launch writes a buffer or image that was created CL_MEM_READ_ONLY, or reads one that was created CL_MEM_WRITE_ONLY; " +
			"+= and atomic functions do both, and for an image the parameter's qualifier is enough. The flags bind kernels only: the host may read and write either kind. " +
			"One image as both the input and the output of a launch is a warning.",
		Why:      "The result is undefined. Most drivers let it pass, and one that relies on the flag loses the data.",
		Spec:     "API 5.2",
		Language: rule.C,
		Bad:      example(createScale, createData("CL_MEM_READ_ONLY")+setFactor+launchScale),
		Good:     example(createScale, createData("CL_MEM_READ_WRITE")+setFactor+launchScale),

		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Replay | rule.Watch,
	},
	Bound: checkImageQualifier,
	Launch: func(c *model.Context, l *model.Launch) {
		if l.Kernel == nil {
			return
		}
		checkImageTwice(c, l)
		for i, b := range c.State(l.Object).Args {
			if b != nil && parameter(l.Object, b) != nil {
				checkAccess(c, l, b, l.Uses()[i], evidence.Set{})
			}
		}
	},
	Finish: checkAccessApart,
}

func checkAccess(c *model.Context, l *model.Launch, b *model.Binding, use launch.Use, assumed evidence.Set) {
	switch {
	case b.Object == nil:
	case hasFlag(b.Object, clapi.CL_MEM_READ_ONLY) && use.Write.IsValid():
		reportAccess(c, l, b, use.Write, "writes", "CL_MEM_READ_ONLY", assumed)
	case hasFlag(b.Object, clapi.CL_MEM_WRITE_ONLY) && use.Read.IsValid():
		reportAccess(c, l, b, use.Read, "reads", "CL_MEM_WRITE_ONLY", assumed)
	}
}

// checkAccessApart checks the buffers that are bound in one function, for a launch in another.
func checkAccessApart(c *model.Context) {
	for _, group := range c.OpenDispatches() {
		d := group[0]
		if d.Launch == nil || d.Launch.Kernel == nil {
			continue
		}
		for i := range d.Launch.Kernel.Params {
			for _, b := range c.SetElsewhere(d, i) {
				if b.Object != nil && hasFlag(b.Object, clapi.CL_MEM_READ_ONLY|clapi.CL_MEM_WRITE_ONLY) && parameter(d.Object, b) != nil {
					assumed := evidence.Assume(evidence.SameObject, b.Op.Span(), "the launch has the argument that is set here")
					checkAccess(c, d.Launch, b, d.Launch.Uses()[i], assumed)
				}
			}
		}
	}
}

func hasFlag(o *model.Object, flag int64) bool { return o.Has(flag) || o.MadeWith(flag) }

func reportAccess(c *model.Context, l *model.Launch, b *model.Binding, at source.Span, verb, flag string, assumed evidence.Set) {
	o, p := b.Object, l.Kernel.Params[b.Index]
	name := o.Name()
	if o.Symbol.Name == "" && b.Name() != "" {
		name = valueName(b)
	}
	f := aboutKernel(c, l.Object, finding.Finding{
		Message: fmt.Sprintf("kernel '%s' %s %s, which was created %s", l.Kernel.Name, verb, name, flag),
		Notes: []finding.Step{
			model.Note(at, "the kernel %s it here, as '%s'", verb, p.Name),
			c.CreatedNote(o),
			model.Note(b.Op.Span(), "it becomes argument %d here", b.Index),
		},
		Assumptions: o.FlagsAssumed.With(b.Basis()).With(assumed),
		Help:        "create it CL_MEM_READ_WRITE; the flags say what kernels do, not the host",
	})
	c.Retract(qualifierCause{b.Op.Span()})
	c.Blame(qualifierCause{b.Op.Span()})
	f.Created, f.Witness = o.Created(), l.Module.Example(&l.Launch)
	if o.Made == nil {
		f.Created, f.Assumptions = o.Origins[0].Place, f.Assumptions.With(o.OriginBasis())
		f.Notes[1].Span = f.Created
		c.ReportAt(l.Op.Site, f, creationOf(o.Origins[0].Calls))
		return
	}
	if flags := o.Made.Arg("flags"); flags != nil && flags.Editable && strings.Contains(flags.Text, flag) {
		text := strings.Replace(flags.Text, flag, "CL_MEM_READ_WRITE", 1)
		f.Fixes = []finding.Fix{{Title: "Create it CL_MEM_READ_WRITE", Edits: []finding.Edit{{Span: flags.Span, Text: text}}}}
	}
	calls := []source.Span{o.Created()}
	if caller := o.Made.Site.Caller; caller != nil {
		calls = append(calls, caller.Span)
	}
	c.ReportAt(l.Op.Site, f, creationOf(calls))
}

// creationOf keeps a creating call and its caller. Where a helper creates all the buffers, the call of the helper tells them apart.
func creationOf(calls []source.Span) (creation [2]source.Span) {
	copy(creation[:], calls)
	return creation
}
