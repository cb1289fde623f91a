package process

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// StaticReleaseHelp is the advice of the rule's findings.
const StaticReleaseHelp = "empty the variable before main returns, or keep the object on the heap and never delete it"

var staticRelease = &model.Rule{
	Doc: rule.Doc{
		ID:      StaticRelease,
		Level:   finding.Note,
		Summary: "a handle is released by a static destructor",
		What: "A global or static variable still holds a handle when the program ends, and its destructor releases it. " +
			"That may be an object of the C++ bindings, a class of your own, or a container or smart pointer of either. " +
			"A variable that was emptied before, or an object that is never deleted, is left alone. " +
			"A run reports any release that is made while the process exits.",
		Why: "The driver has static destructors too, and nothing says whose run first. " +
			"Some drivers then crash or hang at exit, most often when the variable is in a shared library.",
		Spec:     "API appendix A, Global Constructors and Destructors",
		Language: rule.CPP,
		Bad: `#include <CL/opencl.hpp>
static cl::Context context;
int main() {
    context = cl::Context(CL_DEVICE_TYPE_DEFAULT);
}`,
		Good: `#include <CL/opencl.hpp>
static cl::Context context;
int main() {
    context = cl::Context(CL_DEVICE_TYPE_DEFAULT);
    context = cl::Context();
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	InSideRuns:         true,
	Call:               checkStaticRelease,
}

func checkStaticRelease(c *model.Context, op *model.Op) {
	variable := op.Site.Destroys
	if variable == nil || op.Func.Ownership != clapi.Releases {
		return
	}
	// The release of a root device does nothing.
	o := op.Operands[0].Object
	if o == nil || o.Symbol.Kind != sym.Handle || o.Kind == model.Device {
		return
	}
	c.Report(finding.Finding{
		Span:    variable.Span,
		Message: fmt.Sprintf("the destructor of '%s' releases %s after main has ended, when the driver may be gone", variable.Display, wording.Article(o.Kind.String())),
		Notes:   []finding.Step{c.OpNote(op, "it is released here"), model.Note(o.Created(), "it is created here")},
		Help:    StaticReleaseHelp, Created: o.Created(),
	})
}
