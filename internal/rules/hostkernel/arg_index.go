package hostkernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
)

const argIndexID = "arg-index"

var argIndex = &model.Rule{
	Doc: rule.Doc{
		ID:       argIndexID,
		Level:    finding.Error,
		Summary:  "an argument's index is past the kernel's parameters",
		What:     "An argument is set at an index that the kernel does not have. Counters, loops and variadic helpers are followed.",
		Why:      "The call fails with CL_INVALID_ARG_INDEX. Usually the host and the kernel have drifted apart, and other arguments are wrong too.",
		Spec:     "API 5.9.2",
		Language: rule.C,
		Bad:      example(createScale, "    clSetKernelArg(kernel, 2, sizeof data, &data);\n"),
		Good:     example(createScale, setData),

		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	ComparesArguments: true,
	Bound:             checkFit(argIndexID),
	Finish:            excuseMixedPaths,
}

func indexMisfit(c *model.Context, a argument) finding.Finding {
	f := finding.Finding{
		Message: fmt.Sprintf("argument %s is set, but kernel '%s' has %s",
			c.Facts().Resolve(a.Op.Value("arg_index")), a.Kernel.Name, plural(int64(len(a.Params)), "parameter")),
		Notes: []finding.Step{model.Note(a.Span, "'%s' is defined here", a.Kernel.Name)},
	}
	if state := c.State(a.kernel); state.ArgsKnown && len(state.Args) > 0 && state.Args[0] == nil {
		f.Help = "indices start at 0"
	}
	return f
}
