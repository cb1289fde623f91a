package hostkernel

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

var argUnset = &model.Rule{
	Doc: rule.Doc{
		ID:      "arg-unset",
		Level:   finding.Error,
		Summary: "a kernel is launched with a parameter that has no value",
		What: "Nothing has set one of the kernel's arguments when it is launched. Arguments may be set in any order, anywhere, and " +
			"are kept from launch to launch. The rule is silent once code that is not seen has had the kernel. " +
			"An argument that is copied from a variable with no value yet is a warning.",
		Why:      "The launch fails with CL_INVALID_KERNEL_ARGS. A __local pointer needs a call too, with its size and NULL.",
		Spec:     "API 5.9.2, 5.10",
		Language: rule.C,
		Bad:      example(createScale, setData+launchScale),
		Good:     example(createScale, setData+setFactor+launchScale),

		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	SkipsErrorHandling: true,
	Launch: func(c *model.Context, l *model.Launch) {
		checkAllSet(c, l)
		checkValuesSet(c, l)
	},
}

// checkValuesSet reports a value that was copied from a variable before that had one.
func checkValuesSet(c *model.Context, l *model.Launch) {
	if l.Kernel == nil {
		return
	}
	for _, b := range c.State(l.Object).Args {
		if b == nil || !b.Loaded || !model.IsUndefined(b.Value.Expr) {
			continue
		}
		if p := parameter(l.Object, b); p != nil && p.Class == launch.ByValue && p.Type.Kind != ir.Struct {
			c.ReportAt(b.Op.Site, finding.Finding{
				Severity: finding.Warning,
				Message:  fmt.Sprintf("%s has no value yet when it is copied to %s", valueName(b), slot(l.Object, b.Index, p)),
				Notes:    []finding.Step{model.Note(l.Op.Span(), "the kernel is launched here")},
				Help:     "the call copies the value at once; set the argument after the variable",
			})
		}
	}
}

func checkAllSet(c *model.Context, l *model.Launch) {
	if l.Kernel == nil || l.Kernel.Uncertain || c.Reported(argIndexID, l.Kernel.Span) {
		return
	}
	state := c.State(l.Object)
	if !state.ArgsKnown || state.Escaped {
		return
	}
	var f finding.Finding
	var unset []string
	for i, p := range l.Kernel.Params {
		if state.Arg(i) == nil {
			unset = append(unset, fmt.Sprintf("%d ('%s')", i, p.Name))
			f.Notes = append(f.Notes, model.Note(p.Span, "'%s' is declared here", p.Name))
		}
	}
	if len(unset) == 0 {
		return
	}
	switch len(unset) {
	case 1:
		f.Message = fmt.Sprintf("kernel '%s' is launched, but its argument %s was never set", l.Kernel.Name, unset[0])
	case len(l.Kernel.Params):
		f.Message = fmt.Sprintf("kernel '%s' is launched, but none of its %d arguments was set", l.Kernel.Name, len(unset))
		f.Notes, f.Help = []finding.Step{c.CreatedNote(l.Object)}, "each kernel object has arguments of its own"
	default:
		f.Message = fmt.Sprintf("kernel '%s' is launched, but its arguments %s were never set", l.Kernel.Name, strings.Join(unset, ", "))
	}
	c.Reject(l.Op, aboutKernel(c, l.Object, f), l.Op.Span(), [2]any{l.Object.Created(), f.Message})
}
