package golang

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// These are the parts of other rules that only a Go binding brings about. They are documented with those rules.
var (
	rejectedArgument = &model.Rule{Doc: rule.Doc{ID: "arg-type", Level: finding.Error}, Event: checkArgumentType}
	emptySlice       = &model.Rule{Doc: rule.Doc{ID: "buffer-range", Level: finding.Error}, Event: checkEmptySlice}
	earlyRelease     = &model.Rule{Doc: rule.Doc{ID: "uninit-handle", Level: finding.Warning}, Event: checkEarlyRelease}
	nilStatusPointer = &model.Rule{Doc: rule.Doc{ID: "wrong-error-check", Level: finding.Warning}, Event: checkStatusPointer}
)

// checkEmptySlice asks for a known capacity, since a slice sized by an input may be empty on some paths only.
func checkEmptySlice(c *model.Context, event string, args []model.Arg) {
	if event != ir.DataSlice || !args[0].Is(0) {
		return
	}
	if capacity, ok := args[1].Const(); ok && capacity > 0 {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("the slice has room for %d elements, but its length is 0, so the binding panics", capacity),
			Help:    "give it a length, as with make([]T, n); its capacity does not count",
		})
	}
}

func checkEarlyRelease(c *model.Context, event string, args []model.Arg) {
	if event == ir.EarlyRelease {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("the Release of '%s' is deferred before the error is tested, and panics on nil if the call failed", textOf(c, args[0])),
			Help:    "move the defer statement below the test",
		})
	}
}

func checkStatusPointer(c *model.Context, event string, args []model.Arg) {
	if event == ir.NilStatusPointer {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("the status pointer '%s' is always nil, so no test of it can see a failure", textOf(c, args[0])),
			Help:    "declare a status variable, and pass its address",
		})
	}
}

func textOf(c *model.Context, arg model.Arg) string { return c.String(arg.Expr, sym.Expr{}).Text.Bytes }

func checkArgumentType(c *model.Context, event string, args []model.Arg) {
	if event != ir.RejectedArgument {
		return
	}
	index, typeName := args[0], textOf(c, args[1])
	message := fmt.Sprintf("argument %s has a type that SetArg rejects, so it is not set", index.Expr)
	if typeName != "" {
		message = fmt.Sprintf("argument %s has type %s, which SetArg rejects, so it is not set", index.Expr, typeName)
	}
	c.Report(finding.Finding{
		Message: message,
		Help:    "convert it to the parameter's own type, such as int32 or float32; other types go through SetArgUnsafe",
	})
}
